"""Each case has an interpreter of its own, as pytest's may have threads and would not fork."""

import os
import subprocess
import sys
import textwrap

import pytest

from tests.support.corpora import write_catalogue

pytestmark = pytest.mark.skipif(os.process_cpu_count() < 2, reason="needs two cores")

PRELUDE = """
import os, select, signal, threading, time
from functools import partial
from affinitas.parallel import side_by_side

def in_another_process(task, then=lambda: None):
    # The first task holds this process until the second has begun.
    begun, begin = os.pipe()
    hold = lambda: (select.select([begun], [], [], 60), then())
    return side_by_side([hold, lambda: (os.write(begin, b"."), task())[1]])[1]

def squares():
    assert side_by_side([partial(pow, n, 2) for n in range(256)]) == [n * n for n in range(256)]
"""


def complaint(code):
    """It returns only when every process has let go of the output."""
    command = [sys.executable, "-Werror", "-c", PRELUDE + textwrap.dedent(code)]
    return subprocess.run(command, capture_output=True, text=True, timeout=100).stderr


def test_results_keep_their_order():
    assert complaint("squares(); assert side_by_side([]) == []") == ""


def test_another_process_takes_a_share():
    assert complaint("assert in_another_process(os.getpid) != os.getpid()") == ""


def test_its_error_is_raised_here():
    assert "ZeroDivisionError" in complaint("in_another_process(lambda: 1 / 0)")


def test_its_death_is_a_clear_error():
    assert "A process of the build died" in complaint("in_another_process(partial(os._exit, 1))")


@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_it_ends_with_its_parent(ending):
    work = "lambda: (time.sleep(20), os.write(2, b'OUTLIVED'.lower()))"
    code = f"in_another_process({work}, partial(signal.raise_signal, signal.{ending}))"
    assert "outlived" not in complaint(code)


def test_nothing_is_forked_beside_a_thread_as_in_a_notebook():
    code = """
        threading.Thread(target=time.sleep, args=[100], daemon=True).start()
        os.register_at_fork(before=partial(os.write, 2, b"forked"))
        squares()"""
    assert complaint(code) == ""


def test_it_works_in_the_pool_of_any_celery_worker():
    assert complaint("import billiard; billiard.Pool(1).apply(squares)") == ""


def test_the_command_starts_no_thread_that_would_keep_it_to_one_core(tmp_path):
    write_catalogue(tmp_path / "tei", {"a": ["A", "B"], "b": ["B"]})
    code = f"""
        import sys
        from affinitas.cli.main import main
        os.environ.update(OPENBLAS_NUM_THREADS="2", DUCC0_NUM_THREADS="2")
        os.register_at_fork(before=partial(os.write, 2, b"forked"))
        sys.argv[1:] = ["build", "{tmp_path}/tei", "--out", "{tmp_path}/out"]
        main()"""
    assert complaint(code).count("forked") >= 2  # for the analysis, and for the files


def test_a_request_to_stop_a_child_that_is_already_leaving_logs_nothing():
    script = """
import atexit, os, signal
from affinitas.parallel import Child
Child(lambda: atexit.register(os.kill, os.getpid(), signal.SIGTERM)).process.join()"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
