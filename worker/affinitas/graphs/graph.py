"""A finished graph: what every renderer draws from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from affinitas.affinity.pairs import Affinities, Floats, Indices, Pairs, strongest
from affinitas.layout.neighbours import CLOSEST
from affinitas.layout.placement import LabelText, Placement

RELATIVES = CLOSEST  # listed for each node: those that the layout ranked
DRAWN = 3  # edges drawn for each node


class Node(Struct, frozen=True, kw_only=True, gc=False, omit_defaults=True):
    id: str
    label: str  # never blank
    count: int  # a manuscript's different texts, a text's witnesses
    not_before: int | None = None  # of a text: its earliest witness's
    not_after: int | None = None
    place: str = ""
    period: str = ""  # of a manuscript: that of most of its texts
    group: int | None = None  # of a text: that of most of its witnesses
    family: str = ""
    collections: tuple[str, ...] = ()
    source: str = ""
    page: int | None = None
    other_places: tuple[str, ...] = ()
    author: str = ""
    inferred: bool = False
    wordings: tuple[str, ...] = ()
    date: str = ""  # the two years in words
    short: tuple[str, ...] = ()  # shorter labels, the fullest first


class Swatch(Struct, frozen=True):
    label: str
    colour: str  # "#rrggbb"


class Colouring(Struct, frozen=True):
    title: str
    legend: tuple[Swatch, ...]
    of: list[int]  # each node's place in the legend


@dataclass(frozen=True)
class Relatives:
    """The pairs in which one end is among the other's `RELATIVES` closest, each once."""

    pairs: Pairs
    ranks: Indices  # the better of the two ends' ranks, from 1; up to `DRAWN` it is drawn
    shared: Indices  # texts, or witnesses, in common
    parts: dict[str, Floats]  # what each part of the formula adds to the weight


@dataclass(frozen=True)
class Graph:
    name: str
    kind: Literal["manuscripts", "texts"]
    nodes: tuple[Node, ...]  # in the order of `affinities.ids`
    affinities: Affinities
    relatives: Relatives
    placement: Placement
    colourings: dict[str, Colouring]  # of "group", "period" and "date"; the default comes first
    names: list[LabelText]
    translations: Mapping[str, Mapping[str, str]] = frozendict()  # of legends and periods

    @property
    def colouring(self) -> Colouring:
        return next(iter(self.colourings.values()))


def ranked(count: int, pairs: Pairs, most: int) -> Pairs:
    """Each node's closest, the best first, from pairs that stand once each."""
    ends = np.append(pairs.rows, pairs.columns), np.append(pairs.columns, pairs.rows)
    return strongest(csr_array((np.tile(pairs.weights, 2), ends), shape=(count, count)), most)[0]


def closest_of(count: int, pairs: Pairs) -> Iterator[tuple[int, float]]:
    """Each node's closest relative and their weight, or (-1, 0). Of equals, the first."""
    best = ranked(count, pairs, 1)
    relatives, weights = np.full(count, -1), np.zeros(count)
    relatives[best.rows], weights[best.rows] = best.columns, best.weights
    return zip(np.where(weights > 0, relatives, -1).tolist(), weights.tolist(), strict=True)
