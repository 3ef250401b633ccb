"""How much two phrases have in common: soft tf-idf (Cohen, Ravikumar and Fienberg, 2003).

A word weighs by its rarity in the catalogue, and counts in part where the other phrase has another
spelling, an inflection or an abbreviation of it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein, Prefix
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from affinitas.texts.folding import consonants

type Indices = NDArray[np.intp]
type Values = NDArray[np.float64]

# A small catalogue says little of how rare a word is, so it counts as part of one this large.
LEAST_PHRASES = 2000
NEIGHBOURS = 6  # in each order of the vocabulary, that a word is compared with
EXPANSIONS = 12  # the commonest words that an abbreviation may stand for
BATCH = 100_000


class Phrases:
    def __init__(
        self, phrases: Sequence[str], *, variants: bool = True, steepness: int = 1
    ) -> None:
        split = [phrase.split() for phrase in phrases]
        if variants:
            known = {word for words in split for word in words}
            split = [_with_compounds(words, known) for words in split]
        self.words = sorted({word for words in split for word in words})
        number = {word: place for place, word in enumerate(self.words)}
        columns = np.array([number[word] for words in split for word in words], dtype=np.int32)
        starts = np.cumsum([0, *map(len, split)], dtype=np.int32)
        self.first = np.concatenate([columns, [0]])[starts[:-1]]
        shape = len(split), len(self.words)
        self.holds = csr_array((np.ones(len(columns), np.float32), columns, starts), shape=shape)
        self.holds.sum_duplicates()
        self.holds.data[:] = 1
        counts = np.bincount(self.holds.indices, minlength=shape[1])
        self.alike = _alike(self.words, counts, variants)
        self.nearly_holds = self.holds @ self.alike
        self.nearly_holds.sort_indices()
        np.minimum(self.nearly_holds.data, 1, out=self.nearly_holds.data)
        frequency = np.bincount(self.nearly_holds.indices, self.nearly_holds.data, shape[1])
        total = shape[0] + LEAST_PHRASES
        self.rarity = (np.log(total / frequency) / np.log(total)) ** steepness
        self.weighted = self.holds.copy()
        self.weighted.data = self.rarity[self.holds.indices].astype(np.float32)
        self.weight: Values = self.weighted.sum(axis=1).astype(float)

    def shared(self, these: Indices, those: Indices) -> Values:
        """The weight of the words of each of these that the other phrase has too."""
        return row_products(self.weighted, self.nearly_holds, these, those)

    def begin_alike(self, these: Indices, those: Indices) -> NDArray[np.bool_]:
        if not len(these) or not self.words:
            return np.zeros(len(these), bool)
        return np.asarray(self.alike[self.first[these], self.first[those]] > 0)

    def rarest(self, count: int) -> tuple[Indices, Indices]:
        """Each phrase with its rarest words, as the numbers of their first consonants."""
        rows = np.repeat(np.arange(self.holds.shape[0]), np.diff(self.holds.indptr))
        order = np.lexsort((-self.weighted.data, rows))
        chosen = order[np.arange(len(rows)) - self.holds.indptr[rows] < count]
        stems = numbered([consonants(word)[:4] or word for word in self.words])
        return rows[chosen], stems[self.holds.indices[chosen]]


def row_products(a: csr_array, b: csr_array, these: Indices, those: Indices) -> Values:
    products = np.zeros(len(these))
    for start in range(0, len(these), BATCH):
        batch = slice(start, start + BATCH)
        left, right = these[batch], those[batch]
        products[batch] = a[left].multiply(b[right]).sum(axis=1)
    return products


def distinct_pairs(these: Indices, those: Indices) -> tuple[Indices, Indices, Indices]:
    """In order, each once and with its lower number first; and where each given pair went."""
    size = max(these.max(initial=0), those.max(initial=0)) + 1
    codes = np.minimum(these, those) * size + np.maximum(these, those)
    codes, places = np.unique(codes, return_inverse=True)
    return codes // size, codes % size, places


def numbered(values: Sequence[str]) -> Indices:
    """Each value's place in alphabetical order, in which the empty string is always 0."""
    number = {value: place for place, value in enumerate(sorted({"", *values}))}
    return np.array([number[value] for value in values], dtype=np.intp)


