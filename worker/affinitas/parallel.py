"""Processes, and independent tasks on all cores. Forking shares the inputs for nothing."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
lazy import ctypes

from affinitas.errors import AffinitasError

MOST_PROCESSES = 8
_PR_SET_PDEATHSIG = 1


class Child:
    """A forked process that does not outlive its parent. Linux only."""

    def __init__(self, work: Callable[[], object], when_orphaned: str = "SIGKILL") -> None:
        parent = os.getpid()

        def begin() -> None:
            signal.signal(signal.SIGTERM, _leave)
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the top process
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.Signals[when_orphaned])
            try:
                if os.getppid() == parent:
                    work()
            finally:  # an exception while Python is already leaving would be logged as a fault
                signal.signal(signal.SIGTERM, signal.SIG_DFL)

        self.process = multiprocessing.get_context("fork").Process(target=begin)
        self.process.start()

    def stop(self, seconds: float = 0, request: signal.Signals = signal.SIGTERM) -> None:
        """Ask it to end, and after `seconds` kill it."""
        if self.process.is_alive() and self.process.pid:
            os.kill(self.process.pid, request)
            self.process.join(seconds)
        self.process.kill()
        self.process.join()


def _leave(number: int, frame: object) -> None:
    """As an exception, so that locks are given back on the way out; and only once."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(0)


def side_by_side[T](
    tasks: Sequence[Callable[[], T]], progress: Callable[[float], None] = lambda fraction: None
) -> list[T]:
    """The results of up to 256 tasks, in order. The first always runs in this process."""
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
        helpers = []
        for _ in range(min(len(tasks), _most_processes()) - 1):
            # Unlike a pipe, a file lets the child end, and free its memory, before it is read.
            reply = cleanup.enter_context(tempfile.TemporaryFile())
            child = Child(partial(_answer, drain, reply))
            cleanup.callback(child.stop)
            helpers.append((child, reply))
        results = ({0: tasks[0]()} if tasks else {}) | drain(progress)
        for child, reply in helpers:
            child.process.join()
            results |= _receive(reply)
    return [results[index] for index in range(len(tasks))]


def _most_processes() -> int:
    """One where forking is unsafe or barred: off Linux, in a daemon, or beside other threads,
    as in a notebook."""
    alone = sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1
    if not alone or multiprocessing.current_process().daemon:
        return 1
    return min(os.process_cpu_count() or 1, MOST_PROCESSES)


def _answer(work: Callable[[], object], reply: BinaryIO) -> None:
    gc.disable()  # a collection would touch, and so copy, all of the parent's pages
    try:
        outcome = work()
    except Exception as error:
        error.add_note(traceback.format_exc())
        outcome = error
    pickle.dump(outcome, reply)
    reply.flush()
    os._exit(0)  # without freeing each object


def _receive(reply: BinaryIO) -> Any:
    reply.seek(0)
    try:
        outcome = pickle.load(reply)
    except (EOFError, pickle.UnpicklingError) as error:
        remedy = "check that there is enough memory, and room in the temporary folder"
        raise AffinitasError("crash", "A process of the build died", remedy) from error
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
