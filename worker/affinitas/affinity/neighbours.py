"""Exact cosines of sparse vectors: of all pairs while they are few, else each row's nearest."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.matrices import blocks, dot_products, frequencies
from affinitas.affinity.pairs import (
    KEPT_PER_NODE,
    MOST_PAIRS,
    Indices,
    Pairs,
    Sparse,
    entries_of,
    strongest,
)

COMMON = 600  # a column in more rows than this would fill the product by itself


def cosines(vectors: Sparse) -> tuple[Pairs, bool]:
    """The pairs among rows of length 1 or 0, and whether they are all the non-zero ones."""
    if (pairs := all_pairs(vectors, MOST_PAIRS)) is not None:
        return pairs, True
    return nearest(vectors, KEPT_PER_NODE, frequencies(vectors) > COMMON), False


def all_pairs(vectors: Sparse, most_pairs: int) -> Pairs | None:
    """Each non-zero product of two rows once, or None if there are too many."""
    commonest = int(frequencies(vectors).max(initial=0))
    if commonest * (commonest - 1) // 2 > most_pairs:
        return None
    found, count = [], 0
    for start, block in products(vectors, vectors):
        rows, columns, weights = entries_of(block)
        upper = rows + start < columns
        found.append(Pairs(rows[upper] + start, columns[upper], weights[upper]))
        if (count := count + len(found[-1].rows)) > most_pairs:
            return None
    return joined(found)


def nearest(vectors: Sparse, count: int, common: np.ndarray) -> Pairs:
    """Each row's `count` nearest, without listing the pairs that share only `common` columns.

    A row's nearest either share a rare column with it, or are among the nearest by the common
    columns alone. Rows that hold the same common columns have the same such list, because idf
    gives a column the same weight in each, so it is worked out once for them all.
    """
    wanted = count + 1  # a row finds itself too
    rare, usual = vectors[:, np.flatnonzero(~common)], vectors[:, np.flatnonzero(common)]
    by_common = _nearest_by_pattern(usual, wanted)
    found = []
    for start, block in products(rare, rare):
        if usual.nnz:
            rows, columns, _ = entries_of(block)
            both = np.flatnonzero(_filled(usual)[rows + start] & _filled(usual)[columns])
            block.data[both] += dot_products(usual, rows[both] + start, columns[both])
            block = csr_array(block.maximum(by_common[start : start + block.shape[0]]))
        block.data[entries_of(block).rows + start == block.indices] = 0
        rows, columns, weights = strongest(block, count)[0]
        found.append(Pairs(rows + start, columns, weights))
    return joined(found)


def _nearest_by_pattern(vectors: Sparse, count: int) -> Sparse:
    vectors.sort_indices()
    size = vectors.shape[0]
    first: dict[bytes, int] = {}
    example = [
        first.setdefault(vectors.indices[start:end].tobytes(), row)
        for row, (start, end) in enumerate(pairwise(vectors.indptr.tolist()))
    ]
    examples, pattern = np.unique(example, return_inverse=True)
    found = []
    for start, block in products(vectors[examples], vectors):
        rows, columns, weights = strongest(block, count)[0]
        found.append(Pairs(rows + start, columns, weights))
    rows, columns, _ = joined(found)
    lists = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(examples), size))[pattern]
    rows, columns, _ = entries_of(lists)
    lists.data = dot_products(vectors, rows, columns)
    return lists


def products(left: Sparse, right: Sparse) -> Iterator[tuple[int, Sparse]]:
    """left · rightᵀ in blocks of rows, each with its first row, so that memory stays bounded."""
    by_column = csr_array(right.T)
    costs = np.concatenate([[0], np.cumsum(np.diff(by_column.indptr)[left.indices])])
    for rows in blocks(np.diff(costs[left.indptr])):
        yield rows.start, csr_array(left[rows] @ by_column)


def _filled(vectors: Sparse) -> np.ndarray:
    return np.diff(vectors.indptr) > 0


def joined(parts: Iterable[Pairs]) -> Pairs:
    none: Indices = np.zeros(0, dtype=np.intp)
    columns = zip(Pairs(none, none, np.zeros(0)), *parts, strict=True)
    return Pairs(*map(np.concatenate, columns))
