"""The two messages of the queue, in Celery's protocol 2."""

import base64
import secrets
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

QUEUE = "jobs"
REFRESH = "affinitas.refresh"
RESUME = "affinitas.resume"
LONGEST = 10_000  # bytes

_Site = Annotated[int, Meta(ge=1, le=2**63 - 1)]
_ARGUMENTS = frozendict[str, Any]({REFRESH: tuple[_Site], RESUME: tuple[_Site, float]})


class _Headers(Struct):
    task: Literal["affinitas.refresh", "affinitas.resume"]


class _Message(Struct):
    headers: _Headers
    body: bytes  # base64


def message(task: str, *arguments: float) -> bytes:
    identifier = secrets.token_hex(16)
    return msgspec.json.encode(
        {
            "body": base64.b64encode(msgspec.json.encode([arguments, {}, {}])).decode(),
            "content-type": "application/json",
            "content-encoding": "utf-8",
            "headers": {"lang": "py", "task": task, "id": identifier},
            "properties": {
                "body_encoding": "base64",
                "delivery_tag": identifier,
                "delivery_info": {"exchange": "", "routing_key": QUEUE},
            },
        }
    )


def rewritten(received: bytes) -> bytes | None:
    """The same task and arguments in a message of our own, or None if it has none.

    A malformed message would kill Celery or block its queue, and a well-formed one could carry
    callbacks, time limits or a date.
    """
    try:
        if len(received) > LONGEST:
            return None
        envelope = msgspec.json.decode(received, type=_Message)
        task = envelope.headers.task
        body = msgspec.json.decode(envelope.body, type=Annotated[list[Any], Meta(min_length=1)])
        return message(task, *msgspec.convert(body[0], _ARGUMENTS[task]))
    except ValueError, RecursionError:
        return None
