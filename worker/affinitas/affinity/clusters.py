"""Scise, the likeness of two documents' labelled clusters of references.

    Scise   = ½ · (1/Nc1 + 1/Nc2) · Σ SL(i)      i: the clusters of the document that has fewer
    SL(i)   = max over the other's clusters j of 2·common(i, j) / (|label i| + |label j|) · mR(i, j)
    mR(i,j) = min(R(i), R(j)) / max(R(i), R(j))  R: a cluster's share of its document's references

With equal numbers of clusters it is the mean of both directions.
"""

import numpy as np

from affinitas.affinity.matrices import best_of_rows, present, ratio, sizes, tally
from affinitas.affinity.pairs import Floats, Indices, Sparse, entries_of
from affinitas.affinity.segments import Products, Segments
from affinitas.affinity.terms import weighted


def labels_of(contexts: Sparse, rarity: Floats, length: int) -> Sparse:
    """The most telling terms of each row of counts: highest in (1 + log count) · rarity."""
    scores = weighted(contexts, rarity)
    scores.data /= 1 + scores.data
    return present(best_of_rows(scores, length))


class Clusters(Segments):
    """All documents' clusters: each has a row in `labels`, an owner and a number of references."""

    def __init__(
        self, labels: Sparse, owners: Indices, references: Indices, documents: int
    ) -> None:
        super().__init__(labels, owners, documents)
        self.shares = references / np.bincount(owners, references)[owners]
        self.lengths = sizes(labels)
        clusters, terms, _ = entries_of(labels)
        self.terms = present(tally(owners[clusters], terms, (documents, labels.shape[1])))

    def scise(self, rows: Indices, others: Indices) -> Floats:
        totals = np.zeros(len(rows))
        for found in self.products(rows, others):
            totals[found.pairs] = self._sums_of_best(found)
        first, second = self.counts[rows], self.counts[others]
        return ratio(totals * (first + second), 2.0 * first * second)

    def _sums_of_best(self, found: Products) -> Floats:
        """Σ SL(i) of each pair."""
        row, column = np.nonzero(found.table)
        pair, one = found.pair[row], found.segments[row]
        other = found.firsts[pair] + column
        shares = self.shares[one], self.shares[other]
        balance = np.minimum(*shares) / np.maximum(*shares)
        common = found.table[row, column]
        likeness = 2 * common / (self.lengths[one] + self.lengths[other]) * balance

        of_rows = np.zeros(len(found.pair))
        of_columns = np.zeros((len(found.pairs), found.table.shape[1]))
        np.maximum.at(of_rows, row, likeness)
        np.maximum.at(of_columns, (pair, column), likeness)
        more = self.counts[self.owners[found.firsts]] - np.bincount(found.pair)
        forwards = (1 + np.sign(more)) / 2
        sums = np.bincount(found.pair, of_rows), of_columns.cumsum(axis=1)[:, -1]
        return np.asarray(forwards * sums[0] + (1 - forwards) * sums[1])
