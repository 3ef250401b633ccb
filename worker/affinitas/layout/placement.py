"""What a layout starts from and what it gives."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from affinitas.affinity.pairs import Floats, Pairs

type Points = NDArray[np.complex128]  # x + iy, which halves the work of indexing

MARGIN = 22 + 22j  # around a fresh map; incremental layouts may use some of it


@dataclass(frozen=True)
class Earlier:
    """The map that was last published, as its JSON file has it."""

    ids: tuple[str, ...]
    positions: Floats  # n × 2
    pairs: Pairs  # each node's ten strongest, each pair once, weights to 6 decimals


class LabelText(NamedTuple):
    """A label's words. All but the first may be empty, and are set in grey."""

    first: str  # "Paris", "BK.39"
    beside: str
    below: str

    @property
    def lines(self) -> list[str]:
        top = f"{self.first} {self.beside}".rstrip()
        return [top, self.below] if self.below else [top]


class Label(NamedTuple):
    node: int
    name: LabelText
    centre: complex  # of the text's box
    half: complex  # half that box's width and height
    size: float  # of the font
    leader: bool = False  # a line joins it to its node


class Patch(NamedTuple):
    """The background of nodes with identical contents: a box with round corners."""

    nodes: tuple[int, ...]
    centre: complex
    half: complex
    corner: float


class Region(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A part of the map, and a name that is true of most of the nodes there."""

    lines: tuple[str, ...]
    detail: str = ""  # also true of most, in smaller type
    origin: bool = False  # it names a place, a time or a shelf, and no subject
    x: float
    y: float
    radius: float
    size: float  # of the font, as a multiple of the usual
    nodes: list[int]  # those within the radius of which the name is true
    outline: list[int]  # the corners of their convex hull, clockwise on the page
    translations: dict[str, tuple[str, ...]] = {}  # its lines in other languages, if they differ


class RegionName(NamedTuple):
    region: Region
    centre: complex  # of the text's box
    half: complex
    size: float  # of the font


@dataclass(frozen=True)
class Placement:
    positions: Floats  # n × 2, in the SVG's units, y downwards
    radii: Floats
    width: float
    height: float
    labels: tuple[Label, ...] = ()
    patches: tuple[Patch, ...] = ()
    islands: int = 0  # connected components
    regions: tuple[Region, ...] = ()  # the most telling first
    names: tuple[RegionName, ...] = ()  # of those regions for which the printed map has room
