"""Shelf packing: connected components stand in rows, the largest first, and well apart."""

import numpy as np

from affinitas.affinity.pairs import Flags, Floats, Indices
from affinitas.layout.geometry import at_least, bounds_by, meeting_boxes
from affinitas.layout.neighbours import NeighbourGraph
from affinitas.layout.overlap import Shapes
from affinitas.layout.placement import MARGIN, Points

PAGE_ASPECT = 1.45
FRAME_ASPECT = 1.7
FRAME_SLACK = 1.06  # its frame is so much wider and higher than its supernodes need
SMALL_COMPONENT = 12  # supernodes, which need no frame
GUTTER = (0.1, 40)  # more space after a component: this share of its size, up to so much
BARELY_MOVED = 0.004  # of the map's width


def extents(centres: Points, graph: NeighbourGraph, shapes: Shapes) -> tuple[Points, Points]:
    """The corners of each component's box."""
    return bounds_by(graph.component, centres - shapes.halves, centres + shapes.halves)


def needed_areas(graph: NeighbourGraph, shapes: Shapes) -> Floats:
    return np.bincount(graph.component, shapes.areas) / shapes.fill


def is_large(graph: NeighbourGraph) -> Flags:
    return np.bincount(graph.component) > SMALL_COMPONENT


def frames(areas: Floats) -> Points:
    """Half the width and height of components with these areas."""
    return np.asarray(np.sqrt(areas / FRAME_ASPECT) / 2 * (FRAME_ASPECT + 1j))


def frame_limits(centres: Points, graph: NeighbourGraph, shapes: Shapes) -> tuple[Points, Points]:
    """Limits for each centre: a frame that suits its component, or a small component's own box."""
    low, high = extents(centres, graph, shapes)
    halves = FRAME_SLACK * frames(needed_areas(graph, shapes))
    halves = np.where(is_large(graph), halves, (high - low) / 2)
    middles = at_least((low + high) / 2, halves + MARGIN / 2)
    # A giant component's frame leans towards the page's corner, or it would drift over many builds.
    giant = np.bincount(graph.component, graph.sizes) > len(graph.supernode) / 2
    lean = at_least(halves + MARGIN / 2 - middles, -4 * shapes.unit * (1 + 1j))
    middles = (middles + giant * lean)[graph.component]
    room = at_least(halves[graph.component] - shapes.halves, 0j)
    return middles - room, middles + room


def pack(
    centres: Points, graph: NeighbourGraph, shapes: Shapes, fixed: Flags | None = None
) -> Points:
    """Moves the components into rows, after those that are fixed."""
    low, high = extents(centres, graph, shapes)
    clearance = _clearance(centres, graph, shapes, high - low)
    gutter = np.minimum(GUTTER[0] * (high - low).view(float), GUTTER[1]).view(complex)
    low, boxes = low - clearance, high - low + 2 * clearance + gutter
    nodes = np.bincount(graph.component, graph.sizes)
    order = np.lexsort((-nodes, -np.round(boxes.imag / shapes.unit)))
    if fixed is None or not fixed.any():
        corners = in_rows(boxes, order)
        inner = corners + clearance
        corners += MARGIN - complex(inner.real.min(), inner.imag.min())
    else:
        corners = in_rows(boxes, order[~fixed[order]], low)
    return centres + (corners - low)[graph.component]


def repack(centres: Points, graph: NeighbourGraph, shapes: Shapes, unplaced: Flags) -> Points:
    """Tidies the rows if that disturbs few nodes, and else moves only what must go."""
    nodes = np.where(unplaced, 0, np.bincount(graph.component, graph.sizes))
    tidy = pack(centres, graph, shapes, (np.arange(len(nodes)) == nodes.argmax()) & ~unplaced)
    moved = np.abs(tidy - centres)[graph.supernode] > BARELY_MOVED * tidy.real.max()
    if moved.mean() < 1 / 3 or unplaced.all():
        return tidy
    low, high = extents(centres, graph, shapes)
    one, other = meeting_boxes((low + high) / 2, (high - low) / 2)
    both = ~unplaced[one] & ~unplaced[other]
    fixed = ~unplaced
    fixed[np.where(nodes[one] < nodes[other], one, other)[both]] = False
    return pack(centres, graph, shapes, fixed)


def in_rows(boxes: Points, order: Indices, corners: Points | None = None) -> Points:
    """Top left corners for the boxes in `order`, which run beside the others and then below.

    Those others keep their `corners`. Without corners, the first in order stands at the origin.
    """
    if corners is None:
        corners, order = np.zeros_like(boxes), order[1:]
    low, high = np.delete(corners, order), np.delete(corners + boxes, order)
    left, right = float(low.real.min().clip(0)), float(high.real.max())
    page = float(np.sqrt(PAGE_ASPECT * (boxes.real * boxes.imag).sum()))
    right = left + page if page > 1.2 * (right - left) else right

    def indent(y: float) -> float:
        return float(high.real[high.imag > y].max(initial=left))

    top, bottom = float(low.imag.max(initial=0)), float(high.imag.max())
    x, height = indent(top), 0.0
    corners = corners.copy()
    for index, box in zip(order.tolist(), boxes[order].tolist(), strict=True):
        if x + box.real > right:
            top += height
            if indent(top) + box.real > right or top + box.imag / 2 > bottom:
                top = max(top, bottom)
            x, height = indent(top), 0.0
        height = max(height, box.imag)
        corners[index] = complex(x, top + (height - box.imag) / 2)
        x += box.real
    return corners


def _clearance(centres: Points, graph: NeighbourGraph, shapes: Shapes, boxes: Points) -> Points:
    """Around each component: so much that its nodes are nearer to each other than to any others."""
    points = centres[graph.supernode] + shapes.offsets
    first, last = bounds_by(graph.component[graph.supernode], points, points)
    span = last - first
    # Among a few discs, a node's nearest may lie at the other end of its component.
    widest = np.where(shapes.round & ~is_large(graph), 10, 6) * shapes.unit
    needed = np.minimum(np.abs(span), widest) / 2 * (1 + 1j) - (boxes - span) / 2
    least = shapes.unit * (1.0 if shapes.round else 0.3)
    return at_least(needed, least * (1 + 1j))
