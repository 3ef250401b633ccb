"""Who should stand near whom: each node's closest, its twins and its island."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from affinitas.affinity.matrices import tally
from affinitas.affinity.pairs import Floats, Indices, Pairs, Sparse, entries_of, strongest
from affinitas.layout.placement import Mask

CLOSEST = 10
IDENTICAL = 1 - 1e-7


@dataclass(frozen=True)
class Kin:
    """Twins, nodes with identical contents, move as one *body*. So does a node without a twin."""

    affinities: Sparse
    closest: Pairs  # each node's ten closest, best first
    ranks: Indices  # of those pairs, from 0
    table: Indices  # the same as a row for each node, filled up with the node itself
    wanted: Indices  # how many closest each node has
    body: Indices  # of each node
    first: Indices  # each body's lowest node
    sizes: Indices  # each body's number of nodes
    island: Indices  # of each body: chains of `closest` join those of one island
    welcome: Sparse  # the pairs of bodies that reach the first's tenth-highest affinity

    def welcomes(self, bodies: Indices, others: Indices) -> Mask:
        """Whether each of `others` is among the closest of its body, ties included."""
        bodies, others = np.broadcast_arrays(bodies, others)
        found = self.welcome[bodies.flatten(), others.flatten()] if others.size else others
        return np.asarray(found, dtype=bool).reshape(others.shape)

    def members(self) -> list[list[int]]:
        """Each body's nodes."""
        members: list[list[int]] = [[] for _ in range(len(self.first))]
        for node, body in enumerate(self.body.tolist()):
            members[body].append(node)
        return members


def kin_of(matrix: Sparse) -> Kin:
    count = matrix.shape[0]
    closest, ranks = strongest(matrix, CLOSEST)
    table = np.repeat(np.arange(count)[:, None], CLOSEST, axis=1)
    table[closest.rows, ranks] = closest.columns
    wanted = np.bincount(closest.rows, minlength=count)
    same = closest.weights >= IDENTICAL
    body = components(count, closest.rows[same], closest.columns[same])
    first, sizes = np.unique(body, return_index=True, return_counts=True)[1:]
    island = components(len(first), body[closest.rows], body[closest.columns])

    last = np.diff(closest.rows, append=count) > 0
    tenth: Floats = np.zeros(count)
    tenth[closest.rows[last]] = closest.weights[last]
    rows, columns, weights = entries_of(matrix)
    reach = weights >= tenth[rows]
    welcome = tally(body[rows[reach]], body[columns[reach]], (len(first), len(first)))
    return Kin(matrix, closest, ranks, table, wanted, body, first, sizes, island, welcome)


def components(count: int, rows: Indices, columns: Indices) -> Indices:
    """Connected components, numbered by their lowest nodes."""
    edges = csr_array((np.ones(len(rows)), (rows, columns)), shape=(count, count))
    return connected_components(edges, directed=False)[1].astype(np.intp)
