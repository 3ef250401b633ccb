"""Windows of items, since two composite codices are often kin in one part only."""

import numpy as np

from affinitas.affinity.matrices import best_of_rows, frequencies, tally, with_values
from affinitas.affinity.pairs import Flags, Indices, Sparse

STEP = 5  # items; a window is two steps wide
MOST_STEPS = 24  # in one manuscript; past that they grow
MOST_TERMS = 12_000  # in all the windows of one manuscript
EVERYWHERE = 50  # a term that more manuscripts have, and most of all, tells no window from another


def windows_of(holders: Indices) -> tuple[Sparse, Indices]:
    """Windows × items, and each window's manuscript. They overlap by half."""
    lengths = np.bincount(holders)
    steps = np.clip(-(-lengths // STEP), 2, MOST_STEPS)
    counts, items = steps - 1, np.arange(len(holders))
    position = items - (np.cumsum(lengths) - lengths)[holders]
    step = position * steps[holders] // lengths[holders]
    window = step + (np.cumsum(counts) - counts)[holders]
    opens, closes = step < counts[holders], step > 0
    cells = np.append(window[opens], window[closes] - 1), np.append(items[opens], items[closes])
    owners = np.repeat(np.arange(len(lengths)), counts)
    return tally(*cells, (len(owners), len(holders))), owners


def telling_terms(wholes: Sparse) -> Flags:
    return frequencies(wholes) <= max(EVERYWHERE, wholes.shape[0] / 2)


def most_telling(windows: Sparse, siblings: Indices, telling: Flags) -> Sparse:
    """Each window's weightiest terms, which bounds the cost of comparing two long books.

    `siblings` is the number of windows in each one's manuscript.
    """
    weights = windows.data * telling[windows.indices]
    return best_of_rows(with_values(windows, weights), MOST_TERMS // siblings)