def likeness(strings: NDArray[np.object_], these: Indices, those: Indices) -> Values:
    """The share of their letters that two strings have in common, in order."""
    pairs = strings[these].tolist(), strings[those].tolist()
    return np.asarray(cpdist(*pairs, scorer=Indel.normalized_similarity), dtype=float)


def _with_compounds(words: list[str], known: set[str]) -> list[str]:
    """Two words as one, if the catalogue also writes them so: Shāh-nāmah, Njáls saga."""
    for place, (first, second) in enumerate(pairwise(words)):
        joined = first + second.removeprefix(first[-1])
        if joined in known and len(joined) > 5 and min(len(first), len(second)) > 1:
            return [*words[:place], joined, *_with_compounds(words[place + 2 :], known)]
    return words


def _alike(words: list[str], counts: Indices, variants: bool) -> csr_array:
    """For two words, from 0 to 1, how far one may stand for the other."""
    every = np.arange(len(words))
    found = [(every, every, np.full(len(words), 0.5))]
    if variants and words:
        found += [_spellings(words), _abbreviations(words, counts)]
    these, those, values = map(np.concatenate, zip(*found, strict=True))
    half = csr_array((values.astype(np.float32), (these, those)), shape=(len(words),) * 2)
    return csr_array(half + half.T)


def _spellings(words: list[str]) -> tuple[Indices, Indices, Values]:
    skeleton = numbered([consonants(word) for word in words])
    backwards = numbered([word[::-1] for word in words])
    orders = np.arange(len(words)), np.argsort(skeleton, kind="stable"), np.argsort(backwards)
    steps = range(1, NEIGHBOURS + 1)
    these, those, _ = distinct_pairs(
        np.concatenate([order[:-step] for order in orders for step in steps]),
        np.concatenate([order[step:] for order in orders for step in steps]),
    )
    spelt = np.array(words, dtype=object)
    full = np.array([word[-1] not in "._" for word in words])
    lengths = np.array(list(map(len, words)))
    near = full[these] & full[those] & (np.abs(lengths[these] - lengths[those]) <= 4)
    these, those = these[near], those[near]
    pairs = spelt[these].tolist(), spelt[those].tolist()
    edits = cpdist(*pairs, scorer=Levenshtein.distance).astype(int)
    stem = cpdist(*pairs, scorer=Prefix.similarity).astype(int)
    longer = np.maximum(lengths[these], lengths[those])
    shorter = np.minimum(lengths[these], lengths[those])
    vowels = (skeleton[these] == skeleton[those]) & (shorter >= 4) & (edits <= 1 + (shorter > 5))
    ending = (stem >= 5) & (longer - stem <= 3 + (stem > 6))
    slip = ((edits == 1) & (longer >= 6)) | ((edits == 2) & (shorter >= 9))
    short_stem = (stem >= 4) & (longer - stem <= 2)
    values = np.select([vowels, ending, slip, short_stem], [0.95, 0.9, 0.85, 0.8])
    return these[values > 0], those[values > 0], values[values > 0]


def _abbreviations(words: list[str], counts: Indices) -> tuple[Indices, Indices, Values]:
    found = []
    for place, word in enumerate(words):
        if word[-1] == ".":
            start = bisect_left(words, word[:-1])
            end = bisect_left(words, word[:-1] + "\U0010ffff") if len(word) > 2 else place
            commonest = start + np.argsort(-counts[start:end], kind="stable")[:EXPANSIONS]
            found += [
                (place, other, 1 if words[other] == word[:-1] else 0.9)
                for other in {start, *commonest.tolist()} - {place}
            ]
    table = np.array(found).reshape(-1, 3)
    return table[:, 0].astype(np.intp), table[:, 1].astype(np.intp), table[:, 2]
