"""Sums, bounds and neighbours of points in the plane."""

import numpy as np
from scipy.spatial import ConvexHull, KDTree

from affinitas.affinity.pairs import Flags, Floats, Indices
from affinitas.layout.placement import Points


def as_columns(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def nearest(points: Points, of: Indices, count: int) -> Indices:
    """For each of the points `of`, its `count` nearest in order, starting with itself."""
    columns = as_columns(points)
    count = min(count, len(points))
    found = KDTree(columns, balanced_tree=False).query(columns[of], count)[1]
    return np.reshape(found, (len(of), count))


def meeting_boxes(centres: Points, halves: Points) -> tuple[Indices, Indices]:
    """The pairs of boxes that overlap, each once. `halves` is half their width and height."""
    scale = as_columns(halves).mean(axis=0)
    columns, sizes = as_columns(centres) / scale, (as_columns(halves) / scale).max(axis=1)
    tree, found = KDTree(columns, balanced_tree=False), []
    # The larger box finds the smaller. By size class, or one vast box would widen every search.
    classes = np.ceil(np.log2(sizes / 1.5)).clip(0)
    for each in np.unique(classes):
        some = np.flatnonzero(classes == each)
        near = KDTree(columns[some], balanced_tree=False).sparse_distance_matrix(
            tree, 2 * sizes[some].max(), p=np.inf, output_type="ndarray"
        )
        found.append((some[near["i"]], near["j"]))
    one, other = np.hstack(found)
    apart, reach = centres[one] - centres[other], halves[one] + halves[other]
    meet = (np.abs(apart.real) < reach.real) & (np.abs(apart.imag) < reach.imag)
    meet &= (classes[one] > classes[other]) | (classes[one] == classes[other]) & (one < other)
    return one[meet], other[meet]


def outline(columns: Floats) -> Indices:
    """The corners of the convex hull of three points or more, which may lie on a line."""
    return np.asarray(ConvexHull(columns, qhull_options="QJ").vertices, dtype=np.intp)


def clipped(points: Points, low: Points, high: Points) -> Points:
    """The nearest point within each box."""
    return points.view(float).clip(low.view(float), high.view(float)).view(complex)


def at_least(points: Points, low: Points | complex) -> Points:
    return np.maximum(points.real, low.real) + 1j * np.maximum(points.imag, low.imag)


def nearest_on_box(point: complex, centre: complex, half: complex) -> complex:
    low, high = centre - half, centre + half
    x, y = min(max(point.real, low.real), high.real), min(max(point.imag, low.imag), high.imag)
    return complex(x, y)


def sum_by(group: Indices, values: Points, count: int = 0) -> Points:
    sums = np.zeros(count or group.max() + 1, dtype=values.dtype)
    np.add.at(sums, group, values)
    return sums


def bounds_by(group: Indices, low: Points, high: Points) -> tuple[Points, Points]:
    """The top left and bottom right corner of each group of boxes."""
    count = int(group.max()) + 1
    least = np.full((4, count), np.inf)
    for row, values in zip(least, (low.real, low.imag, -high.real, -high.imag), strict=True):
        np.minimum.at(row, group, values)
    return least[0] + 1j * least[1], -least[2] - 1j * least[3]


def places_within(sizes: Indices) -> Indices:
    """0, 1, … size - 1 for each size in turn."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def places_in(groups: Indices) -> Indices:
    """Each entry's place among those of its group, from 0."""
    places = np.empty_like(groups)
    places[np.argsort(groups, kind="stable")] = places_within(np.bincount(groups))
    return places


def spiral(places: Indices) -> Points:
    """Points like a sunflower's seeds: the nth lies √n from the origin, in a new direction."""
    return np.asarray(np.sqrt(places) * np.exp(1j * np.pi * (3 - np.sqrt(5)) * places))


def firsts(groups: Indices, scores: Floats | Indices) -> Indices:
    """The index of each group's highest score, the earliest among equals."""
    order = np.lexsort((-scores, groups))
    return order[np.diff(groups[order], prepend=-1) > 0]


def within(apart: Points, reach: Points | complex) -> Flags:
    """Whether each offset falls short of its reach, along both axes."""
    return np.asarray((np.abs(apart.real) < reach.real) & (np.abs(apart.imag) < reach.imag))
