"""CS-VS, Tong's union of citation semantics and the vector space.

    harmonic  S   = 2·W1·Svs·W2·Ssm / (W1·Svs + W2·Ssm), or 0 where the divisor is 0
    additive  S   = W1·Svs + W2·Ssm
              Ssm = W3·St + W4·Scise + W5·2·Nco/(Nr1 + Nr2) + W6·Sk

Svs is the cosine of the term vectors; St and Sk are the Jaccard indexes of title terms and of
keywords; Nco and Nr count common and own references; Scise is in clusters.py. An affinity is S
divided by what S would be if all five were 1.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from affinitas.affinity.candidates import nearest_pairs
from affinitas.affinity.clusters import Clusters
from affinitas.affinity.matrices import divided, dot_products, ratio, sizes
from affinitas.affinity.neighbours import all_pairs
from affinitas.affinity.pairs import MOST_PAIRS, Affinities, Floats, Indices, Pairs, Sparse
from affinitas.affinity.segments import Segments
from affinitas.settings import Weights

# About how much of the cosine of its two vectors or sets each measure comes to.
OF_COSINE = 1, 0.7, 0.7, 1, 0.7
WINDOW_SHARE = 0.6  # of Svs, for the best pair of windows


def combined(measures: dict[str, Floats], weights: Weights) -> Floats:
    """S, before it is scaled."""
    vector, *semantic = (weight * measures[name] for name, weight in weights.of_parts.items())
    citation: Floats = np.sum(semantic, axis=0)
    if weights.combination == "additive":
        return vector + citation
    return ratio(2 * vector * citation, vector + citation)


@dataclass(frozen=True)
class Evidence:
    """One row for each document. Titles, keywords and references hold only ones."""

    ids: tuple[str, ...]
    vectors: Sparse  # of length 1, less the terms that can match nothing
    titles: Sparse
    clusters: Clusters
    references: Sparse
    keywords: Sparse
    windows: Segments | None = None  # the term vectors of parts of each document
    apart: float = 1.0  # a factor for the pairs without a reference in common


@dataclass(frozen=True)
class Comparison:
    """CS-VS among documents. Pairs are given as two parallel arrays of positions."""

    evidence: Evidence
    weights: Weights
    most_pairs: int = MOST_PAIRS

    @cached_property
    def affinities(self) -> Affinities:
        """Every non-zero pair if there are at most `most_pairs`, else each document's nearest."""
        sketch = self._sketch()
        if (pairs := all_pairs(sketch, self.most_pairs)) is None:
            nearest = nearest_pairs(sketch, self.scores)
            return Affinities.from_pairs(self.evidence.ids, nearest, complete=False)
        scored = Pairs(pairs.rows, pairs.columns, self.scores(pairs.rows, pairs.columns))
        return Affinities.from_pairs(self.evidence.ids, scored, complete=True)

    def measures(self, rows: Indices, columns: Indices) -> dict[str, Floats]:
        """Svs, St, Scise, co-citation and Sk, each from 0 to 1."""
        evidence = self.evidence

        def dice(sets: Sparse) -> Floats:
            both = sizes(sets)[rows] + sizes(sets)[columns]
            return ratio(2 * dot_products(sets, rows, columns), both)

        def jaccard(sets: Sparse) -> Floats:
            return (overlap := dice(sets)) / (2 - overlap)

        terms = self._wholes.best_products(rows, columns)
        if windows := evidence.windows:
            long = np.flatnonzero(windows.counts[rows] + windows.counts[columns] > 2)
            best = windows.best_products(rows[long], columns[long])
            terms[long] += WINDOW_SHARE * (best - terms[long])
        return {
            "terms": terms,
            "titles": jaccard(evidence.titles),
            "clusters": evidence.clusters.scise(rows, columns),
            "cocitation": dice(evidence.references),
            "keywords": jaccard(evidence.keywords),
        }

    def scores(self, rows: Indices, columns: Indices) -> Floats:
        """The exact affinities of any pairs, whether `affinities` keeps them or not."""
        return self._scaled(self.measures(rows, columns))

    def parts(self, rows: Indices, columns: Indices) -> dict[str, Floats]:
        """Each affinity, shared out among the measures in proportion to their weighted values."""
        measures = self.measures(rows, columns)
        weighted = {name: w * measures[name] for name, w in self.weights.of_parts.items()}
        scale = ratio(self._scaled(measures), np.sum(list(weighted.values()), axis=0))
        return {name: values * scale for name, values in weighted.items()}

    def table(self, rows: Indices, columns: Indices) -> Floats:
        """The affinities of each of `rows` with each of `columns`, dense."""
        scores = self.scores(np.repeat(rows, len(columns)), np.tile(columns, len(rows)))
        return scores.reshape(len(rows), len(columns))

    @cached_property
    def _wholes(self) -> Segments:
        count = len(self.evidence.ids)
        return Segments(self.evidence.vectors, np.arange(count), count)

    def _scaled(self, measures: dict[str, Floats]) -> Floats:
        highest = combined(dict.fromkeys(measures, np.ones(1)), self.weights)
        scaled = np.minimum(ratio(combined(measures, self.weights), highest), 1)
        return np.where(measures["cocitation"] > 0, scaled, self.evidence.apart * scaled)

    def _sketch(self) -> Sparse:
        """Vectors whose products are near the additive S, and 0 exactly where it is."""
        evidence = self.evidence
        sets = evidence.titles, evidence.clusters.terms, evidence.references, evidence.keywords
        sections = [evidence.vectors, *(divided(each, np.sqrt(sizes(each))) for each in sets)]
        shares = np.multiply(list(self.weights.of_parts.values()), OF_COSINE)
        sketch = csr_array(hstack(sections, format="csr"))
        weight = np.repeat(shares, [section.shape[1] for section in sections]) / sum(shares)
        sketch.data *= np.sqrt(weight)[sketch.indices]
        sketch.eliminate_zeros()
        return sketch
