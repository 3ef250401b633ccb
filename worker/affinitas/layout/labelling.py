"""Large maps: greedy point-feature labelling, the largest nodes first."""

from collections.abc import Sequence

import numpy as np

from affinitas.affinity.pairs import Flags, Floats, Indices
from affinitas.layout.boxes import FONT_SIZE, centred_label
from affinitas.layout.geometry import nearest_on_box, places_within, within
from affinitas.layout.neighbours import NeighbourGraph
from affinitas.layout.overlap import Shapes
from affinitas.layout.placement import Label, LabelText, Points

LARGE_LABELS = 60  # their labels can be read with the whole map in view, and may stand far off
MOST_COVERING = 40
MOST_OTHERS = 900
LINES_ACROSS = 170  # the map's width in units of a large label's font size
FAR = (0.5, 1.5, 3.0, 4.5, 6.0)  # gaps between a supernode and its label, in units of the font size
NEAR = (0.5,)
USUAL = 3 + 1.1j  # half a label, in the same units
CLEARANCE = 0.4 + 0.25j
DIRECTIONS = np.exp(1j * np.radians([90, 270, 0, 180, 45, 135, 225, 315]))
CELL = 4.0


def place_labels(
    centres: Points,
    graph: NeighbourGraph,
    shapes: Shapes,
    counts: Floats,
    names: Sequence[LabelText],
    page: complex,
) -> list[Label]:
    """Twins have one label, which names the first and counts the rest."""
    grid = _Occupancy(centres, shapes.halves, page)
    # A text that is often copied comes before the hundred that only one miscellany has.
    ranked = np.argsort(-counts[graph.representative] * graph.sizes**0.4, kind="stable")
    largest, others = ranked[:LARGE_LABELS], ranked[LARGE_LABELS:]
    others = _with_room(others, centres, shapes, grid)

    nodes = graph.representative[np.concatenate([largest, others])].tolist()
    twins = (graph.sizes[graph.supernode[nodes]] - 1).tolist()
    named = {
        node: _with_count(names[node], more) if more else names[node]
        for node, more in zip(nodes, twins, strict=True)
    }
    found = []
    large = max(FONT_SIZE, round(page.real / LINES_ACROSS))
    for supernodes, size, gaps in (largest, large, FAR), (others, FONT_SIZE, NEAR):
        labels = [
            centred_label(node, named[node], size)
            for node in graph.representative[supernodes].tolist()
        ]
        halves = np.array([label.half for label in labels], dtype=complex) + CLEARANCE * size
        candidates = _candidates(centres, shapes, supernodes, halves, size, gaps)
        # On a vast map no gap is wide enough for a large label, so it lies over the nodes.
        covering = (np.arange(len(supernodes)) < MOST_COVERING) & (size > 2 * FONT_SIZE)
        free = grid.on_page(candidates, halves) & (
            grid.is_clear(candidates, halves) | covering[:, None]
        )
        for row, label in enumerate(labels):
            anchor = complex(centres[supernodes[row]])
            for candidate in candidates[row, free[row]].tolist():
                if grid.take(candidate, complex(halves[row]), anchor):
                    found.append(label._replace(centre=candidate, leader=True))
                    break
    return found


def _with_room(supernodes: Indices, centres: Points, shapes: Shapes, grid: _Occupancy) -> Indices:
    """The first of them beside which a label of the usual size would fit."""
    found = supernodes[:0]
    for start in range(0, len(supernodes), 2 * MOST_OTHERS):
        some = supernodes[start : start + 2 * MOST_OTHERS]
        usual = np.full(len(some), USUAL * FONT_SIZE)
        clear = grid.is_clear(_candidates(centres, shapes, some, usual, FONT_SIZE, NEAR), usual)
        if len(found := np.append(found, some[clear.any(axis=1)])) >= MOST_OTHERS:
            break
    return found[:MOST_OTHERS]


def _with_count(name: LabelText, more: int) -> LabelText:
    if name.below:
        return name._replace(below=f"{name.below} +{more}")
    return name._replace(beside=f"{name.beside} +{more}".lstrip())


def _candidates(
    centres: Points,
    shapes: Shapes,
    supernodes: Indices,
    halves: Points,
    size: float,
    gaps: Sequence[float],
) -> Points:
    """For each supernode, where its label's centre might be, the best first."""
    directions = np.tile(DIRECTIONS, len(gaps))
    away = shapes.halves.real[supernodes, None] + size * np.repeat(gaps, len(DIRECTIONS))
    x, y = np.round(directions.real), np.round(directions.imag)
    to_centre = x * halves.real[:, None] + 1j * y * halves.imag[:, None]
    return np.asarray(centres[supernodes, None] + away * directions + to_centre)


class _Occupancy:
    """The page as a grid of cells, which supernodes, labels and their leaders cover."""

    def __init__(self, centres: Points, halves: Points, page: complex) -> None:
        self.page = page
        self.taken = np.zeros((int(page.imag / CELL) + 1, int(page.real / CELL) + 1), dtype=bool)
        left, top, right, bottom = self._cells(centres, halves)
        cells = (right - left) * (bottom - top)
        supernode = np.repeat(np.arange(len(centres)), cells)
        down, along = np.divmod(places_within(cells), (right - left)[supernode])
        covered = np.zeros(np.add(self.taken.shape, 1), dtype=np.int32)
        covered[top[supernode] + down + 1, left[supernode] + along + 1] = 1
        self.sums = covered.cumsum(axis=1, out=covered).cumsum(axis=0, out=covered)

    def is_clear(self, candidates: Points, halves: Points) -> Flags:
        """Whether each row's box, at each of its candidates, is clear of supernodes."""
        left, top, right, bottom = self._cells(candidates, halves[:, None])
        before = self.sums[bottom, left] - self.sums[top, left]
        return np.asarray(self.sums[bottom, right] - self.sums[top, right] == before)

    def on_page(self, candidates: Points, halves: Points) -> Flags:
        return within(candidates - self.page / 2, self.page / 2 - halves[:, None])

    def take(self, candidate: complex, half: complex, anchor: complex) -> bool:
        """Claims a label's box and its leader from `anchor`, unless another label has part."""
        low, high, start = (candidate - half) / CELL, (candidate + half) / CELL, anchor / CELL
        box = self.taken[int(low.imag) : int(high.imag) + 1, int(low.real) : int(high.real) + 1]
        if box.any():
            return False
        way = nearest_on_box(anchor, candidate, half) / CELL - start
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
