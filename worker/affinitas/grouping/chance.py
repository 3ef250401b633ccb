"""What chance would do: every manuscript keeps its size and every text its frequency.

Manuscript i then holds text t with the odds x(i)·y(t) of the bipartite configuration model
(Saracco et al. 2015), fitted so that all sizes and frequencies come out as they are.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.pairs import Flags, Floats, Indices, Sparse
from affinitas.corpus import Corpus

ONE_ORDER = 0.7  # the sortedness at which the order is taken to be the catalogue's own


class Chance:
    """The corpus by numbers: a manuscript is a row, a text a column, and second copies are gone.

    So are texts that only a genre names, and the texts of manuscripts that are not `counted`.
    """

    def __init__(self, corpus: Corpus, counted: Flags | None = None) -> None:
        column = {text.id: n for n, text in enumerate(corpus.texts) if not text.generic}
        self.counted = np.ones(len(corpus.manuscripts), bool) if counted is None else counted
        self.contents: list[dict[int, int]] = []
        for manuscript, counts in zip(corpus.manuscripts, self.counted.tolist(), strict=True):
            held = [column[t] for t in dict.fromkeys(manuscript.texts) if counts and t in column]
            self.contents.append({text: place for place, text in enumerate(held)})
        self.sizes = np.array([len(texts) for texts in self.contents], dtype=np.intp)
        # One entry for each holding, in the order of the codices.
        self.rows = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.columns = np.array([text for texts in self.contents for text in texts], dtype=np.intp)
        self.frequencies = np.bincount(self.columns, minlength=len(corpus.texts))
        self.row_odds, self.column_odds = fit_log_odds(self.sizes, self.frequencies)
        counts = np.arange(max(len(self.rows), len(corpus.texts)) + 2)
        self.log_factorial: Floats = np.log(np.maximum(counts, 1)).cumsum()
        self._log_poisson = counts * np.log(np.maximum(counts, 1)) - self.log_factorial
        self.order_counts = self.sortedness() < ONE_ORDER
        self._manuscripts_from = _at_least(self.sizes)
        self._texts_from = _at_least(self.frequencies)

    def probabilities(self, rows: Indices, columns: Indices) -> Floats:
        """That each of these manuscripts holds each of these texts."""
        return chances(self.row_odds[rows], self.column_odds[columns])

    def manuscripts_with(self, texts: int | Indices) -> Indices:
        """How many manuscripts hold at least so many texts."""
        return np.asarray(self._manuscripts_from.take(texts, mode="clip"))

    def texts_with(self, witnesses: int | Indices) -> Indices:
        """How many texts have at least so many witnesses."""
        return np.asarray(self._texts_from.take(witnesses, mode="clip"))

    def log_choose(self, among: int | Indices, chosen: int | Indices) -> Floats:
        table = self.log_factorial
        whole, part, rest = table[among], table[chosen], table[among - chosen]
        return np.asarray(whole - part - rest)

    def depletion(self, total: Indices, taken: Indices, expected: Floats) -> Floats:
        """How much a fixed total lowers the log probability that a block takes so much of it.

        It is log P(all = total) - log P(the rest = total - taken), both counts being Poisson.
        """
        rest = total - taken
        outside = rest * np.log(np.maximum(total - expected, 1e-3)) - self.log_factorial[rest]
        return np.asarray(self._log_poisson[total] - outside - expected)

    def sortedness(self) -> float:
        """How often two texts, neighbours in one manuscript, keep that order far apart in another.

        Copying keeps distances too, so it gives little more than the half that chance gives. A
        catalogue that lists contents by number or alphabet gives 1. Each pair has one vote.
        """

        def pairs_at(distances: Sequence[int]) -> Sparse:
            firsts = [np.flatnonzero(self.rows[d:] == self.rows[:-d]) for d in distances]
            seconds = [first + d for first, d in zip(firsts, distances, strict=True)]
            pairs = self.columns[np.concatenate(firsts)], self.columns[np.concatenate(seconds)]
            return csr_array((np.ones(len(pairs[0])), pairs), shape=(len(self.frequencies),) * 2)

        near, far = pairs_at([1]), pairs_at(range(4, 13))
        same, opposite = near * far, near * far.T
        same, both = same + same.T, same + same.T + opposite + opposite.T
        return float(((same * both.power(-1)).sum() + 2) / (both.nnz + 4))


def strata(corpus: Corpus, main: Flags) -> list[tuple[Chance, Flags]]:
    """Each null model with the manuscripts that it tests. The main component has its own."""
    return [(Chance(corpus, main), main)] + ([] if main.all() else [(Chance(corpus), ~main)])


def chances(row_odds: Floats, column_odds: Floats) -> Floats:
    """Rows × columns, from their log odds."""
    return np.asarray(1 / (1 + np.exp(-row_odds[:, None] - column_odds)))


def half_of(texts: int) -> int:
    """A witness holds at least half of the texts."""
    return max(2, (texts + 1) // 2)


def most_of(witnesses: int) -> int:
    """A core text is in more than half of the witnesses, or two pairs of twins would merge."""
    return witnesses // 2 + 1


def _at_least(degrees: Indices) -> Indices:
    return np.append(np.bincount(degrees)[::-1].cumsum()[::-1], 0)


def fit_log_odds(sizes: Indices, frequencies: Indices) -> tuple[Floats, Floats]:
    """Newton steps for rows and columns in turn. Equal degrees share one unknown."""
    size, size_of, manuscripts = np.unique(sizes, return_inverse=True, return_counts=True)
    frequency, frequency_of, texts = np.unique(frequencies, return_inverse=True, return_counts=True)
    manuscripts, texts = manuscripts * (size > 0), texts * (frequency > 0)
    x = np.log((size + 1e-9) / max(int(sizes.sum()), 1))
    y = np.log(frequency + 1e-9)

    def step(own: Floats, other: Floats, degrees: Indices, counts: Indices) -> Floats:
        held = chances(own, other)
        slope = (held * (1 - held) * counts).sum(axis=1) + 1e-9
        return np.asarray(np.clip((degrees - (held * counts).sum(axis=1)) / slope, -1, 1))

    for _ in range(60):
        x += step(x, y, size, texts)
        y += (change := step(y, x, frequency, manuscripts))
        if np.abs(change[frequency > 0]).max(initial=0) < 1e-4:
            break
    return x[size_of], y[frequency_of]
