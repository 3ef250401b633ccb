"""Small maps: every node has a label, and a supernode's room is a box that holds both.

A single node stands above its label. Twins form a list, with their labels beside them.
"""

from collections.abc import Sequence
from math import ceil, sqrt

import numpy as np

from affinitas.affinity.pairs import Floats
from affinitas.layout.metrics import ASCENT, DESCENT, LEADING, text_width
from affinitas.layout.neighbours import NeighbourGraph
from affinitas.layout.overlap import Shapes
from affinitas.layout.placement import Label, LabelText

FONT_SIZE = 11.0
FILL = 0.46
PADDING = 6 + 3j  # around each supernode
INSET = 4 + 3j  # from a list to the edge of its patch
GAP = 4.0  # between a twin and its label
ONE_COLUMN = 7  # longer lists have two columns, back to back, or several such pairs

# The nodes' places, their labels as seen from them, and the corners of the whole.
type _Arranged = tuple[list[complex], list[Label], complex, complex]


def radii_of(counts: Floats) -> Floats:
    scale = min(1.7, 20 / sqrt(counts.max(initial=1)))
    return np.round(2 + scale * np.sqrt(counts), 1)


def centred_label(node: int, name: LabelText, size: float) -> Label:
    """A label of centred lines, around the origin."""
    width = max(map(text_width, name.lines))
    height = ASCENT + DESCENT + LEADING * bool(name.below)
    return Label(node, name, 0j, complex(width, height) * size / 2, size)


def labelled_boxes(
    graph: NeighbourGraph, radii: Floats, names: Sequence[LabelText]
) -> tuple[Shapes, list[Label]]:
    """The supernodes' boxes, and the labels as seen from their nodes."""
    offsets = np.zeros(len(radii), dtype=complex)
    halves, labels, sizes = [], [], radii.tolist()
    for nodes in graph.members():
        arrange = _single if len(nodes) == 1 else _listed
        places, placed, low, high = arrange(nodes, max(sizes[node] for node in nodes), names)
        offsets[nodes] = [place - (low + high) / 2 for place in places]
        halves.append((high - low) / 2 + PADDING)
        labels += placed
    labels.sort(key=lambda label: label.node)
    return Shapes(np.array(halves), offsets.round(1), round=False, fill=FILL), labels


def _single(nodes: list[int], radius: float, names: Sequence[LabelText]) -> _Arranged:
    label = centred_label(nodes[0], names[nodes[0]], FONT_SIZE)
    below = radius + 1 + label.half.imag
    side = max(radius, label.half.real)
    corners = complex(-side, -radius), complex(side, below + label.half.imag)
    return [0j], [label._replace(centre=1j * below)], *corners


def _listed(nodes: list[int], radius: float, names: Sequence[LabelText]) -> _Arranged:
    lines = [centred_label(node, _on_one_line(names[node]), FONT_SIZE) for node in nodes]
    pitch = max(2 * radius + 2, 1.45 * FONT_SIZE)
    length = sum(2 * (line.half.real + radius + GAP) for line in lines)
    columns = 1 if len(nodes) <= ONE_COLUMN else 2 * ceil(len(nodes) * sqrt(pitch / length) / 2)
    rows = ceil(len(nodes) / columns)
    places, labels, right = [], [], 0.0
    for column, start in enumerate(range(0, len(nodes), rows)):
        placed = lines[start : start + rows]
        room = GAP + 2 * max(line.half.real for line in placed)
        side = -1 if columns > 1 and column % 2 == 0 else 1
        x = right + radius + (room if side < 0 else 0)
        right += 2 * radius + room + GAP * (1 if side < 0 else 3)
        for row, line in enumerate(placed):
            places.append(complex(x, row * pitch))
            labels.append(line._replace(centre=complex(side * (radius + GAP + line.half.real))))
    end = complex(right - GAP * (1 if side < 0 else 3), (rows - 0.5) * pitch)
    return places, labels, -0.5j * pitch - INSET, end + INSET


def _on_one_line(name: LabelText) -> LabelText:
    return LabelText(name.first, f"{name.beside} {name.below}".strip(), "")
