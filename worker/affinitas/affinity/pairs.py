"""Affinities as a sparse symmetric matrix, and each node's strongest pairs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

type Floats = NDArray[np.float64]
type Flags = NDArray[np.bool_]
type Indices = NDArray[np.intp]
type Sparse = csr_array[np.float64, tuple[int, int]]

MOST_PAIRS = 250_000  # up to here a graph holds every non-zero pair
KEPT_PER_NODE = 15  # past it, each node keeps this many
DECIMALS = 9  # weights are rounded, so that equal affinities tie whatever the order of the sum


class Pairs(NamedTuple):
    """Parallel arrays, one entry a pair."""

    rows: Indices
    columns: Indices
    weights: Floats


@dataclass(frozen=True)
class Affinities:
    ids: tuple[str, ...]
    matrix: Sparse  # symmetric, sorted indices, no diagonal, no stored zero
    complete: bool  # False where it holds only each node's strongest pairs

    @classmethod
    def from_pairs(cls, ids: tuple[str, ...], pairs: Pairs, *, complete: bool) -> Affinities:
        """A pair may come in either direction or both, but once in each."""
        rows, columns, weights = pairs
        keep = rows != columns
        entries = np.round(weights[keep], DECIMALS), (rows[keep], columns[keep])
        directed = csr_array(entries, shape=(len(ids), len(ids)))
        matrix = csr_array(directed.maximum(directed.T))
        matrix.eliminate_zeros()
        matrix.sort_indices()
        return cls(ids, matrix, complete)

    def edges(self) -> Pairs:
        """Every pair once, the lower index first, in order."""
        rows, columns, weights = entries_of(self.matrix)
        upper = rows < columns
        return Pairs(rows[upper], columns[upper], weights[upper])


def entries_of(matrix: Sparse) -> Pairs:
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    return Pairs(rows, matrix.indices.astype(np.intp), matrix.data)


def strongest(matrix: Sparse, count: int | Indices) -> tuple[Pairs, Indices]:
    """Each row's `count` highest entries, best first, and their ranks from 0.

    Entries lie between 0 and 1. Ties go to the lower column.
    """
    rows, columns, weights = entries_of(matrix)
    scale, width = 10**DECIMALS, max(matrix.shape[1], 1)
    # Row, weight and column in one integer sort many times faster than lexsort does. The rows go
    # in batches that are small enough for that integer.
    row_unit = (scale + 1) * width
    batch = np.iinfo(np.int64).max // row_unit
    shortfall = scale - np.rint(np.clip(weights, 0, 1) * scale).astype(np.int64)
    keys = rows % batch * row_unit + shortfall * width + columns
    for keys_of_batch in np.split(keys, matrix.indptr[batch::batch]):
        keys_of_batch.sort()
    ranks = np.arange(len(rows)) - matrix.indptr[rows]
    best = ranks < (count[rows] if isinstance(count, np.ndarray) else count)
    shortfall, columns = np.divmod(keys[best] % row_unit, width)
    return Pairs(rows[best], columns, (scale - shortfall) / scale), ranks[best]
