"""One job: a build in a process of its own, while this one holds the lock and reports.

So a build that dies is reported like any other failure, and its memory goes back to the system.
"""

import gc
import logging
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from affinitas.errors import AffinitasError
from affinitas.jobs.build import Request, build_site
from affinitas.jobs.environment import Environment
from affinitas.jobs.link import Link
from affinitas.jobs.outcome import Outcome
from affinitas.jobs.review import packed, review_of
from affinitas.jobs.status import Status
from affinitas.jobs.tables import write_previews
from affinitas.parallel import Child

RENEW_SECONDS = 1.0
GIVE_WAY_SECONDS = 0.05
MOST_MINUTES = 30

log = logging.getLogger(__name__)


def refresh(environment: Environment, link: Link, site: int) -> bool:
    """False if it has to be tried again: the site was taken, or the result overtaken."""
    status = Status(link, site)
    if (request := status.begin()) is None:
        return False
    with ExitStack() as cleanup:
        cleanup.callback(status.end)
        reading, writing = Pipe(duplex=False)
        cleanup.enter_context(reading)
        with writing:
            child = Child(lambda: _work(environment, request, writing))
        cleanup.callback(child.stop, RENEW_SECONDS)
        deadline = time.monotonic() + 60 * MOST_MINUTES
        status.record(outcome := _watch(child, reading, status, deadline))
        if outcome.report:
            _await_review(child, reading, status, deadline, outcome.report.stamp)
    return outcome.kind != "superseded"


def _watch(child: Child, pipe: Connection, status: Status, deadline: float) -> Outcome:
    latest = ("reading", 0.0)
    with suppress(EOFError, OSError):
        # Its own children keep the pipe open, so a death need not close it.
        while child.process.is_alive() or pipe.poll():
            if pipe.poll(RENEW_SECONDS):
                if isinstance(message := pipe.recv(), Outcome):
                    return message
                latest = message
            elif time.monotonic() > deadline:
                reason = f"The build was stopped after {MOST_MINUTES} minutes"
                return _failed("timeout", reason, "check that no folder is on a hung mount")
            status.progress(*latest)
    return _failed("crash", "The build's process died", "check that there is enough memory")


def _await_review(
    child: Child, pipe: Connection, status: Status, deadline: float, stamp: str
) -> None:
    """The list for editors gives way to the next edit, whose job makes a newer one."""
    review = None
    with suppress(EOFError, OSError):
        while not pipe.poll(GIVE_WAY_SECONDS):
            if not status.is_wanted():
                return
            if not child.process.is_alive() or time.monotonic() > deadline:
                break
        review = pipe.recv() if pipe.poll() else None
    status.record_review(stamp, review)


def _work(environment: Environment, request: Request, pipe: Connection) -> None:
    gc.disable()  # nearly all that a build makes lives until it ends
    try:
        write_previews(environment, request.site)
        outcome = build_site(environment, request, lambda *progress: pipe.send(progress))
    except AffinitasError as error:
        outcome = Outcome("failed", error=error)
    except MemoryError:
        outcome = _failed("crash", "The build ran out of memory", "give the worker more")
    except Exception as error:
        log.exception("Site %d: the build met an unforeseen error.", request.site)
        reason = f"The build met an unforeseen {type(error).__name__}"
        outcome = _failed("internal", reason, "report it, with the worker's log")
    pipe.send(replace(outcome, reading=None))
    if outcome.reading:
        pipe.send(packed(review_of(outcome.reading)))


def _failed(code: str, reason: str, remedy: str) -> Outcome:
    return Outcome("failed", error=AffinitasError(code, reason, remedy))
