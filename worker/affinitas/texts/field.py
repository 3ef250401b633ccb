"""One thing that is compared of every form: its title, or its author's name."""

from collections.abc import Sequence

import numpy as np

from affinitas.texts.folding import consonants
from affinitas.texts.overlap import Indices, Phrases, Values, likeness, numbered


class Field:
    """The phrases that each form has for one thing, such as its title in two scripts."""

    def __init__(self, of_forms: Sequence[Sequence[str]], fewest_consonants: int) -> None:
        every = [phrase for phrases in of_forms for phrase in phrases]
        self.distinct = sorted({"", *every})
        self.phrase = numbered(every)
        self.counts = np.array(list(map(len, of_forms)), dtype=np.intp)
        self.starts = np.cumsum(self.counts) - self.counts
        self.form = np.repeat(np.arange(len(of_forms)), self.counts)
        self.phrases = Phrases(self.distinct)
        self.latin = np.array([phrase.isascii() for phrase in self.distinct])
        self.skeletons = np.array(
            ["".join(map(consonants, phrase.split())) for phrase in self.distinct], dtype=object
        )
        self.telling = np.array([len(each) >= fewest_consonants for each in self.skeletons])

    def crossed(self, these: Indices, those: Indices) -> tuple[Indices, Indices, Indices]:
        """Every phrase of one form with every one of the other: the pair, and their entries."""
        sizes = self.counts[these] * self.counts[those]
        pair = np.repeat(np.arange(len(these)), sizes)
        within = np.arange(len(pair)) - (np.cumsum(sizes) - sizes)[pair]
        own, other = np.divmod(within, self.counts[those][pair])
        own, other = self.starts[these][pair] + own, self.starts[those][pair] + other
        # Consonants alone prove less than whole words, so they serve only where nothing else does.
        alike = self.latin[self.phrase[own]] == self.latin[self.phrase[other]]
        kept = alike | (np.bincount(pair, alike)[pair] == 0)
        return pair[kept], own[kept], other[kept]

    def covers(self, own: Indices, other: Indices) -> tuple[Values, Values]:
        """The share of each of two phrases that the other one has."""
        codes, back = np.unique(own * len(self.distinct) + other, return_inverse=True)
        a, b = np.divmod(codes, len(self.distinct))
        weight = self.phrases.weight
        of_a, of_b = self.phrases.shared(a, b) / weight[a], np.zeros(len(a))
        some = np.flatnonzero(of_a)
        of_b[some] = self.phrases.shared(b[some], a[some]) / weight[b[some]]
        # Between scripts, only the consonants can be compared.
        across = (self.latin[a] != self.latin[b]) & self.telling[a] & self.telling[b]
        alike = likeness(self.skeletons, a[across], b[across])
        of_a[across] = of_b[across] = np.where(alike > 0.85, 0.97 * alike, 0)
        return of_a[back], of_b[back]
