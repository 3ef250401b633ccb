"""Transition Point term selection (Pinto, Jiménez-Salazar and Rosso).

A text with I1 terms that occur once has the transition point tp = (√(8·I1 + 1) − 1) / 2, and its
terms rank by 1 / (|tp − frequency| + 1). With every text cut to its i best terms, N(i) is the
number of clusters and df(i) the mean document frequency of the terms that i brings into the
vocabulary. The rule chooses the i with the highest

    dfN(i) = (N(i) − N(i−1)) · (df(i) − df(i−1)) / N(i)
"""

from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.matrices import (
    best_of_rows,
    frequencies,
    present,
    ratio,
    sizes,
    tally,
    with_values,
)
from affinitas.affinity.pairs import Floats, Sparse, strongest

type Selection = Literal["all", "auto"] | int

MOST_TERMS = 100  # the last i that the rule tries
SAMPLE = 1_000  # the rule reads at most this many texts, evenly spaced


class Step(NamedTuple):
    terms: int  # i
    clusters: int  # N(i)
    frequency: float  # df(i)
    dfn: float


def select_terms(counts: Sparse, selection: Selection) -> Sparse:
    """Texts × terms, with only each text's best terms left. Ties go to the lower column."""
    if selection == "auto":
        selection = chosen_number(dfn_curve(counts))
    if selection == "all":
        return counts
    if isinstance(selection, str) or selection < 1:
        raise ValueError("the terms must be all, auto or a number of at least 1")
    return csr_array(counts.multiply(present(best_of_rows(_closeness(counts), selection))))


def chosen_number(curve: list[Step]) -> Literal["all"] | int:
    """All terms if the texts are too short for the rule to say anything."""
    return max(curve, key=lambda step: step.dfn).terms if curve else "all"


def dfn_curve(counts: Sparse, sample: int = SAMPLE) -> list[Step]:
    """From i = 2 up to the median text's number of terms; past it most texts no longer change."""
    filled = np.flatnonzero(sizes(counts))
    if len(filled) < 2:
        return []
    texts = counts[filled[:: -(-len(filled) // sample)]]
    last = min(int(np.median(sizes(texts))), MOST_TERMS)
    (rows, columns, _), ranks = strongest(_closeness(texts), last)
    enters = np.full(texts.shape[1], last)
    np.minimum.at(enters, columns, ranks)
    frequency = ratio(
        np.bincount(enters, frequencies(texts), last), np.bincount(enters, None, last)
    )
    clusters = [
        count_clusters(tally(rows[ranks < i], columns[ranks < i], texts.shape))
        for i in range(1, last + 1)
    ]
    dfn = np.diff(clusters) * np.diff(frequency[:last]) / clusters[1:]
    return [
        Step(n + 1, clusters[n], frequency[n].item(), dfn[n - 1].item()) for n in range(1, last)
    ]


def count_clusters(sets: Sparse) -> int:
    """Nearest-neighbour clustering, which finds its own number of clusters.

    Each text joins its nearest by the Jaccard index, if that reaches the mean of all the non-zero
    indexes. With ties going to the earlier text, each cluster then has exactly one text that joins
    nobody, or one pair that join each other.
    """
    common = (sets @ sets.T).toarray()
    jaccard: Floats = ratio(common, sizes(sets) + sizes(sets)[:, None] - common)
    np.fill_diagonal(jaccard, 0)
    if not jaccard.any():
        return len(jaccard)
    texts, nearest = np.arange(len(jaccard)), jaccard.argmax(axis=1)
    joins = jaccard[texts, nearest] >= jaccard.sum() / np.count_nonzero(jaccard) - 1e-12
    return int((~joins).sum() + (joins & (nearest[nearest] == texts)).sum() // 2)


def _closeness(counts: Sparse) -> Sparse:
    once = sizes(with_values(counts, counts.data == 1))
    points = (np.sqrt(8 * once + 1) - 1) / 2
    return with_values(counts, 1 / (np.abs(np.repeat(points, sizes(counts)) - counts.data) + 1))
