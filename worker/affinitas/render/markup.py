"""Users' text and many numbers in XML."""

import io
import re
from collections.abc import Iterable
from itertools import chain

import msgspec
import numpy as np

from affinitas.affinity.pairs import Floats

_SPECIAL = re.compile("[&<>\"'\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"}
_ENTITIES |= dict.fromkeys("\t\n\r", " ")


def escape(text: str) -> str:
    """For text and attributes alike. Characters that XML forbids are dropped."""
    return _SPECIAL.sub(_entity, text)


def _entity(match: re.Match[str]) -> str:
    return _ENTITIES.get(match[0], "")


def tenths(numbers: Floats) -> list[str]:
    """Each with one decimal. msgspec writes them faster than Python does."""
    listed = msgspec.json.encode(np.round(numbers, 1).tolist()).decode()
    return listed[1:-1].split(",") if len(numbers) else []


def joined(*parts: Iterable[bytes]) -> bytes:
    """Unlike `bytes.join`, this never holds a large file twice."""
    whole = io.BytesIO()
    whole.writelines(chain(*parts))
    return whole.getvalue()
