"""What every source is, and what it gives."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from affinitas.sources.description import Description
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark


class Work(Struct, frozen=True, gc=False, array_like=True):
    titles: tuple[str, ...]  # the preferred one first
    authors: tuple[str, ...] = ()


class Authority(Struct, frozen=True):
    """The lists that a catalogue keeps beside its descriptions, by key."""

    works: dict[str, Work] = {}
    persons: dict[str, tuple[str, ...]] = {}  # names, the preferred one first
    places: dict[str, tuple[str, ...]] = {}


class Catalogue(Struct, frozen=True):
    descriptions: list[Description]  # each with all its items, whether they name a text or not
    remarks: list[Remark] = []
    authority: Authority = Authority()
    files: int = 0  # that were looked at, usable or not


class Source(Protocol):
    def read(self, profile: Profile, progress: Callable[[float], None]) -> Catalogue:
        """What cannot be used is named in a remark; a useless source is an AffinitasError."""
