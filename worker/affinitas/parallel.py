"""Independent tasks on all cores.

Forking shares the inputs for nothing and, unlike `multiprocessing`, works inside a Celery task.
"""

import gc
import os
import pickle
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, BinaryIO

from affinitas.errors import AffinitasError

MOST_PROCESSES = 8


def side_by_side[T](
    tasks: Sequence[Callable[[], T]], progress: Callable[[float], None] = lambda fraction: None
) -> list[T]:
    """The results of up to 256 tasks, in order. The first always runs in this process."""
    if sys.platform != "linux" or len(tasks) < 2:  # elsewhere, system libraries do not fork safely
        return [task() for task in tasks]

    tickets, issuer = os.pipe()
    os.write(issuer, bytes(range(1, len(tasks))))
    os.close(issuer)

    def drain(report: Callable[[float], None] = lambda fraction: None) -> dict[int, T]:
        done = {}
        while ticket := os.read(tickets, 1):
            report(ticket[0] / len(tasks))
            done[ticket[0]] = tasks[ticket[0]]()
        return done

    with ExitStack() as cleanup:
        cleanup.callback(os.close, tickets)
        processes = min(len(tasks), len(os.sched_getaffinity(0)), MOST_PROCESSES)
        replies = [_fork(drain, cleanup) for _ in range(processes - 1)]
        results = {0: tasks[0]()} | drain(progress)
        for child, reply in replies:
            with reply:
                results |= _receive(child, reply)
    return [results[index] for index in range(len(tasks))]


def _fork(work: Callable[[], object], cleanup: ExitStack) -> tuple[int, BinaryIO]:
    # Unlike a pipe, a file lets the child end, and free its memory, before it is read.
    reply = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    if (child := os.fork()) == 0:
        try:
            gc.disable()  # a collection would touch, and so copy, all of the parent's pages
            try:
                outcome = work()
            except Exception as error:
                error.add_note(traceback.format_exc())
                outcome = error
            pickle.dump(outcome, reply, pickle.HIGHEST_PROTOCOL)
            reply.flush()
        finally:
            os._exit(0)
    cleanup.callback(os.waitpid, child, 0)
    cleanup.callback(os.kill, child, signal.SIGKILL)
    return child, reply


def _receive(child: int, reply: BinaryIO) -> Any:
    os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    reply.seek(0)
    try:
        outcome = pickle.load(reply)
    except (EOFError, pickle.UnpicklingError) as error:
        raise AffinitasError(
            "crash", "A process of the computation died", "check that there is enough memory"
        ) from error
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
