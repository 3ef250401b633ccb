"""The k-nearest-neighbour graph that a layout tries to keep."""

from dataclasses import dataclass

import numpy as np

from affinitas.affinity.components import components
from affinitas.affinity.matrices import tally
from affinitas.affinity.pairs import Flags, Floats, Indices, Pairs, Sparse, entries_of, strongest

CLOSEST = 10
IDENTICAL = 1 - 1e-7


@dataclass(frozen=True)
class NeighbourGraph:
    """Twins, nodes with identical contents, are contracted into one *supernode*. Any other node
    is a supernode by itself."""

    affinities: Sparse
    closest: Pairs  # each node's ten closest, best first
    ranks: Indices  # of those pairs, from 0
    table: Indices  # the closest as a row for each node, filled up with the node itself
    degree: Indices  # how many closest each node has
    supernode: Indices  # of each node
    representative: Indices  # each supernode's lowest node
    sizes: Indices  # each supernode's number of nodes
    component: Indices  # of each supernode: chains of `closest` join those of one component
    close: Sparse  # the pairs of supernodes that reach the first's tenth-highest affinity

    def is_close(self, supernodes: Indices, others: Indices) -> Flags:
        """Whether each of `others` is among the closest of its supernode, ties included."""
        supernodes, others = np.broadcast_arrays(supernodes, others)
        found = self.close[supernodes.flatten(), others.flatten()] if others.size else others
        return np.asarray(found, dtype=bool).reshape(others.shape)

    def members(self) -> list[list[int]]:
        """Each supernode's nodes."""
        members: list[list[int]] = [[] for _ in range(len(self.sizes))]
        for node, supernode in enumerate(self.supernode.tolist()):
            members[supernode].append(node)
        return members


def neighbour_graph(matrix: Sparse) -> NeighbourGraph:
    count = matrix.shape[0]
    closest, ranks = strongest(matrix, CLOSEST)
    table = np.repeat(np.arange(count)[:, None], CLOSEST, axis=1)
    table[closest.rows, ranks] = closest.columns
    degree = np.bincount(closest.rows, minlength=count)
    same = closest.weights >= IDENTICAL
    supernode = components(count, closest.rows[same], closest.columns[same])
    first, sizes = np.unique(supernode, return_index=True, return_counts=True)[1:]
    component = components(len(first), supernode[closest.rows], supernode[closest.columns])

    last = np.diff(closest.rows, append=count) > 0
    tenth: Floats = np.zeros(count)
    tenth[closest.rows[last]] = closest.weights[last]
    rows, columns, weights = entries_of(matrix)
    reach = weights >= tenth[rows]
    close = tally(supernode[rows[reach]], supernode[columns[reach]], (len(first), len(first)))
    return NeighbourGraph(
        matrix, closest, ranks, table, degree, supernode, first, sizes, component, close
    )
