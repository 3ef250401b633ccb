"""The map's detail: make a node's nearest on the page its closest by affinity.

Around each node runs a circle that holds as many nodes as it has closest. Those of its closest
that stand near the circle are drawn in, and other nodes near it are driven out. That is gradient
ascent on a smooth count of the neighbours kept. Meanwhile overlapping shapes push each other apart.
"""

import numpy as np

from affinitas.affinity.pairs import Floats, Indices
from affinitas.layout.geometry import clipped, nearest, sum_by
from affinitas.layout.neighbours import CLOSEST, NeighbourGraph
from affinitas.layout.overlap import Contacts, Shapes
from affinitas.layout.placement import Points

CANDIDATES = 20  # the nearest on the page that a node attends to, itself included
ROUNDS = 6
STEPS = 8  # in a round; who is near is looked up once a round
SOFTNESS = (0.33, 0.08)  # the circle's blur, as a share of its radius
STEP_SIZE = (0.43, 0.08)  # a step's length, in the same unit
MOMENTUM = 0.5
SAMPLE = 500


def refine(
    centres: Points,
    graph: NeighbourGraph,
    shapes: Shapes,
    nodes: Indices,
    limits: tuple[Points, Points],
    rounds: int = ROUNDS,
) -> Points:
    """Improves the circles of `nodes`. Each centre stays within its `limits`."""
    nodes = nodes[graph.degree[nodes] > 0]
    if not len(nodes):
        return centres
    steps = rounds * STEPS
    blurs = np.geomspace(*SOFTNESS, steps).tolist()
    step_sizes = np.geomspace(*STEP_SIZE, steps).tolist()
    inertia = np.sqrt(graph.sizes)
    velocity, mean_square = np.zeros_like(centres), np.zeros(len(centres))
    for step in range(steps):
        points = centres[graph.supernode] + shapes.offsets
        if step % STEPS == 0:
            circles = _Circles(graph, nodes, nearest(points, nodes, CANDIDATES))
            contacts = Contacts(centres, shapes)
        force, radii = circles.gradient(points.astype(np.complex64), blurs[step])
        force = sum_by(graph.supernode, force)
        # RMSprop with momentum, each supernode's step scaled by its own circle.
        usual = float(np.sort(radii)[len(radii) // 2])
        reach = np.bincount(graph.supernode[nodes], radii, len(centres)) / graph.sizes
        reach = np.where(reach > 0, np.minimum(reach, 2 * usual), usual)
        mean_square += max(0.1, 1 / (step + 1)) * (np.abs(force) ** 2 - mean_square)
        velocity = MOMENTUM * velocity + force / (np.sqrt(mean_square) + inertia / (2 * reach))
        centres = centres + velocity * (step_sizes[step] * reach / inertia)
        centres = clipped(centres + contacts.pushes(centres), *limits)
    return centres


def share_kept(centres: Points, graph: NeighbourGraph, shapes: Shapes) -> float:
    """Neighbours kept, estimated from a sample of the nodes."""
    nodes = np.flatnonzero(graph.degree)[:: len(graph.supernode) // SAMPLE + 1]
    if not len(nodes):
        return 1.0
    near = nearest(centres[graph.supernode] + shapes.offsets, nodes, CLOSEST + 1)[:, 1:]
    degree = graph.degree[nodes, None]
    kept = graph.is_close(graph.supernode[nodes, None], graph.supernode[near]) & (
        np.arange(near.shape[1]) < degree
    )
    return float((kept / degree).sum() / len(nodes))


class _Circles:
    """A row for each node: the others that are near it on the page, or should be."""

    def __init__(self, graph: NeighbourGraph, nodes: Indices, near: Indices) -> None:
        self.nodes, self.others = nodes, np.sort(np.hstack([near, graph.table[nodes]]))
        void = self.others == nodes[:, None]
        void[:, 1:] |= self.others[:, 1:] == self.others[:, :-1]
        self.beyond = np.where(void, np.float32(1e15), np.float32(1e-6))
        self.close = graph.is_close(
            graph.supernode[nodes, None], graph.supernode[self.others]
        ).astype(np.float32)
        self.last = np.arange(len(nodes)) * void.shape[1] + graph.degree[nodes] - 1
        self.weights = 1 / graph.degree[nodes, None].astype(np.float32)

    def gradient(self, points: Points, blur: float) -> tuple[Points, Floats]:
        """The force on every node, and the radius of each circle."""
        apart = points.take(self.others)
        apart -= points[self.nodes, None]
        squares = np.abs(apart) ** 2 + self.beyond
        ordered = np.sort(squares).ravel()
        inside = ordered[self.last]
        squared_radii = np.sqrt(inside) * np.sqrt(np.minimum(ordered[self.last + 1], 16 * inside))
        on_circle = (
            1 / (np.log(squares / squared_radii[:, None]) ** 2 + 4 * blur**2) ** 2 * (2 * blur) ** 4
        )
        # What one neighbour gains another loses, as the circle holds a fixed number.
        mean = np.einsum("ij,ij->i", on_circle, self.close) / np.einsum("ij->i", on_circle)
        apart *= (mean[:, None] - self.close) * on_circle * self.weights / squares
        forces = sum_by(self.others.ravel(), apart.ravel(), len(points))
        forces[self.nodes] -= np.einsum("ij->i", apart)
        return forces, np.sqrt(squared_radii)
