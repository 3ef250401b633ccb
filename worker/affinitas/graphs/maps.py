"""From affinities to a graph: who is related to whom, and where each stands on the page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.correspondences import Correspondences
from affinitas.affinity.holdings import holdings
from affinitas.affinity.matrices import dot_products, sizes
from affinitas.affinity.pairs import Affinities, Floats, Indices, Pairs, Sparse
from affinitas.collections.results import Transmission
from affinitas.corpus import Corpus
from affinitas.graphs.graph import Relatives
from affinitas.graphs.kinds import GRAPHS, GraphSize
from affinitas.grouping.results import Grouping
from affinitas.layout.arrange import place
from affinitas.layout.neighbours import NeighbourGraph, neighbour_graph
from affinitas.layout.placement import Earlier, LabelText, Placement

type Parts = Callable[[Indices, Indices], dict[str, Floats]]  # what makes up some pairs' weights


@dataclass(frozen=True)
class Subject:
    """What one graph is about: the corpus, seen from its manuscripts or from its texts."""

    name: str
    kind: Literal["manuscripts", "texts"]
    ids: tuple[str, ...]
    labels: tuple[str, ...]
    held_ids: tuple[str, ...]  # those of the other kind
    holdings: Sparse  # ids × held_ids


@dataclass(frozen=True)
class Map:
    """The part of a graph that needs no groups or collections, and so need not wait for them."""

    subject: Subject
    affinities: Affinities
    relatives: Relatives
    placement: Placement
    names: Sequence[LabelText]  # short, for the map
    correspondences: Correspondences | None = None  # of the relatives, by CS-VS

    @property
    def size(self) -> GraphSize:
        affinities = self.affinities
        return GraphSize(len(affinities.ids), affinities.matrix.nnz // 2, affinities.complete)


@dataclass(frozen=True)
class Analysis:
    """All that was found in a corpus."""

    corpus: Corpus
    maps: list[Map]
    grouping: Grouping
    transmission: Transmission
    whole: bool = True  # else only some graphs were asked for, and no findings

    def counts(self) -> dict[str, int]:
        return {
            "manuscripts": len(self.corpus.manuscripts),
            "texts": len(self.corpus.texts),
            "groups": len(self.grouping.groups),
            "families": len(self.grouping.families),
            "runs": len(self.transmission.runs),
            "collections": len(self.transmission.collections),
        }


def subjects_of(corpus: Corpus) -> dict[str, Subject]:
    """By the names of their graphs."""
    held = holdings(corpus)
    manuscripts = tuple([manuscript.id for manuscript in corpus.manuscripts])
    texts = tuple([text.id for text in corpus.texts])
    shelfmarks = tuple([manuscript.label for manuscript in corpus.manuscripts])
    titles = tuple([text.label for text in corpus.texts])
    return {
        name: Subject(name, "texts", texts, titles, manuscripts, csr_array(held.T))
        if name.startswith("texts")
        else Subject(name, "manuscripts", manuscripts, shelfmarks, texts, held)
        for name in GRAPHS
    }


def map_of(
    subject: Subject,
    affinities: Affinities,
    names: Sequence[LabelText],
    earlier: Earlier | None,
    parts: Parts | None = None,
) -> Map:
    neighbours = neighbour_graph(affinities.matrix)
    pairs, ranks = _closest_pairs(neighbours)
    shared = dot_products(subject.holdings, pairs.rows, pairs.columns).astype(np.intp)
    relatives = Relatives(pairs, ranks, shared, parts(pairs.rows, pairs.columns) if parts else {})
    counts = sizes(subject.holdings).tolist()
    placement = place(affinities.ids, neighbours, counts, names, earlier)
    return Map(subject, affinities, relatives, placement, names)


def _closest_pairs(neighbours: NeighbourGraph) -> tuple[Pairs, Indices]:
    """Each pair in which one end is among the other's closest, and the better of its two ranks."""
    (rows, columns, weights), ranks = neighbours.closest, neighbours.ranks
    lower, higher = np.minimum(rows, columns), np.maximum(rows, columns)
    keys = lower * neighbours.affinities.shape[0] + higher
    order = np.lexsort((ranks, keys))
    first = order[np.diff(keys[order], prepend=-1) != 0]
    return Pairs(lower[first], higher[first], weights[first]), ranks[first] + 1
