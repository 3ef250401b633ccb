"""The sweep finds what no nudge announced: TEI files, SQL, lost messages and missing files.

It starts its jobs itself, so it needs no broker.
"""

import logging
import signal
import time
from functools import partial
from typing import Literal, NoReturn

from affinitas.errors import AffinitasError
from affinitas.jobs.environment import Environment
from affinitas.jobs.link import Link
from affinitas.jobs.online import Online
from affinitas.jobs.refresh import refresh
from affinitas.jobs.status import Status
from affinitas.jobs.store import MARK, Store
from affinitas.jobs.survey import is_published, survey
from affinitas.parallel import Child
from affinitas.sources.wordpress.database import snapshot
from affinitas.sources.wordpress.register import read_register, site_numbers

SOON_SECONDS = 5.0  # the next look at a site that seemed to be in another job's hands
TICK_SECONDS = 0.2

log = logging.getLogger(__name__)


def look(
    environment: Environment, link: Link, site: int
) -> Literal["inactive", "current", "attended", "due"]:
    output, store = environment.output(site), Store(environment.store, site)
    online = Online.at(output)
    with snapshot(environment.database) as database:
        register = read_register(database, site)
    online.withdraw_unless_in(register)
    if register is None:
        return "inactive"
    stamp = survey(environment, register).stamp
    glance = Status(link, site).glance()
    reported = glance is None or (glance.reported == stamp and not glance.pending)
    if reported and store.is_idle() and is_published(output, store.read(MARK), stamp):
        return "current"
    return "attended" if glance and glance.attended else "due"


class Sweep:
    def __init__(self, environment: Environment) -> None:
        self.environment, self.link = environment, Link(environment)
        self.sites = [1]  # as last seen, to tell them when the database is gone
        self.next_look: dict[int, float] = {}
        self.due: list[int] = []
        self.jobs: dict[int, Child] = {}
        self.faults: dict[int, str] = {}

    def forever(self) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # it holds nothing to give back
        next_round = 0.0
        while True:
            if (now := time.monotonic()) >= next_round:
                next_round = now + self.environment.sweep_seconds
                self._list_sites()
            for site in [site for site, when in self.next_look.items() if when <= now]:
                del self.next_look[site]
                self._look_at(site)
                self._start_jobs()
            self._start_jobs()
            time.sleep(TICK_SECONDS)

    def _list_sites(self) -> None:
        try:
            with snapshot(self.environment.database) as database:
                self.sites = site_numbers(database)
            self.next_look = dict.fromkeys(self.sites, 0.0)
        except AffinitasError as error:
            for site in self.sites:
                self._report(site, error)

    def _look_at(self, site: int) -> None:
        try:
            verdict = look(self.environment, self.link, site)
        except AffinitasError as error:
            self._report(site, error)
            return
        except Exception:  # one site must not stop the others' sweep
            log.exception("Site %d: the sweep met an unforeseen error.", site)
            return
        self.faults.pop(site, None)
        if verdict == "attended" or (verdict == "due" and site in self.jobs):
            self.next_look[site] = time.monotonic() + SOON_SECONDS
        elif verdict == "due" and site not in self.due:
            self.due.append(site)

    def _start_jobs(self) -> None:
        self.jobs = {site: job for site, job in self.jobs.items() if job.process.is_alive()}
        while self.due and len(self.jobs) < self.environment.concurrency:
            site = self.due.pop(0)
            self.jobs[site] = Child(partial(refresh, self.environment, self.link, site), "SIGTERM")

    def _report(self, site: int, error: AffinitasError) -> None:
        Status(self.link, site).fail(error)
        if self.faults.get(site) != str(error):
            log.error("Site %d: %s", site, error)
        self.faults[site] = str(error)
