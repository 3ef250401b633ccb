"""What the checkout asks of its tools, and of its own code."""

import os
import subprocess
import sys

import pytest

from stack import CHECKOUT


@pytest.mark.parametrize("command", ["deploy/demo", "tests/run"])
@pytest.mark.parametrize(
    ("tool", "version", "needed"),
    [("python3", "3.9.18", "Python 3.15"), ("node", "v20.20.2", "Node.js 26")],
)
def test_an_older_tool_stops_the_command_at_once(tmp_path, command, tool, version, needed):
    (tmp_path / tool).write_text(f"#!/bin/sh\necho {version}\n")
    (tmp_path / tool).chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run([CHECKOUT / command], env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith(f"This needs {needed} or later, but {tool} is {version}.\nTake")


@pytest.mark.parametrize(("module", "fails"), [("affinitas.jobs.app", True), ("celery", False)])
def test_a_deprecated_call_of_our_own_fails_in_commands_too(module, fails):
    call = f"__name__ = {module!r}; import datetime; datetime.datetime.utcnow()"
    done = subprocess.run([sys.executable, "-c", call], capture_output=True, text=True)
    assert bool(done.returncode) == fails, done.stderr


def test_a_deprecated_call_of_our_own_fails_in_tests():
    with pytest.raises(DeprecationWarning):
        exec("import datetime; datetime.datetime.utcnow()", {"__name__": "affinitas.pipeline"})
