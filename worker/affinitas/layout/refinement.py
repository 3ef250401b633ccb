"""The map's detail: make a node's nearest on the page its closest by affinity.

Around each node runs a circle that holds as many nodes as it has closest. Those of its closest
that stand near the circle are drawn in, and strangers near it are driven out. That is the gradient
of a smooth count of the neighbours kept. Meanwhile bodies that overlap push each other apart.
"""

import numpy as np

from affinitas.affinity.pairs import Floats, Indices
from affinitas.layout.geometry import clipped, nearest, sum_by
from affinitas.layout.neighbours import CLOSEST, Kin
from affinitas.layout.placement import Points
from affinitas.layout.spacing import Contacts, Shapes

WATCHED = 20  # the nearest on the page that a node attends to, itself included
ROUNDS = 6
STEPS = 8  # in a round; who is near is looked up once a round
SOFTNESS = (0.33, 0.08)  # the circle's blur, as a share of its radius
STRIDE = (0.43, 0.08)  # a step's length, in the same unit
MOMENTUM = 0.5
SAMPLE = 500


def refine(
    centres: Points,
    kin: Kin,
    shapes: Shapes,
    nodes: Indices,
    limits: tuple[Points, Points],
    rounds: int = ROUNDS,
) -> Points:
    """Improves the circles of `nodes`. Each centre stays within its `limits`."""
    nodes = nodes[kin.wanted[nodes] > 0]
    if not len(nodes):
        return centres
    steps = rounds * STEPS
    blurs = np.geomspace(*SOFTNESS, steps).tolist()
    strides = np.geomspace(*STRIDE, steps).tolist()
    inertia = np.sqrt(kin.sizes)
    speed, power = np.zeros_like(centres), np.zeros(len(centres))
    for step in range(steps):
        points = centres[kin.body] + shapes.offsets
        if step % STEPS == 0:
            circles = _Circles(kin, nodes, nearest(points, nodes, WATCHED))
            contacts = Contacts(centres, shapes)
        force, radii = circles.gradient(points.astype(np.complex64), blurs[step])
        force = sum_by(kin.body, force)
        # Each body's step is scaled by its own circle, and by the forces that it has lately felt.
        usual = float(np.sort(radii)[len(radii) // 2])
        reach = np.bincount(kin.body[nodes], radii, len(centres)) / kin.sizes
        reach = np.where(reach > 0, np.minimum(reach, 2 * usual), usual)
        power += max(0.1, 1 / (step + 1)) * (np.abs(force) ** 2 - power)
        speed = MOMENTUM * speed + force / (np.sqrt(power) + inertia / (2 * reach))
        centres = centres + speed * (strides[step] * reach / inertia)
        centres = clipped(centres + contacts.pushes(centres), *limits)
    return centres


def share_kept(centres: Points, kin: Kin, shapes: Shapes) -> float:
    """Neighbours kept, estimated from a sample of the nodes."""
    nodes = np.flatnonzero(kin.wanted)[:: len(kin.body) // SAMPLE + 1]
    if not len(nodes):
        return 1.0
    near = nearest(centres[kin.body] + shapes.offsets, nodes, CLOSEST + 1)[:, 1:]
    wanted = kin.wanted[nodes, None]
    kept = kin.welcomes(kin.body[nodes, None], kin.body[near]) & (np.arange(near.shape[1]) < wanted)
    return float((kept / wanted).sum() / len(nodes))


class _Circles:
    """A row for each node: the others that are near it on the page, or should be."""

    def __init__(self, kin: Kin, nodes: Indices, near: Indices) -> None:
        self.nodes, self.others = nodes, np.sort(np.hstack([near, kin.table[nodes]]))
        void = self.others == nodes[:, None]
        void[:, 1:] |= self.others[:, 1:] == self.others[:, :-1]
        self.beyond = np.where(void, np.float32(1e15), np.float32(1e-6))
        self.good = kin.welcomes(kin.body[nodes, None], kin.body[self.others]).astype(np.float32)
        self.last = np.arange(len(nodes)) * void.shape[1] + kin.wanted[nodes] - 1
        self.worth = 1 / kin.wanted[nodes, None].astype(np.float32)

    def gradient(self, points: Points, blur: float) -> tuple[Points, Floats]:
        """The force on every node, and the radius of each circle."""
        apart = points.take(self.others)
        apart -= points[self.nodes, None]
        squares = np.abs(apart) ** 2 + self.beyond
        ordered = np.sort(squares).ravel()
        inside = ordered[self.last]
        rims = np.sqrt(inside) * np.sqrt(np.minimum(ordered[self.last + 1], 16 * inside))
        on_circle = 1 / (np.log(squares / rims[:, None]) ** 2 + 4 * blur**2) ** 2 * (2 * blur) ** 4
        # What one neighbour gains another loses, as the circle holds a fixed number.
        mean = np.einsum("ij,ij->i", on_circle, self.good) / np.einsum("ij->i", on_circle)
        apart *= (mean[:, None] - self.good) * on_circle * self.worth / squares
        forces = sum_by(self.others.ravel(), apart.ravel(), len(points))
        forces[self.nodes] -= np.einsum("ij->i", apart)
        return forces, np.sqrt(rims)
