"""Small operations on sparse matrices whose rows are documents."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from affinitas.affinity.pairs import Floats, Indices, Sparse, strongest

ENTRIES_PER_BLOCK = 250_000
SPARE_CELLS = 4  # a table of products may have this many cells for each that is wanted


def counts_of(rows: Sequence[Collection[str]]) -> Sparse:
    """How often each row has each term. The columns follow the sorted terms."""
    terms = [term for row in rows for term in row]
    column = {term: index for index, term in enumerate(sorted(set(terms)))}
    columns = np.fromiter(map(column.__getitem__, terms), np.int32, len(terms))
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    counts = csr_array((np.ones(len(terms)), columns, starts), shape=(len(rows), len(column)))
    counts.sum_duplicates()
    return counts


def tally(rows: Indices, columns: Indices, shape: tuple[int, int]) -> Sparse:
    """How often each cell is named."""
    cells = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(rows)), cells), shape=shape)


def with_values(matrix: Sparse, values: NDArray[Any]) -> Sparse:
    """Other values in the same cells, less those that are 0."""
    cells = matrix.indices.copy(), matrix.indptr.copy()
    changed = csr_array((values.astype(float), *cells), shape=matrix.shape)
    changed.eliminate_zeros()
    return changed


def present(matrix: Sparse) -> Sparse:
    return with_values(matrix, np.ones(matrix.nnz))


def sizes(matrix: Sparse) -> Indices:
    """The number of entries in each row."""
    return np.diff(matrix.indptr).astype(np.intp)


def columns_by_row(matrix: Sparse) -> Iterator[list[int]]:
    columns = matrix.indices.tolist()
    return (columns[start:end] for start, end in pairwise(matrix.indptr.tolist()))


def frequencies(matrix: Sparse) -> Indices:
    """The number of entries in each column."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def squared_lengths(matrix: Sparse) -> Floats:
    squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), shape=matrix.shape)
    return np.asarray(squares @ np.ones(matrix.shape[1]))


def divided(matrix: Sparse, divisors: Floats) -> Sparse:
    """Each row by its own divisor."""
    return with_values(matrix, matrix.data / np.repeat(divisors, sizes(matrix)))


def ratio(dividend: NDArray[Any], divisor: NDArray[Any]) -> Floats:
    """0 where the divisor is 0."""
    quotient = np.zeros(np.shape(dividend))
    np.divide(dividend, divisor, out=quotient, where=divisor != 0)
    return quotient


def blocks(costs: Indices) -> Iterator[slice]:
    """Consecutive stretches that each cost about ENTRIES_PER_BLOCK. There is at least one."""
    block = (np.cumsum(costs) - costs) // ENTRIES_PER_BLOCK
    cuts = np.flatnonzero(np.diff(block)) + 1
    return (slice(start, end) for start, end in pairwise([0, *cuts.tolist(), len(costs)]))


def best_of_rows(scores: Sparse, count: int | Indices) -> Sparse:
    """Only each row's `count` highest scores. They lie from 0 to 1; ties go to the lower column."""
    kept, counts = [], np.broadcast_to(count, scores.shape[0])
    for block in blocks(sizes(scores)):
        rows, columns, values = strongest(scores[block], counts[block])[0]
        cells = rows.astype(np.int32), columns.astype(np.int32)
        kept.append(csr_array((values, cells), shape=(block.stop - block.start, scores.shape[1])))
    return csr_array(vstack(kept, format="csr"))


def dot_products(matrix: Sparse, rows: Indices, others: Indices) -> Floats:
    """Of the given pairs of rows. Where they nearly fill a table, one product is much faster."""
    left, right = (np.bincount(each, minlength=matrix.shape[0]) > 0 for each in (rows, others))
    if left.sum() * right.sum() <= SPARE_CELLS * len(rows):
        table = (matrix[np.flatnonzero(left)] @ matrix[np.flatnonzero(right)].T).toarray()
        return np.asarray(table[np.cumsum(left)[rows] - 1, np.cumsum(right)[others] - 1])
    ones = np.ones(matrix.shape[1])
    return np.concatenate([common @ ones for common in overlaps(matrix, rows, others)])


def overlaps(matrix: Sparse, rows: Indices, others: Indices) -> Iterator[Sparse]:
    """For each pair of rows, the product of their entries, column by column; in blocks."""
    entries = sizes(matrix)
    for block in blocks(entries[rows] + entries[others]):
        these, those = rows[block], others[block]
        yield csr_array(matrix[these].multiply(matrix[those]))
