"""Scise, the likeness of two documents' labelled clusters of references.

    Scise   = ½ · (1/Nc1 + 1/Nc2) · Σ SL(i)      i: the clusters of the document that has fewer
    SL(i)   = max over the other's clusters j of 2·common(i, j) / (|label i| + |label j|) · mR(i, j)
    mR(i,j) = min(R(i), R(j)) / max(R(i), R(j))  R: a cluster's share of its document's references

With equal numbers of clusters it is the mean of both directions.
"""

import numpy as np

from affinitas.affinity.matrices import (
    best_of_rows,
    present,
    ratio,
    sizes,
)
from affinitas.affinity.pairs import Floats, Indices, Sparse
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

    def scise(self, rows: Indices, others: Indices) -> Floats:
        found = self.products(rows, others)
        return np.concatenate([self._scise(rows[p.pairs], others[p.pairs], p) for p in found])

    def _scise(self, rows: Indices, others: Indices, matches: Products) -> Floats:
        _, pair, one, other, common = matches
        shares = self.shares[one], self.shares[other]
        balance = np.minimum(*shares) / np.maximum(*shares)
        likeness = 2 * common / (self.lengths[one] + self.lengths[other]) * balance

        def sum_of_best(clusters: Indices) -> Floats:
            keys, key = np.unique(pair * len(self.owners) + clusters, return_inverse=True)
            best = np.zeros(len(keys))
            np.maximum.at(best, key, likeness)
            return np.bincount(keys // len(self.owners), best, len(rows)).astype(float)

        first, second = self.counts[rows], self.counts[others]
        forwards = (1 + np.sign(second - first)) / 2
        total = forwards * sum_of_best(one) + (1 - forwards) * sum_of_best(other)
        return ratio(total * (first + second), 2.0 * first * second)
