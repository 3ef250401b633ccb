"""`affinitas worker`: keeps Celery and the sweep running, and says that it is alive."""

import gc
import logging
import os
import signal
import time
from collections.abc import Callable

from msgspec.json import encode

from affinitas import __version__
from affinitas.jobs.app import consume
from affinitas.jobs.environment import Environment, read_environment
from affinitas.jobs.link import Link
from affinitas.jobs.sweep import Sweep
from affinitas.parallel import Child
from affinitas.sources.profile import profile_names

BEAT_SECONDS = 2
HEARTBEAT_SECONDS = 10
STOPPING_SECONDS = 4

log = logging.getLogger(__name__)


def run_worker() -> int:
    """Only a wrong environment ends it. Every other fault is reported and waited out."""
    environment = read_environment()
    os.umask(0o002)  # the plugin, in the same group, takes the files offline
    _set_up_logging()
    stop_requests: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, frame: stop_requests.append(number))
    gc.freeze()  # so that the forked processes go on sharing the imported modules
    log.info(
        "Affinitas %s is watching, with a sweep every %g s.", __version__, environment.sweep_seconds
    )
    parts: dict[str, Callable[[], object]] = {
        "queue": lambda: consume(environment),
        "sweep": lambda: Sweep(environment).forever(),
    }
    children = {name: Child(part) for name, part in parts.items()}
    link = Link(environment)
    try:
        while not stop_requests:
            for name, child in children.items():
                if not child.process.is_alive():
                    log.warning("The %s's process ended and is started again.", name)
                    children[name] = Child(parts[name])
            _beat(environment, link)
            next_beat = time.monotonic() + BEAT_SECONDS
            while not stop_requests and time.monotonic() < next_beat:
                time.sleep(0.1)
    finally:  # builds are cut short, which is safe at any point
        children["sweep"].stop(STOPPING_SECONDS)
        children["queue"].stop(STOPPING_SECONDS, signal.SIGQUIT)  # Celery's cold shutdown
    link.transact(lambda redis: redis.delete(link.key("worker")))
    log.info("Stopped.")
    return 0


def _beat(environment: Environment, link: Link) -> None:
    heartbeat = {
        "version": __version__,
        "time": time.time(),
        "sweep_seconds": environment.sweep_seconds,
        "profiles": profile_names(environment.profiles),
    }
    earlier = link.fault
    link.transact(lambda redis: redis.set(link.key("worker"), encode(heartbeat), HEARTBEAT_SECONDS))
    if link.fault and not earlier:
        log.error("%s The sweep goes on without it.", link.fault)
    elif earlier and not link.fault:
        log.info("Redis answers again.")


def _set_up_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.CRITICAL)
    logging.getLogger("affinitas").setLevel(logging.INFO)
    # Celery's other errors are its retries while Redis is away, which the heartbeat reports once.
    logging.getLogger("celery.app.trace").setLevel(logging.ERROR)
    logging.captureWarnings(True)
