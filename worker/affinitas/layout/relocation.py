"""Local search: a supernode moves beside one of its closest, where no gradient would lead it."""

import numpy as np

from affinitas.affinity.pairs import Indices
from affinitas.layout.geometry import nearest, places_in, spiral
from affinitas.layout.neighbours import CLOSEST, NeighbourGraph
from affinitas.layout.overlap import Shapes
from affinitas.layout.placement import Points

MOST_PER_TARGET = 4  # the most that move to one node at once
LEAST_GAIN = 0.75  # in neighbours


def beside(points: Points, targets: Indices, shapes: Shapes) -> Points:
    """A spot near the point of each of `targets`. Those of one target spiral outwards."""
    rotation = np.sign(spiral(targets + 1))
    return np.asarray(points[targets] + shapes.unit * rotation * spiral(places_in(targets) + 1))


def relocate(
    centres: Points, graph: NeighbourGraph, shapes: Shapes, supernodes: Indices, most: int
) -> Points:
    """Each of `supernodes` tries the places of its closest. The `most` that gain most go there."""
    points = centres[graph.supernode] + shapes.offsets
    nodes = graph.representative[supernodes]
    targets = np.column_stack([nodes, graph.table[nodes]])
    asked, row = np.unique(targets, return_inverse=True)
    around = graph.supernode[nearest(points, asked, CLOSEST + 1)][row]
    own = supernodes[:, None, None]
    other = around != own
    ranks = other.cumsum(axis=2)
    other &= ranks <= CLOSEST
    near = other & (ranks <= graph.degree[nodes, None, None])
    scores = (near & graph.is_close(own, around)).sum(axis=2) * CLOSEST
    scores = scores / np.maximum(graph.degree[nodes, None], 1)
    scores += (other & graph.is_close(around, own)).sum(axis=2)
    scores[:, 0] += LEAST_GAIN
    target = targets[np.arange(len(supernodes)), scores.argmax(axis=1)]
    goes = graph.supernode[target] != supernodes
    # Two that want each other's places would only swap, so the one with the lower number stays.
    leaving = np.zeros(len(centres), dtype=bool)
    leaving[supernodes[goes]] = True
    goes &= ~leaving[graph.supernode[target]] | (graph.supernode[target] < supernodes)
    goes[goes] = places_in(target[goes]) < MOST_PER_TARGET
    gains = (scores.max(axis=1) - scores[:, 0]) * goes
    goes[np.argsort(-gains, kind="stable")[most:]] = False
    centres = centres.copy()
    centres[supernodes[goes]] = beside(points, target[goes], shapes)
    return centres
