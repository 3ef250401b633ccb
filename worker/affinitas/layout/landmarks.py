"""Large maps: labels for as many nodes as there is free ground for, the largest nodes first."""

from collections.abc import Sequence

import numpy as np

from affinitas.affinity.pairs import Floats, Indices
from affinitas.layout.geometry import nearest_on_box, places_within
from affinitas.layout.neighbours import Kin
from affinitas.layout.placement import Label, LabelText, Mask, Points
from affinitas.layout.signs import FONT_SIZE, lettered
from affinitas.layout.spacing import Shapes

LANDMARKS = 120  # their labels can be read with the whole map in view, and may stand far off
MOST_COVERING = 50
MOST_OTHERS = 900
LINES_ACROSS = 170  # the map's width in units of a landmark's font size
FAR = (0.5, 1.5, 3.0, 4.5, 6.0)  # gaps between a body and its label, in units of the font size
NEAR = (0.5,)
USUAL = 3 + 1.1j  # half a label, in the same units
CLEARANCE = 0.4 + 0.25j
DIRECTIONS = np.exp(1j * np.radians([90, 270, 0, 180, 45, 135, 225, 315]))
CELL = 4.0


def landmarks(
    centres: Points,
    kin: Kin,
    shapes: Shapes,
    counts: Floats,
    names: Sequence[LabelText],
    page: complex,
) -> list[Label]:
    """A rosette has one label, which names its first node and counts the rest."""
    ground = _Ground(centres, shapes.halves, page)
    ranked = np.argsort(-counts[kin.first] * kin.sizes, kind="stable")
    great, others = ranked[:LANDMARKS], ranked[LANDMARKS:]
    others = _with_room(others, centres, shapes, ground)

    nodes = kin.first[np.concatenate([great, others])].tolist()
    twins = (kin.sizes[kin.body[nodes]] - 1).tolist()
    named = {
        node: _with_count(names[node], more) if more else names[node]
        for node, more in zip(nodes, twins, strict=True)
    }
    found = []
    large = max(FONT_SIZE, round(page.real / LINES_ACROSS))
    for bodies, size, gaps in (great, large, FAR), (others, FONT_SIZE, NEAR):
        signs = [lettered(node, named[node], size) for node in kin.first[bodies].tolist()]
        halves = np.array([sign.half for sign in signs], dtype=complex) + CLEARANCE * size
        spots = _spots(centres, shapes, bodies, halves, size, gaps)
        # On a vast map no gap is wide enough for a landmark, so its label lies over the dots.
        covering = (np.arange(len(bodies)) < MOST_COVERING) & (size > 2 * FONT_SIZE)
        free = ground.on_page(spots, halves) & (ground.is_clear(spots, halves) | covering[:, None])
        for row, sign in enumerate(signs):
            anchor = complex(centres[bodies[row]])
            for spot in spots[row, free[row]].tolist():
                if ground.take(spot, complex(halves[row]), anchor):
                    found.append(sign._replace(centre=spot, leader=True))
                    break
    return found


def _with_room(bodies: Indices, centres: Points, shapes: Shapes, ground: _Ground) -> Indices:
    """The first of them beside which a label of the usual size would fit."""
    found = bodies[:0]
    for start in range(0, len(bodies), 2 * MOST_OTHERS):
        some = bodies[start : start + 2 * MOST_OTHERS]
        usual = np.full(len(some), USUAL * FONT_SIZE)
        clear = ground.is_clear(_spots(centres, shapes, some, usual, FONT_SIZE, NEAR), usual)
        if len(found := np.append(found, some[clear.any(axis=1)])) >= MOST_OTHERS:
            break
    return found[:MOST_OTHERS]


def _with_count(name: LabelText, more: int) -> LabelText:
    if name.below:
        return name._replace(below=f"{name.below} +{more}")
    return name._replace(beside=f"{name.beside} +{more}".lstrip())


def _spots(
    centres: Points,
    shapes: Shapes,
    bodies: Indices,
    halves: Points,
    size: float,
    gaps: Sequence[float],
) -> Points:
    """For each body, where its label's centre might be, the best first."""
    directions = np.tile(DIRECTIONS, len(gaps))
    away = shapes.halves.real[bodies, None] + size * np.repeat(gaps, len(DIRECTIONS))
    x, y = np.round(directions.real), np.round(directions.imag)
    to_centre = x * halves.real[:, None] + 1j * y * halves.imag[:, None]
    return np.asarray(centres[bodies, None] + away * directions + to_centre)


class _Ground:
    """The page as a grid of cells, which bodies, labels and their leaders cover."""

    def __init__(self, centres: Points, halves: Points, page: complex) -> None:
        self.page = page
        self.taken = np.zeros((int(page.imag / CELL) + 1, int(page.real / CELL) + 1), dtype=bool)
        left, top, right, bottom = self._cells(centres, halves)
        cells = (right - left) * (bottom - top)
        body = np.repeat(np.arange(len(centres)), cells)
        down, along = np.divmod(places_within(cells), (right - left)[body])
        covered = np.zeros(np.add(self.taken.shape, 1), dtype=np.int32)
        covered[top[body] + down + 1, left[body] + along + 1] = 1
        self.sums = covered.cumsum(axis=1, out=covered).cumsum(axis=0, out=covered)

    def is_clear(self, spots: Points, halves: Points) -> Mask:
        """Whether each row's box, at each of its spots, is clear of bodies."""
        left, top, right, bottom = self._cells(spots, halves[:, None])
        before = self.sums[bottom, left] - self.sums[top, left]
        return np.asarray(self.sums[bottom, right] - self.sums[top, right] == before)

    def on_page(self, spots: Points, halves: Points) -> Mask:
        off, room = spots - self.page / 2, self.page / 2 - halves[:, None]
        return np.asarray((np.abs(off.real) < room.real) & (np.abs(off.imag) < room.imag))

    def take(self, spot: complex, half: complex, anchor: complex) -> bool:
        """Claims a label's box and its leader from `anchor`, unless another label has part."""
        low, high, start = (spot - half) / CELL, (spot + half) / CELL, anchor / CELL
        box = self.taken[int(low.imag) : int(high.imag) + 1, int(low.real) : int(high.real) + 1]
        if box.any():
            return False
        way = nearest_on_box(anchor, spot, half) / CELL - start
        steps = int(abs(way)) + 1
        line = [start + way * step / steps for step in range(steps)]
        cells = [int(point.imag) for point in line], [int(point.real) for point in line]
        if self.taken[cells].any():
            return False
        box[:] = self.taken[cells] = True
        return True

    def _cells(self, centres: Points, halves: Points) -> list[Indices]:
        low, high = (centres - halves) / CELL, (centres + halves) / CELL + (1 + 1j)
        height, width = self.taken.shape
        edges = (low.real, width), (low.imag, height), (high.real, width), (high.imag, height)
        return [edge.clip(0, most).astype(np.intp) for edge, most in edges]
