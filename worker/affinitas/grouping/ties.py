"""Pairs of manuscripts that are close enough for one family.

Closeness is the affinity over the geometric mean of the two manuscripts' affinities with
themselves, so that twins have 1 however short they are.

A pair's bar is a multiple of the background: the closeness of the fifteenth nearest, for these two
and for the median manuscript. But it is not much higher than the lead of the nearest over the
fifteenth. Within a large family that lead is small, so the family is not taken for background.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.manuscripts import ManuscriptComparison
from affinitas.affinity.matrices import dot_products, overlaps, ratio, sizes, tally, with_values
from affinitas.affinity.pairs import (
    KEPT_PER_NODE,
    Flags,
    Floats,
    Indices,
    Sparse,
    entries_of,
    strongest,
)
from affinitas.grouping.agreement import Units
from affinitas.grouping.discoveries import SAMPLE_SHARE

LEAST_CLOSENESS = 0.18
CONTRAST = 2.9  # in backgrounds
OF_LEAD = 1.4
WITHIN_REACH = 0.8  # of its bar; a pair that is less close is taken to stay below it in a sample


class Ties(NamedTuple):
    rows: Indices
    columns: Indices
    closeness: Floats
    bars: Floats
    evidence: Floats
    beyond_one: Floats  # the evidence without the item that tells most
    gains: Sparse  # ties × subjects: what each item in common adds to the evidence

    def only(self, chosen: Flags | Indices) -> Ties:
        at = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return Ties._make(column[at] for column in self)


class Tying:
    def __init__(self, comparison: ManuscriptComparison, units: Units) -> None:
        self.comparison, self.units = comparison, units
        matrix, everyone = comparison.affinities.matrix, np.arange(len(units.counts))
        self._own = np.sqrt(comparison.scores(everyone, everyone))
        rows, columns, weights = entries_of(matrix)
        counted = units.chance.counted[rows] & units.chance.counted[columns]
        closeness = with_values(matrix, self._closeness(rows, columns, weights) * counted)
        self._nearest, ranks = strongest(closeness, KEPT_PER_NODE)
        closest, self._background = (
            np.bincount(self._nearest.rows, self._nearest.weights * (ranks == rank), len(everyone))
            for rank in (0, KEPT_PER_NODE - 1)
        )
        self._lead = closest - self._background

    def nearest(self, tested: Flags) -> Ties:
        """The ties of these manuscripts to their nearest, each once."""
        rows, columns, closeness = self._nearest
        able = tested & (self.units.counts > 1)
        closeness = closeness * (able[rows] & able[columns])
        near = csr_array((closeness, (rows, columns)), shape=(len(able), len(able)))
        rows, columns, closeness = entries_of(csr_array(near.maximum(near.T)))
        once = rows < columns
        return self._ties(
            rows[once], columns[once], closeness[once], self.bars(rows[once], columns[once])
        )

    def between(self, rows: Indices, columns: Indices, admitted: Flags) -> Ties:
        """Those that are `admitted` have passed a bar elsewhere in the family."""
        bars = np.where(admitted, LEAST_CLOSENESS, self.bars(rows, columns))
        return self._ties(rows, columns, self.closeness(rows, columns), bars)

    def bars(self, rows: Indices, columns: Indices) -> Floats:
        local = np.sqrt(self._background[rows] * self._background[columns])
        background = (local + np.median(self._background[self.units.chance.counted])) / 2
        lead = np.maximum(self._lead[rows], self._lead[columns])
        contrast, highest = CONTRAST * background, OF_LEAD * lead
        bars: Floats = np.minimum(contrast, highest)
        return np.maximum(bars, LEAST_CLOSENESS)

    def closeness(self, rows: Indices, columns: Indices) -> Floats:
        return self._closeness(rows, columns, self.comparison.scores(rows, columns))

    def sampled(self, ties: Ties, samples: int) -> tuple[Floats, Floats]:
        """Ties × samples: closeness and evidence, with a seeded share of the subjects.

        The cosine of the terms is worked out anew, and the other measures move in step.
        """
        vectors, origins = self.comparison.evidence.vectors, self.comparison.origins
        subjects = np.union1d(origins, ties.gains.indices)
        kept = np.random.default_rng(0).random((len(subjects), samples), np.float32) < SAMPLE_SHARE
        weights = np.column_stack([np.ones(len(kept)), kept])
        cells = np.arange(len(origins)), np.searchsorted(subjects, origins)
        by_origin = tally(*cells, (len(origins), len(subjects)))

        def products(rows: Indices, columns: Indices) -> Floats:
            shared = overlaps(vectors, rows, columns)
            return np.vstack([np.asarray(each @ by_origin @ weights) for each in shared])

        tied = np.union1d(ties.rows, ties.columns)
        lengths = np.sqrt(products(tied, tied))
        one, other = (lengths[np.searchsorted(tied, end)] for end in (ties.rows, ties.columns))
        cosines = ratio(products(ties.rows, ties.columns), one * other)
        change = ratio(cosines[:, 1:], cosines[:, :1] * np.ones(samples))
        of_items = subjects < ties.gains.shape[1]  # and not of citations
        gains = ties.gains[:, subjects[of_items]] @ weights[of_items]
        rest = (ties.evidence - gains[:, 0])[:, None] * SAMPLE_SHARE
        return np.minimum(ties.closeness[:, None] * change, 1), gains[:, 1:] + rest

    def _closeness(self, rows: Indices, columns: Indices, affinities: Floats) -> Floats:
        return np.minimum(ratio(affinities, self._own[rows] * self._own[columns]), 1)

    def _ties(self, rows: Indices, columns: Indices, closeness: Floats, bars: Floats) -> Ties:
        near = closeness > WITHIN_REACH * bars
        near[near] = dot_products(self.units.texts, rows[near], columns[near]) > 0
        rows, columns, closeness = rows[near], columns[near], closeness[near]
        evidence, gains = self.units.agreements(rows, columns)
        most = _strongest_gain(gains)
        ties = Ties(rows, columns, closeness, bars[near], evidence, evidence - most, gains)
        # Like wording without a text in common is only the manner of one cataloguer, and one item
        # in common makes no more than two copies of a work.
        return ties.only((evidence > 0) & (sizes(gains) > 1))


def _strongest_gain(gains: Sparse) -> Floats:
    most = np.zeros(gains.shape[0])
    np.maximum.at(most, entries_of(gains).rows, gains.data)
    return most
