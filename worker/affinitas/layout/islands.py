"""Islands stand in rows, the largest first, with enough sea that none seems part of another."""

import numpy as np

from affinitas.affinity.pairs import Floats, Indices
from affinitas.layout.geometry import at_least, bounds_by, meeting_boxes
from affinitas.layout.neighbours import Kin
from affinitas.layout.placement import MARGIN, Mask, Points
from affinitas.layout.spacing import Shapes

ASPECT = 1.45  # of a page
SHAPE = 1.7  # of an island
LEEWAY = 1.06  # its frame is so much wider and higher than its bodies need
HANDFUL = 12  # bodies, which need no frame
STRAIT = (0.1, 40)  # more sea after an island: this share of its size, up to so much
BARELY_MOVED = 0.004  # of the map's width


def extents(centres: Points, kin: Kin, shapes: Shapes) -> tuple[Points, Points]:
    """The corners of each island's box."""
    return bounds_by(kin.island, centres - shapes.halves, centres + shapes.halves)


def frames(areas: Floats) -> Points:
    """Half the width and height of islands with these areas."""
    return np.asarray(np.sqrt(areas / SHAPE) / 2 * (SHAPE + 1j))


def shores(centres: Points, kin: Kin, shapes: Shapes) -> tuple[Points, Points]:
    """Limits for each centre: a frame that suits its island's bodies, or a small island's box."""
    low, high = extents(centres, kin, shapes)
    halves = LEEWAY * frames(np.bincount(kin.island, shapes.areas) / shapes.fill)
    halves = np.where(np.bincount(kin.island) > HANDFUL, halves, (high - low) / 2)
    middles = at_least((low + high) / 2, halves + MARGIN / 2)
    # A mainland's frame leans towards the page's corner, or it would drift over many revisions.
    mainland = np.bincount(kin.island, kin.sizes) > len(kin.body) / 2
    lean = at_least(halves + MARGIN / 2 - middles, -4 * shapes.unit * (1 + 1j))
    middles = (middles + mainland * lean)[kin.island]
    room = at_least(halves[kin.island] - shapes.halves, 0j)
    return middles - room, middles + room


def pack(centres: Points, kin: Kin, shapes: Shapes, settled: Mask | None = None) -> Points:
    """Moves the islands into rows, after those that are settled."""
    low, high = extents(centres, kin, shapes)
    sea = _sea(centres, kin, shapes, high - low)
    strait = np.minimum(STRAIT[0] * (high - low).view(float), STRAIT[1]).view(complex)
    low, boxes = low - sea, high - low + 2 * sea + strait
    nodes = np.bincount(kin.island, kin.sizes)
    order = np.lexsort((-nodes, -np.round(boxes.imag / shapes.unit)))
    if settled is None or not settled.any():
        corners = in_rows(boxes, order)
        corners += MARGIN - complex((corners + sea).real.min(), (corners + sea).imag.min())
    else:
        corners = in_rows(boxes, order[~settled[order]], low)
    return centres + (corners - low)[kin.island]


def repack(centres: Points, kin: Kin, shapes: Shapes, homeless: Mask) -> Points:
    """Tidies the rows if that disturbs few nodes, and else moves only the islands that must go."""
    nodes = np.where(homeless, 0, np.bincount(kin.island, kin.sizes))
    tidy = pack(centres, kin, shapes, (np.arange(len(nodes)) == nodes.argmax()) & ~homeless)
    moved = np.abs(tidy - centres)[kin.body] > BARELY_MOVED * tidy.real.max()
    if moved.mean() < 1 / 3 or homeless.all():
        return tidy
    low, high = extents(centres, kin, shapes)
    one, other = meeting_boxes((low + high) / 2, (high - low) / 2)
    both = ~homeless[one] & ~homeless[other]
    settled = ~homeless
    settled[np.where(nodes[one] < nodes[other], one, other)[both]] = False
    return pack(centres, kin, shapes, settled)


def in_rows(boxes: Points, order: Indices, corners: Points | None = None) -> Points:
    """Top left corners for the boxes in `order`, which run beside the others and then below.

    Those others keep their `corners`. Without corners, the first in order stands at the origin.
    """
    if corners is None:
        corners, order = np.zeros_like(boxes), order[1:]
    low, high = np.delete(corners, order), np.delete(corners + boxes, order)
    left, right = float(low.real.min().clip(0)), float(high.real.max())
    page = float(np.sqrt(ASPECT * (boxes.real * boxes.imag).sum()))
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


def _sea(centres: Points, kin: Kin, shapes: Shapes, boxes: Points) -> Points:
    """Around each island: so much that its nodes are nearer to each other than to strangers."""
    points = centres[kin.body] + shapes.offsets
    first, last = bounds_by(kin.island[kin.body], points, points)
    span = last - first
    # Among a handful of dots, a node's nearest may lie at the other end of its island.
    widest = np.where(shapes.round & (np.bincount(kin.island) <= HANDFUL), 10, 6) * shapes.unit
    needed = np.minimum(np.abs(span), widest) / 2 * (1 + 1j) - (boxes - span) / 2
    least = shapes.unit * (1.0 if shapes.round else 0.3)
    return at_least(needed, least * (1 + 1j))
