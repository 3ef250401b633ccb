"""What wp-plugin/build needs."""

import os
import subprocess

from stack import CHECKOUT


def test_an_older_node_stops_it_with_advice(tmp_path):
    node = tmp_path / "node"
    node.write_text("#!/bin/sh\necho v18.19.0\n")
    node.chmod(0o755)
    done = subprocess.run(
        [CHECKOUT / "wp-plugin/build", tmp_path / "affinitas.zip"],
        env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "needs Node.js 26" in done.stderr
    assert "v18.19.0" in done.stderr
    assert "nodejs.org" in done.stderr
