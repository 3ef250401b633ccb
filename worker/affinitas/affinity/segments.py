"""Documents cut into segments, such as clusters or windows, which are compared two by two."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.matrices import blocks, present, sizes, tally, with_values
from affinitas.affinity.pairs import Floats, Indices, Sparse, entries_of


class Products(NamedTuple):
    """The non-zero ones among the segments of some pairs of documents, sorted by pair."""

    pairs: slice  # which of the pairs asked for
    pair: Indices  # counted from the slice's start
    one: Indices
    other: Indices
    values: Floats


class Segments:
    """`vectors` has a row for each segment, and `owners` its document, in rising order."""

    def __init__(self, vectors: Sparse, owners: Indices, documents: int) -> None:
        self.owners = owners
        self.counts = np.bincount(owners, minlength=documents)
        # A use is a term in one document. It leads to the segments that have it.
        segments, terms, values = entries_of(vectors)
        self.terms = present(tally(owners[segments], terms, (documents, vectors.shape[1])))
        self._uses = with_values(self.terms, np.arange(1.0, self.terms.nnz + 1))
        use = np.asarray(self._uses[owners[segments], terms], np.intp) - 1 if len(terms) else terms
        self._segments = csr_array((values, (use, segments)), (self.terms.nnz, len(owners)))

    def products(self, rows: Indices, others: Indices) -> Iterator[Products]:
        """Only segments with a term in common are ever multiplied."""
        costs = sizes(self.terms) + self.counts**2 // 8
        firsts = np.cumsum(self.counts) - self.counts
        for block in blocks(costs[rows] + costs[others]):
            left, right = self._uses[rows[block]], self._uses[others[block]]
            pair, _, left_use = entries_of(csr_array(left.multiply(present(right))))
            right_use = csr_array(right.multiply(present(left))).data

            # Each pair gets its own copy of its first document's segments.
            copies = self.counts[rows[block]]
            shift = np.cumsum(copies) - copies - firsts[rows[block]]
            match, segment, values = entries_of(self._segments[left_use.astype(np.intp) - 1])
            cells = segment + shift[pair[match]], match
            by_copy = csr_array((values, cells), (int(copies.sum()), len(pair)))
            found = entries_of(csr_array(by_copy @ self._segments[right_use.astype(np.intp) - 1]))
            pair = np.repeat(np.arange(len(copies)), copies)[found.rows]
            yield Products(block, pair, found.rows - shift[pair], found.columns, found.weights)

    def best_products(self, rows: Indices, others: Indices) -> Floats:
        best = np.zeros(len(rows))
        for found in self.products(rows, others):
            np.maximum.at(best[found.pairs], found.pair, found.values)
        return best
