"""When a nudge becomes a build: at once if it comes alone, after a pause if it is one of many."""

import time

from affinitas.jobs.environment import Environment
from affinitas.jobs.link import Link
from affinitas.jobs.messages import QUEUE, RESUME, message
from affinitas.jobs.refresh import refresh

# The longer a burst has lasted, the longer the silence that counts as its end.
SHORTEST_QUIET, QUIET_PER_NUDGE, LONGEST_QUIET = 0.3, 0.1, 2.0
PATIENCE_SECONDS = 20.0  # a burst that does not end still gets a build this often
POLL_SECONDS = 0.05
WAITING_SECONDS = 5  # after which a wait that was lost with its worker counts no more


def on_nudge(environment: Environment, link: Link, site: int) -> None:
    burst = link.key("burst", site)
    replies = link.transact(
        lambda redis: (redis.incr(burst), redis.expire(burst, 2), redis.exists(_key(link, site)))
    )
    nudges, _, waiting = replies or (1, None, False)
    quiet = min(SHORTEST_QUIET + QUIET_PER_NUDGE * nudges, LONGEST_QUIET)
    link.transact(lambda redis: redis.pexpire(burst, int(1000 * quiet)))
    if not waiting and (nudges > 1 or not refresh(environment, link, site)):
        _begin_to_wait(link, site)


def on_resume(environment: Environment, link: Link, site: int, deadline: float) -> None:
    """One step of a site's wait. Each goes to the back of the queue, so other sites get a turn."""
    time.sleep(POLL_SECONDS)
    replies = link.transact(
        lambda redis: (
            redis.get(_key(link, site)),
            redis.exists(link.key("burst", site)),
            redis.exists(link.key("lock", site)),
        )
    )
    waiter, in_burst, locked = replies or (None, False, False)
    if waiter not in (None, repr(deadline)):
        return  # a later wait has taken over
    if locked or (in_burst and 0 < deadline - time.time() <= PATIENCE_SECONDS):
        _go_on_waiting(link, site, deadline)
        return
    # Before the build reads, so that a nudge which trusted this wait is not lost.
    link.transact(lambda redis: redis.delete(_key(link, site)))
    if not refresh(environment, link, site):
        _begin_to_wait(link, site)


def _begin_to_wait(link: Link, site: int) -> None:
    deadline = time.time() + PATIENCE_SECONDS
    key = _key(link, site)
    if link.attempt(lambda: link.client.set(key, repr(deadline), nx=True, ex=WAITING_SECONDS)):
        _go_on_waiting(link, site, deadline)


def _go_on_waiting(link: Link, site: int, deadline: float) -> None:
    link.transact(
        lambda redis: (
            redis.set(_key(link, site), repr(deadline), ex=WAITING_SECONDS),
            redis.lpush(link.key(QUEUE), message(RESUME, site, deadline)),
        )
    )


def _key(link: Link, site: int) -> str:
    return link.key("waiting", site)
