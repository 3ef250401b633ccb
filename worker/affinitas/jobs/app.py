"""All the Celery wiring."""

import logging
import multiprocessing
import os
from typing import Any

import redis
from celery import Celery, signals
from kombu.transport import redis as kombu_redis

from affinitas.jobs.environment import Environment
from affinitas.jobs.link import Link
from affinitas.jobs.messages import QUEUE, REFRESH, RESUME, rewritten
from affinitas.jobs.pacing import on_nudge, on_resume

log = logging.getLogger(__name__)


def consume(environment: Environment) -> None:
    """Take nudges from the queue until told to stop."""
    app = Celery("affinitas", fixups=[])
    app.conf.update(
        broker_transport=_transport(environment),
        broker_transport_options={
            "global_keyprefix": environment.redis_prefix,
            # No message is delivered twice. The sweep makes up for one that dies with its worker.
            "ack_emulation": False,
            "priority_steps": [0],
            "health_check_interval": 5,
        },
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        task_default_queue=QUEUE,
        task_ignore_result=True,
        # Together: a busy worker holds no message that an idle one could take.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
    )
    link = Link(environment)

    @app.task(name=REFRESH)
    def refresh(site: int) -> None:
        on_nudge(environment, link.awake(), site)

    @app.task(name=RESUME)
    def resume(site: int, deadline: float) -> None:
        on_resume(environment, link.awake(), site, deadline)

    signals.worker_process_init.connect(_allow_children)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # the worker has set it up
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # where Celery gives advice on Ctrl+C
    app.Worker(
        concurrency=environment.concurrency,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def _allow_children(**_: object) -> None:
    """Python bars a daemon's children lest they be orphaned. Ours end with their parent."""
    multiprocessing.current_process().daemon = False


def _transport(environment: Environment) -> type[kombu_redis.Transport]:
    """Kombu's own, but it connects as `Link` does and passes on only well-formed messages."""
    options = dict(environment.redis)
    plain: Any = options.pop("connection_class", redis.Connection)
    queue = (environment.redis_prefix + QUEUE).encode()

    class Connection(plain):  # type: ignore[misc]
        def __init__(self, **_: object) -> None:
            super().__init__(**options)

        def read_response(self, *arguments: object, **keywords: object) -> object:
            match reply := super().read_response(*arguments, **keywords):
                case [key, bytes(received)] if key == queue:
                    if clean := rewritten(received):
                        return [key, clean]
                    log.warning("A malformed message was dropped from the queue.")
                    return None
            return reply

    channel = type("Channel", (kombu_redis.Channel,), {"connection_class": Connection})
    return type("Transport", (kombu_redis.Transport,), {"Channel": channel})
