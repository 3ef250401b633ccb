"""Where the names of regions stand on the printed map: near their centres, clear of each other."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from affinitas.affinity.pairs import Indices
from affinitas.layout.boxes import FONT_SIZE
from affinitas.layout.geometry import at_least, spiral, within
from affinitas.layout.metrics import BOLD, text_width
from affinitas.layout.placement import Placement, Points, Region, RegionName

LINES_ACROSS = 105  # the map's width in units of a name's usual font size
SMALLEST = 1.25 * FONT_SIZE
LINE_HEIGHT = 1.2
DETAIL = 0.72  # the size of its font, as a share of the name's
CLEARANCE = 0.45 + 0.2j  # in units of the font size
MOST_LARGE = 70  # names that can be read with the whole map in view
PLACES = spiral(np.arange(160)) / np.sqrt(160)  # that are tried, within a circle of radius 1
REACH = (2.0, 5.0)  # beyond the region's rim, in the same units: on large maps, and on small ones


def with_names(placement: Placement, regions: Sequence[Region], labels_first: bool) -> Placement:
    """A small map keeps all its labels and nodes clear. On a large one, names may lie over nodes,
    and labels give way to them: all, or with `labels_first` only the small ones."""
    points = placement.positions @ (1, 1j)
    labels, nodes = placement.labels, (points, placement.radii * (1 + 1j))
    small = not any(label.leader for label in labels)
    boxes = np.array([(label.centre, label.half) for label in labels], complex).reshape(-1, 2)
    firm = [small or (labels_first and label.size > FONT_SIZE) for label in labels]
    taken = np.vstack([boxes[firm], np.column_stack(nodes)[: len(points) * small]])
    page, usual = complex(placement.width, placement.height), placement.width / LINES_ACROSS

    names: list[RegionName] = []
    waiting = list(regions)
    for scale, most in (max(usual, SMALLEST * 1.2), MOST_LARGE), (0.0, len(regions)):
        left = []
        for region in waiting:
            size = round(max(scale * region.size, SMALLEST))
            half = _half(region) * size
            room, own = half + CLEARANCE * size, complex(region.x, region.y)
            reach = region.radius * (1 if small else 0.7) + REACH[small] * size
            places = own + reach * PLACES
            free = within(places - page / 2, page / 2 - room)
            free &= _met(places, _in_any_font(half, size) if small else room, *taken.T) == 0
            if small:  # where it cannot lie over its own nodes, it must not pass for others'
                gaps = at_least(_absolute(places[:, None] - points) - half, 0j)
                free &= np.isin(np.abs(gaps).argmin(axis=1), region.nodes)
            if len(names) >= most or not free.any():
                left.append(region)
                continue
            hidden = _met(places, half, *nodes) / len(region.nodes)
            cost = np.where(free, hidden + 0.4 * np.abs(PLACES), np.inf)
            centre = complex(places[cost.argmin()])
            names.append(RegionName(region, centre, half, size))
            taken = np.vstack([taken, [centre, room if small else half]])
        waiting = left

    kept = np.ones(len(labels), dtype=bool)
    if not small:
        anchors = points[[label.node for label in labels]]
        for name in names:
            for stop in 0.0, 0.5, 1.0:  # along the leader
                centres = boxes[:, 0] + stop * (anchors - boxes[:, 0])
                halves = boxes[:, 1] * (stop == 0) + _in_any_font(name.half, name.size)
                kept &= ~within(centres - name.centre, halves) | firm
    left_over = tuple([label for label, keep in zip(labels, kept, strict=True) if keep])
    return replace(placement, labels=left_over, regions=tuple(regions), names=tuple(names))


def _half(region: Region) -> complex:
    """Of its box, in units of the font size."""
    width = max(BOLD * max(map(text_width, region.lines)), DETAIL * text_width(region.detail))
    return complex(width, LINE_HEIGHT * (len(region.lines) + DETAIL * bool(region.detail))) / 2


def _in_any_font(half: complex, size: float) -> complex:
    """Widths are pinned, but a taller font makes both a name and the label beside it grow."""
    return half + 3 + 1j * (0.17 * size + 2.5)


def _absolute(points: Points) -> Points:
    return np.asarray(np.abs(points.real) + 1j * np.abs(points.imag))


def _met(places: Points, half: complex, centres: Points, halves: Points) -> Indices:
    """For a box at each of the places, how many of the other boxes it meets."""
    around = np.abs(places - places[0]).max() * (1 + 1j)
    near = within(centres - places[0], around + half + halves)
    return np.asarray(within(places[:, None] - centres[near], half + halves[near]).sum(axis=1))
