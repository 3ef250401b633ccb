"""Redis, for a worker that must go on without it."""

import time
from collections.abc import Callable
from typing import Any

import redis
from redis.client import Pipeline

from affinitas.errors import AffinitasError
from affinitas.jobs.environment import Environment

REST_SECONDS = 5.0  # after a time-out, so that a hung server costs little


class Link:
    def __init__(self, environment: Environment) -> None:
        self.prefix = environment.redis_prefix
        pool = redis.ConnectionPool(
            **environment.redis, decode_responses=True, encoding_errors="replace"
        )
        self.client = redis.Redis(connection_pool=pool)
        self.fault: AffinitasError | None = None  # of the last attempt
        self._resting_until = 0.0

    def key(self, name: str, site: int | None = None) -> str:
        return self.prefix + (name if site is None else f"site:{site}:{name}")

    def awake(self) -> Link:
        """For a caller who has just heard from Redis, whatever happened before."""
        self._resting_until = 0.0
        return self

    def attempt[T](self, work: Callable[[], T]) -> T | None:
        """What `work` returns, or None if Redis cannot be used."""
        if time.monotonic() < self._resting_until:
            return None
        try:
            self.fault = None
            return work()
        except (redis.RedisError, OSError) as error:
            if isinstance(error, redis.TimeoutError):
                self._resting_until = time.monotonic() + REST_SECONDS
            self.fault = _in_words(error)
            return None

    def transact(self, fill: Callable[[Pipeline], object]) -> list[Any] | None:
        """The replies to the commands that `fill` gives, which run as one."""
        pipeline = self.client.pipeline()
        fill(pipeline)
        return self.attempt(pipeline.execute)


def _in_words(error: Exception) -> AffinitasError:
    """Never the library's own message, which may repeat parts of the URL."""
    said = str(error).lower()
    if isinstance(error, redis.AuthenticationError):
        reason, remedy = "refused the login", "check the password in AFFINITAS_REDIS_URL"
    elif isinstance(error, redis.exceptions.NoPermissionError):
        reason, remedy = "denies a command", "allow the user all commands on keys with the prefix"
    elif isinstance(error, redis.exceptions.OutOfMemoryError):
        reason, remedy = "is out of memory", "raise its maxmemory or free some"
    elif isinstance(error, redis.ResponseError):
        reason = "refused a command"
        remedy = "check the database number, that it is writable, and that the prefix is ours alone"
    elif "certificate" in said:
        reason = "has a certificate that cannot be verified"
        remedy = "check its host name, or add ?ssl_ca_certs=FILE to AFFINITAS_REDIS_URL"
    else:
        reason = "cannot be reached or does not answer"
        remedy = "check that it runs, and that AFFINITAS_REDIS_URL names it"
    return AffinitasError("redis", f"Redis {reason}", remedy)
