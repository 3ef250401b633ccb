"""Documents cut into segments, such as clusters or windows, which are compared two by two."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.matrices import ENTRIES_PER_BLOCK, blocks, sizes
from affinitas.affinity.pairs import Floats, Indices, Sparse, entries_of

DOCUMENTS_PER_BLOCK = 64  # that are laid out as a dense table


class Products(NamedTuple):
    """Of some pairs of documents: a row for each segment of the one, a column for the other's."""

    pairs: Indices  # which of the pairs asked for
    pair: Indices  # each row's place among those
    segments: Indices  # each row's own
    firsts: Indices  # for each pair, the segment of its first column
    table: Floats


class Segments:
    """`vectors` has a row for each segment, and `owners` its document, in rising order."""

    def __init__(self, vectors: Sparse, owners: Indices, documents: int) -> None:
        self.vectors, self.owners = vectors, owners
        self.counts = np.bincount(owners, minlength=documents)
        self._firsts = np.cumsum(self.counts) - self.counts
        self._entries = np.bincount(owners, sizes(vectors), documents).astype(np.intp)

    def products(self, rows: Indices, others: Indices) -> Iterator[Products]:
        """The longer of each pair is laid out once for all its partners, so a pair costs only one
        pass over the shorter. Pairs in which one has no term are left out."""
        counts, entries = self.counts, self._entries
        longer, shorter = np.where(entries[rows] < entries[others], [others, rows], [rows, others])
        order = np.lexsort((longer, counts[longer]))
        order = order[entries[shorter[order]] > 0]
        longer, shorter = longer[order], shorter[order]
        layout = np.maximum(
            entries[longer] * counts[longer] // 4, ENTRIES_PER_BLOCK // DOCUMENTS_PER_BLOCK
        )
        costs = entries[shorter] + counts[shorter] * counts[longer]
        costs += layout * (np.diff(longer, prepend=-1) != 0)
        for block in blocks(costs) if len(order) else ():
            pair, segments = self._segments_of(shorter[block])
            documents, places = np.unique(longer[block], return_inverse=True)
            table = self._table(segments, documents, places[pair])
            yield Products(order[block], pair, segments, self._firsts[longer[block]], table)

    def best_products(self, rows: Indices, others: Indices) -> Floats:
        best = np.zeros(len(rows))
        for found in self.products(rows, others):
            starts = np.flatnonzero(np.diff(found.pair, prepend=-1)) * found.table.shape[1]
            best[found.pairs] = np.maximum.reduceat(found.table.ravel(), starts)
        return best

    def _segments_of(self, documents: Indices) -> tuple[Indices, Indices]:
        """For each of their segments, its document's place in the list, and its own number."""
        counts = self.counts[documents]
        places = np.repeat(np.arange(len(documents)), counts)
        shifts = self._firsts[documents] - (np.cumsum(counts) - counts)
        return places, np.arange(len(places)) + shifts[places]

    def _table(self, segments: Indices, documents: Indices, partners: Indices) -> Floats:
        """Each of `segments` times all those of its partner, which is a place in `documents`."""
        place, own = self._segments_of(documents)
        row, terms, values = entries_of(self.vectors[own])
        # Their terms are numbered anew, and then each use of one by a document. 0 stands for none.
        numbers = np.arange(1, len(terms) + 1, dtype=np.int32)
        renumbered = np.zeros(self.vectors.shape[1], np.int32)
        renumbered[terms] = numbers
        cells = place[row] * (len(terms) + 1) + renumbered[terms]
        uses = np.zeros(len(documents) * (len(terms) + 1), np.int32)
        uses[cells] = numbers
        dense = np.zeros((len(terms) + 1, self.counts[documents].max()))
        dense[uses[cells], (own - self._firsts[documents][place])[row]] = values

        left = self.vectors[segments]
        cells = np.repeat(partners * (len(terms) + 1), sizes(left)) + renumbered.take(left.indices)
        by_use = csr_array((left.data, uses.take(cells), left.indptr), (len(segments), len(dense)))
        return np.asarray(by_use @ dense)
