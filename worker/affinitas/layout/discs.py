"""Large maps: nodes are small discs, and twins are packed into a larger one."""

from math import isqrt, sqrt

import numpy as np

from affinitas.affinity.pairs import Floats
from affinitas.layout.geometry import places_in, sum_by
from affinitas.layout.neighbours import NeighbourGraph
from affinitas.layout.overlap import Shapes
from affinitas.layout.placement import Points

FILL = 0.075
PADDING = 1.0  # around each supernode
INSET = 1.5  # from the outermost twin to the edge of its patch
RING = 6  # up to so many twins stand in a ring; more fill a hexagonal lattice from its centre


def radii_of(counts: Floats) -> Floats:
    scale = min(0.8, 18 / sqrt(counts.max(initial=1)))
    return np.round(2 + scale * np.sqrt(counts), 1)


def disc_shapes(graph: NeighbourGraph, radii: Floats) -> Shapes:
    widest, reach = np.zeros((2, len(graph.representative)))
    np.maximum.at(widest, graph.supernode, radii)
    place = places_in(graph.supernode)
    size = graph.sizes[graph.supernode]
    ring = np.exp(2j * np.pi * place / size) / (2 * np.sin(np.pi / np.maximum(size, 2)))
    offsets = np.where(size <= RING, ring, _hexagonal_lattice(int(size.max()))[place])
    offsets *= 2 * widest[graph.supernode] + 0.6
    offsets -= (sum_by(graph.supernode, offsets) / graph.sizes)[graph.supernode]
    np.maximum.at(reach, graph.supernode, np.abs(offsets))
    reach += widest + PADDING + INSET * (graph.sizes > 1)
    return Shapes(np.asarray(reach * (1 + 1j)), offsets.round(1), round=True, fill=FILL)


def _hexagonal_lattice(count: int) -> Points:
    steps = np.arange(-(side := isqrt(count) + 1), side + 1)
    cells = (steps[:, None] + steps * np.exp(1j * np.pi / 3)).ravel()
    angles, radii = np.angle(cells), np.abs(cells).round(6)
    order = np.lexsort((angles, radii))[:count]
    return np.asarray(cells[order])
