"""A result as rows. `pandas.DataFrame` takes a list of them as it is."""

from dataclasses import dataclass
from typing import NamedTuple


class Affinity(NamedTuple):
    source: str
    target: str
    weight: float


class Relative(NamedTuple):
    id: str
    label: str
    rank: int  # from 1
    relative: str
    relative_label: str
    weight: float


@dataclass(frozen=True, kw_only=True)
class Finding:
    id: str
    label: str
    manuscripts: tuple[str, ...]
    texts: tuple[str, ...]
    not_before: int | None
    not_after: int | None
    significance: float
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Family(Finding):
    medoid: str


@dataclass(frozen=True, kw_only=True)
class Collection(Finding):
    core: tuple[str, ...]
    occasional: tuple[str, ...]
