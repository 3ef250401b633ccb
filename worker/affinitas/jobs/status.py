"""One site's lock and status in Redis. docs/worker.md lists the keys."""

import logging
import time
from dataclasses import dataclass
from typing import Any

from msgspec.json import encode
from redis.client import Pipeline
from redis.exceptions import LockError

from affinitas.errors import AffinitasError
from affinitas.jobs.build import Request
from affinitas.jobs.link import Link
from affinitas.jobs.outcome import Outcome
from affinitas.progress import of_whole

LOCK_SECONDS = 10
HISTORY = 20
SWEEP = "sweep"  # the cause of a build that the plugin did not ask for
_CHANGES = ("added", "removed", "closest")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Glance:
    attended: bool  # a build is under way or about to begin
    pending: bool
    reported: str


class Status:
    def __init__(self, link: Link, site: int) -> None:
        self.link, self.site = link, site
        self.cause, self.since = SWEEP, time.time()
        self._lock = link.client.lock(self._key("lock"), LOCK_SECONDS, blocking=False)

    def glance(self) -> Glance | None:
        replies = self.link.transact(
            lambda redis: (
                redis.exists(self._key("lock"), self._key("waiting")),
                redis.exists(self._key("pending")),
                redis.get(self._key("reported")),
            )
        )
        return Glance(bool(replies[0]), bool(replies[1]), replies[2] or "") if replies else None

    def begin(self) -> Request | None:
        """None if another job has the site. Without Redis there is no lock, and none is needed:
        it only saves work."""
        if self.link.attempt(self._lock.acquire) is False:
            return None
        taken = self.link.transact(
            lambda redis: (
                redis.hgetall(self._key("pending")),
                redis.get(self._key("reported")),
                redis.delete(self._key("pending")),
                self._show(redis, "reading", 0.0),
            )
        )
        pending, reported = taken[:2] if taken else ({}, "")
        self.cause = "recompute" if "force" in pending else pending.get("cause", SWEEP)
        return Request(self.site, "force" in pending, reported or "")

    def progress(self, phase: str, fraction: float) -> None:
        if self._renew():
            self.link.transact(lambda redis: self._show(redis, phase, of_whole(phase, fraction)))

    def record(self, outcome: Outcome) -> None:
        """A job that lost its lock only adds to the history: the rest is its successor's."""
        error, seconds = outcome.error, time.time() - self.since
        if outcome.kind == "published":
            log.info("Site %d: published in %.1f s (%s).", self.site, seconds, self.cause)
        repeated = error is not None and self._repeats(error)
        if error and not repeated:
            log.error("Site %d: %s", self.site, error)
        routine = outcome.kind == "unchanged" or (outcome.kind == "failed" and repeated)
        listed = outcome.kind != "inactive" and not (routine and self.cause == SWEEP)
        owner = self._renew()

        def fill(redis: Pipeline) -> None:
            if listed:
                redis.lpush(self._key("history"), encode(self._entry(outcome, seconds)))
                redis.ltrim(self._key("history"), 0, HISTORY - 1)
            if owner:
                self._conclude(redis, outcome)
                redis.delete(self._key("running"))

        self.link.transact(fill)

    def is_wanted(self) -> bool:
        """Whether Redis answers, this job still has the site, and no edit waits for it."""
        return self._renew() and (glance := self.glance()) is not None and not glance.pending

    def record_review(self, stamp: str, review: str | None) -> None:
        """Only this completes the report, so a job that ends before it is made up for."""

        def fill(redis: Pipeline) -> None:
            redis.set(self._key("reported"), stamp)
            redis.delete(self._key("review"))
            if review:
                redis.hset(self._key("review"), mapping={"stamp": stamp, "packed": review})

        if self._renew():
            self.link.transact(fill)

    def fail(self, error: AffinitasError) -> None:
        """A fault that the sweep met before any build."""
        self.link.transact(lambda redis: self._conclude(redis, Outcome("failed", error=error)))

    def end(self) -> None:
        if self._renew():
            self.link.transact(lambda redis: redis.delete(self._key("running"), self._key("lock")))

    def _renew(self) -> bool:
        def renew() -> bool:
            try:
                return bool(self._lock.reacquire())
            except LockError:
                return False

        return bool(self.link.attempt(renew))

    def _repeats(self, error: AffinitasError) -> bool:
        last = self.link.attempt(lambda: self.link.client.get(self._key("failure")))
        return encode(error.reason).decode() in str(last)

    def _show(self, redis: Pipeline, phase: str, fraction: float) -> object:
        running = {"since": self.since, "cause": self.cause, "phase": phase, "fraction": fraction}
        return redis.set(self._key("running"), encode(running), ex=LOCK_SECONDS)

    def _conclude(self, redis: Pipeline, outcome: Outcome) -> None:
        if report := outcome.report:
            redis.delete(self._key("contents"), self._key("failure"), self._key("reported"))
            redis.set(self._key("report"), report.json)
            if report.contents:
                redis.hset(self._key("contents"), mapping=report.contents)  # type: ignore[arg-type]
        if error := outcome.error:
            failure = {"code": error.code, "reason": error.reason, "remedy": error.remedy}
            redis.set(self._key("failure"), encode({"time": time.time()} | failure))
        if outcome.kind == "failed":
            redis.delete(self._key("reported"))

    def _entry(self, outcome: Outcome, seconds: float) -> dict[str, Any]:
        return {
            "time": self.since,
            "cause": self.cause,
            "seconds": round(seconds, 3),
            "outcome": outcome.kind,
            "publication": outcome.publication,
            "code": outcome.error.code if outcome.error else "",
            "reason": outcome.error.reason if outcome.error else "",
            "tally": outcome.report.tally if outcome.report else None,
            **dict.fromkeys(_CHANGES, ()),
            "counts": dict.fromkeys(_CHANGES, 0),
            **outcome.changes,
        }

    def _key(self, name: str) -> str:
        return self.link.key(name, self.site)
