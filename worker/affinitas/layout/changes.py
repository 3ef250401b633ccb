"""The changes since the earlier map: where supernodes stood, and how their closest differ."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.components import components
from affinitas.affinity.pairs import Floats, Indices, Sparse
from affinitas.layout.geometry import firsts
from affinitas.layout.neighbours import NeighbourGraph
from affinitas.layout.overlap import Shapes
from affinitas.layout.placement import Earlier, Points

ROUNDING = 2e-6  # the earlier weights have six decimals


class Changes(NamedTuple):
    centres: Points  # NaN for a supernode that has no place yet
    change: Floats  # of each supernode's closest and their weights, from 0 to 1
    same: bool  # the nodes and all their closest are as they were


def changes_since(
    earlier: Earlier, ids: tuple[str, ...], graph: NeighbourGraph, shapes: Shapes
) -> Changes:
    places = {id: place for place, id in enumerate(earlier.ids)}
    was = np.array([places.get(id, -1) for id in ids], dtype=np.intp)
    change = _change(earlier, was, graph)

    # Where components have joined, the largest keeps its place and the others come to it.
    known = np.flatnonzero(was >= 0)
    before = components(len(earlier.ids), earlier.pairs.rows, earlier.pairs.columns)[was[known]]
    component = graph.component[graph.supernode[known]]
    _, part, sizes = np.unique(component * len(places) + before, False, True, True)
    largest = np.zeros(len(sizes), dtype=bool)
    largest[part[firsts(component, sizes[part])]] = True
    known = known[largest[part]]

    # A supernode stands where its least changed node stood.
    anchor = known[firsts(graph.supernode[known], -change[known])]
    x, y = earlier.positions[was[anchor]].T
    centres = np.full(len(graph.representative), np.nan, dtype=complex)
    centres[graph.supernode[anchor]] = x + 1j * y - shapes.offsets[anchor]
    of_supernode = np.zeros(len(graph.representative))
    np.maximum.at(of_supernode, graph.supernode, change)
    same = earlier.ids == ids and not change.any() and not np.isnan(centres).any()
    return Changes(centres, of_supernode, same)


def _change(earlier: Earlier, was: Indices, graph: NeighbourGraph) -> Floats:
    """Σ |now − then| / Σ (now + then) over each node's pairs with its closest, or they with it."""
    count = len(earlier.ids)
    place = np.where(was >= 0, was, count + np.arange(len(was)))
    size = count + len(was)

    def matrix(rows: Indices, columns: Indices, weights: Floats) -> Sparse:
        directed = csr_array((weights, (rows, columns)), shape=(size, size))
        return csr_array(directed.maximum(directed.T))

    rows, columns, weights = graph.closest
    now, then = matrix(place[rows], place[columns], weights), matrix(*earlier.pairs)
    difference = abs(now - then)
    difference.data[difference.data < ROUNDING] = 0
    total: Floats = now.sum(axis=1) + then.sum(axis=1)
    return np.asarray(difference.sum(axis=1) / np.maximum(total, ROUNDING))[place]
