"""What the grouping finds. These structs are published as they are; see docs/formats.md."""

from msgspec import Struct


class Group(Struct, frozen=True, kw_only=True):
    """A broad group of manuscripts, which colours the maps."""

    number: int  # from 1; it picks the colour, and lasts through later builds
    medoid: str
    manuscripts: tuple[str, ...]
    texts: tuple[str, ...]  # those that mark it, most telling first


class Family(Struct, frozen=True, kw_only=True):
    id: str  # follows from its members, as in "family-3fa9c2d1"
    earlier_ids: tuple[str, ...] = ()  # of the families that it succeeds
    name: str = ""
    medoid: str
    manuscripts: tuple[str, ...]
    texts: tuple[str, ...]  # those that mark it, most telling first
    significance: float  # -log10 of the q-value
    confidence: float
    picture: str = ""


class Grouping(Struct, frozen=True):
    groups: tuple[Group, ...] = ()
    families: tuple[Family, ...] = ()
