"""Runs and collections as they are published; see docs/formats.md."""

from msgspec import Struct


class Occurrence(Struct, frozen=True, gc=False):
    """Where a run stands in one witness."""

    manuscript: str
    items: tuple[str, ...]  # one item number for each text of the run
    loci: tuple[str, ...]  # and one locus
    between: int  # other items that lie inside it
    crosses_parts: bool


class Run(Struct, frozen=True, kw_only=True):
    texts: tuple[str, ...]
    manuscripts: tuple[str, ...]
    score: float  # higher is more telling
    occurrences: tuple[Occurrence, ...]


class Collection(Struct, frozen=True, kw_only=True):
    id: str  # follows from its core, as in "collection-3fa9c2d1"
    earlier_ids: tuple[str, ...] = ()  # of the collections that it succeeds
    name: str = ""
    texts: tuple[str, ...]  # core and occasional, in their usual order
    core: tuple[str, ...]
    occasional: tuple[str, ...]
    manuscripts: tuple[str, ...]
    significance: float  # -log10 of the q-value
    confidence: float
    picture: str = ""


class Transmission(Struct, frozen=True):
    runs: tuple[Run, ...] = ()
    collections: tuple[Collection, ...] = ()
    runs_left_out: int = 0  # the less telling ones of a dense catalogue
