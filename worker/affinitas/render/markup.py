"""Users' text and many numbers in XML."""

import io
import re
from collections.abc import Iterable
from itertools import chain

from affinitas.affinity.pairs import Floats

_SPECIAL = re.compile("[&<>\"'\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = frozendict(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"}
    | dict.fromkeys("\t\n\r", " ")
)


def escape(text: str) -> str:
    """For text and attributes alike. Characters that XML forbids are dropped."""
    return _SPECIAL.sub(_entity, text)


def _entity(match: re.Match[str]) -> str:
    return _ENTITIES.get(match[0], "")


def tenths(numbers: Floats) -> list[str]:
    return [f"{number:z.1f}" for number in numbers.tolist()]


def joined(*parts: Iterable[bytes]) -> bytes:
    """Unlike `bytes.join`, this never holds a large file twice."""
    whole = io.BytesIO()
    whole.writelines(chain(*parts))
    return whole.getvalue()
