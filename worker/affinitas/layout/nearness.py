"""Which points are nearest to each, and which boxes meet."""

import numpy as np
from numpy.typing import NDArray

from affinitas.affinity.pairs import Indices
from affinitas.layout.geometry import places_within
from affinitas.layout.placement import Points

LEAST_TILE = 12  # points; a tile has up to twice as many, or more on a vast map
FIRST_TILES = 9  # these hold the nearest of most points
DISTANCES_AT_ONCE = 60_000  # they stay in the processor's cache


def nearest(points: Points, of: Indices, count: int) -> Indices:
    """For each of the points `of`, its `count` nearest in order, starting with itself.

    The points are cut into tiles. Each looks through the tiles around its own, and through more
    until the next is too far to matter. scipy's k-d tree takes longer to load than a whole layout
    spends here, and about 25 MB.
    """
    count = min(count, len(points))
    tiles = _tiles(points)
    members = points.astype(np.complex64)[tiles % len(points)]
    x, y = members.real.copy(), members.imag.copy()
    gaps, around = _ascending(_gaps(x) ** 2 + _gaps(y) ** 2)
    x[tiles >= len(points)] = np.inf
    tile, place = np.divmod(np.argsort(tiles, axis=None)[of], tiles.shape[1])

    found = np.empty((len(of), count), dtype=np.intp)
    unsure, searched = np.arange(len(of)), FIRST_TILES + count // LEAST_TILE
    while len(unsure):
        width, farthest = min(searched, len(tiles)) * tiles.shape[1], []
        for some in np.array_split(unsure, len(unsure) * width // DISTANCES_AT_ONCE + 1):
            own, near = (tile[some], place[some], None), around[tile[some], :searched]
            squares = (x.take(near, 0).reshape(-1, width) - x[own]) ** 2
            squares += (y.take(near, 0).reshape(-1, width) - y[own]) ** 2
            squares, columns = _ascending(squares, count)
            nth, member = np.divmod(columns, tiles.shape[1])
            found[some] = tiles[np.take_along_axis(near, nth, 1), member]
            farthest.append(squares[:, -1])
        if searched >= len(tiles):
            break
        unsure = unsure[np.concatenate(farthest) > gaps[tile[unsure], searched]]
        searched *= 2
    return found


def _tiles(points: Points) -> Indices:
    """Rows of near points, by halving along the longer side. Those past the last fill them up."""
    halvings = int(np.log2(max(len(points) / max(LEAST_TILE, np.sqrt(len(points)) / 6), 1)))
    tiles = np.arange(-(-len(points) >> halvings) << halvings)[None]
    filled = np.resize(points, tiles.size)
    for _ in range(halvings):
        x, y = filled.real[tiles], filled.imag[tiles]
        along = np.where((np.ptp(x, axis=1) > np.ptp(y, axis=1))[:, None], x, y)
        half = tiles.shape[1] // 2
        tiles = np.take_along_axis(tiles, along.argpartition(half), 1).reshape(-1, half)
    return tiles


def _gaps(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """Between the ranges of any two rows."""
    beyond = values.min(axis=1) - values.max(axis=1)[:, None]
    return np.asarray(np.maximum(beyond, beyond.T).clip(0))


def _ascending(
    values: NDArray[np.float32], count: int | None = None
) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """Each row's least values and their columns. The columns ride in the values' last bits, as
    sorting is several times faster than `argsort`. `values` is spoilt."""
    mask = 2 ** values.shape[1].bit_length() - 1
    keys = values.view(np.int32)
    keys &= ~mask
    keys |= np.arange(values.shape[1], dtype=np.int32)
    keys.sort()
    return (keys[:, :count] & ~mask).view(np.float32), keys[:, :count] & mask


def meeting_boxes(centres: Points, halves: Points) -> tuple[Indices, Indices]:
    """The pairs of boxes that overlap, each once. `halves` is half their width and height."""
    low, high = centres - halves, centres + halves
    cell = 3 * float(np.mean(np.abs(halves)))
    left, top, right, bottom = (
        np.floor(edge / cell).astype(np.intp) for edge in (low.real, low.imag, high.real, high.imag)
    )
    # Each box is entered in every cell that it touches.
    across = right - left + 1
    touched = across * (bottom - top + 1)
    box = np.repeat(np.arange(len(centres)), touched)
    down, along = np.divmod(places_within(touched), across[box])
    x, y = left[box] + along, top[box] + down
    order = np.argsort(key := (y << 32) + x, kind="stable")
    box, x, y, key = box[order], x[order], y[order], key[order]
    later = np.searchsorted(key, key, side="right") - np.arange(len(key)) - 1
    entry = np.repeat(np.arange(len(key)), later)
    one, other = box[entry], box[entry + places_within(later) + 1]
    apart, reach = centres[one] - centres[other], halves[one] + halves[other]
    meet = (np.abs(apart.real) < reach.real) & (np.abs(apart.imag) < reach.imag)
    meet &= np.maximum(left[one], left[other]) == x[entry]  # only in the first cell they share
    meet &= np.maximum(top[one], top[other]) == y[entry]
    return one[meet], other[meet]
