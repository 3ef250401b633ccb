"""Overlap removal: supernodes are pushed apart until each has its room."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from affinitas.affinity.pairs import Floats, Indices
from affinitas.layout.geometry import at_least, meeting_boxes, spiral, sum_by
from affinitas.layout.placement import Points

SLACK = 1.0  # pushes aim this far past touching, so that they end
TOLERANCE = 0.3  # an overlap that the supernodes' padding absorbs
PUSHES_PER_ROUND = 6
PATIENCE = 8  # rounds, after which the rest count as stuck
FEW_STUCK = 30  # so many are undone by moving single supernodes; more, by enlarging the map


@dataclass(frozen=True)
class Shapes:
    """The room of each supernode, around its centre."""

    halves: Points  # half the width and height
    offsets: Points  # of each node from its supernode's centre
    round: bool  # discs, or boxes
    fill: float  # the share of a component's area that its supernodes should cover

    @cached_property
    def areas(self) -> Floats:
        return 4 * self.halves.real * self.halves.imag

    @cached_property
    def unit(self) -> float:
        """Half the height of a small supernode."""
        return float(np.sort(self.halves.imag)[len(self.halves) // 4])

    def overlap(self, apart: Points, reach: Points) -> Floats:
        """How deep two shapes overlap that are so far apart, and whose halves add up to `reach`."""
        if self.round:
            return reach.real - np.abs(apart)
        return np.minimum(reach.real - np.abs(apart.real), reach.imag - np.abs(apart.imag))


class Contacts:
    """The pairs of supernodes that overlap, or may after a short move. The smaller comes first."""

    def __init__(self, centres: Points, shapes: Shapes) -> None:
        one, other = meeting_boxes(centres, shapes.halves + 0.6 * shapes.unit * (1 + 1j))
        areas = shapes.areas
        self.shapes = shapes
        self.one, self.other = np.where(areas[one] < areas[other], (one, other), (other, one))
        self.reach = shapes.halves[one] + shapes.halves[other]
        self.share = areas[self.other] / (areas[one] + areas[other])

    def overlapping(self, centres: Points, tolerance: float) -> Indices:
        """The smaller supernode of each overlap."""
        depth = self.shapes.overlap(centres[self.one] - centres[self.other], self.reach)
        return np.asarray(self.one[depth > tolerance])

    def pushes(self, centres: Points, tolerance: float = 0.0) -> Points:
        """The move of each that would undo its overlaps, were the others to do their share."""
        apart = centres[self.one] - centres[self.other]
        depth = self.shapes.overlap(apart, self.reach)
        hit = np.flatnonzero(depth > tolerance)
        apart, depth, share = apart[hit], depth[hit], self.share[hit]
        if self.shapes.round:
            direction = np.exp(1j * np.angle(apart))
        else:
            sideways = depth == self.reach.real[hit] - np.abs(apart.real)
            axes = np.copysign(1, apart.real), 1j * np.copysign(1, apart.imag)
            direction = np.where(sideways, *axes)
        push = direction * (depth + SLACK)
        ends = np.concatenate([self.one[hit], self.other[hit]])
        return sum_by(ends, np.concatenate([push * share, push * (share - 1)]), len(centres))


def separate(centres: Points, shapes: Shapes) -> Points:
    """Centres at which no two shapes overlap, and none is beyond the page's top or left edge."""
    edges = shapes.halves + SLACK * (1 + 1j)
    centres, rounds = at_least(centres, edges), 0
    while len(stuck := (contacts := Contacts(centres, shapes)).overlapping(centres, TOLERANCE)):
        if (rounds := rounds + 1) > PATIENCE and len(stuck) <= FEW_STUCK:
            for supernode in stuck.tolist():
                centres[supernode] = _free_spot(centres, shapes, supernode)
            continue
        if rounds > 2 * PATIENCE:
            centres = centres * 1.03
        for _ in range(PUSHES_PER_ROUND):
            centres = at_least(centres + contacts.pushes(centres, TOLERANCE), edges)
    return centres


def is_spaced(centres: Points, shapes: Shapes) -> bool:
    """Whether these could be the centres that `separate` gave, rounded for publication."""
    stuck = Contacts(centres, shapes).overlapping(centres, 2 * TOLERANCE)
    return not len(stuck) and bool((centres - shapes.halves).view(float).min() >= 0)


def _free_spot(centres: Points, shapes: Shapes, supernode: int) -> complex:
    """The first along ever wider spirals around the supernode."""
    half, radius = shapes.halves[supernode], shapes.unit
    reach = shapes.halves + half
    while True:
        spots = centres[supernode] + radius * spiral(np.arange(120)) / np.sqrt(120)
        near = shapes.overlap(centres - centres[supernode], reach) > -radius
        near[supernode] = False
        free = (shapes.overlap(spots[:, None] - centres[near], reach[near]) < 0).all(axis=1)
        free &= (spots.real > half.real + SLACK) & (spots.imag > half.imag + SLACK)
        if free.any():
            return complex(spots[free.argmax()])
        radius *= 2
