"""How likely two forms are to name one text: a logistic model of title, author and incipit."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from affinitas.texts.folding import consonants
from affinitas.texts.overlap import Indices, Phrases, Values, likeness, numbered, row_products
from affinitas.texts.phrases import Person, Title

type Flags = NDArray[np.bool_]
type Observations = dict[str, NDArray[Any]]  # a value for each pair

# Log odds for each piece of evidence, as `python -m tests.benchmarks.identification --fit` finds.
WEIGHTS = frozendict(
    {
        "titles": 0.9,
        "no titles": -1.9,
        "words replaced": -5.1,
        "words added": -3.5,
        "words replaced, one author": 1.0,
        "words added, one author": 0.6,
        "rare words": 0.3,
        "rare words, not one author": 1.0,
        "same beginning": 0.3,
        "shortened": -1.4,
        "shortened, one author": 0.6,
        "one author": 1.8,
        "like authors": 4.9,
        "not one author": -2.4,
        "one anonymous": -1.1,
        "contested title": -1.2,
        "genre, not one author": -1.6,
        "one numbered": -0.4,
        "one derived": -1.2,
        "same incipit": 2.6,
        "two incipits": 0.0,
        "two incipits, one author": -0.3,
    }
)


class Form(Struct, frozen=True, gc=False, array_like=True):
    """All that is compared of an item. Items of one form are always one text."""

    title: Title
    author: Person
    incipit: str


@dataclass(frozen=True)
class Verdicts:
    likelihood: Values
    authors: NDArray[np.int8]  # 1 if they agree, -1 if they are two people, else 0


class _Field:
    """The phrases that each form has for one thing, such as its title in two scripts."""

    def __init__(self, of_forms: Sequence[Sequence[str]]) -> None:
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
        self.length = np.array(list(map(len, self.skeletons)))

    def crossed(self, these: Indices, those: Indices) -> tuple[Indices, Indices, Indices]:
        """Every phrase of one form with every one of the other: the pair, and their entries."""
        sizes = self.counts[these] * self.counts[those]
        pair = np.repeat(np.arange(len(these)), sizes)
        within = np.arange(len(pair)) - (np.cumsum(sizes) - sizes)[pair]
        own, other = np.divmod(within, self.counts[those][pair])
        return pair, self.starts[these][pair] + own, self.starts[those][pair] + other

    def covers(self, own: Indices, other: Indices) -> tuple[Values, Values]:
        """The share of each of two phrases that the other one has."""
        codes, back = np.unique(own * len(self.distinct) + other, return_inverse=True)
        a, b = np.divmod(codes, len(self.distinct))
        weight = self.phrases.weight
        of_a, of_b = self.phrases.shared(a, b) / weight[a], np.zeros(len(a))
        some = np.flatnonzero(of_a)
        of_b[some] = self.phrases.shared(b[some], a[some]) / weight[b[some]]
        # Between scripts, only the consonants can be compared.
        across = (self.latin[a] != self.latin[b]) & (np.minimum(self.length[a], self.length[b]) > 4)
        alike = likeness(self.skeletons, a[across], b[across])
        of_a[across] = of_b[across] = np.where(alike > 0.85, 0.97 * alike, 0)
        return of_a[back], of_b[back]


class Comparison:
    def __init__(self, forms: Sequence[Form]) -> None:
        titles = [form.title for form in forms]
        self.titles = _Field([title.phrases + title.shortened for title in titles])
        whole = np.array([len(title.phrases) for title in titles], dtype=np.intp)
        entries = np.arange(len(self.titles.form))
        self.shortened = entries >= (self.titles.starts + whole)[self.titles.form]
        self.numbers = numbered([title.numbers for title in titles])
        self.derived = numbered([title.derived for title in titles])
        self.remade = numbered([_remade(title.derived) for title in titles])
        self.genre = np.array([title.genre for title in titles], dtype=bool)

        number = {person: n for n, person in enumerate(dict.fromkeys(f.author for f in forms))}
        persons = list(number)
        self.person = np.array([number[form.author] for form in forms], dtype=np.intp)
        self.names = _Field([person.phrases for person in persons])
        self.named = self.names.counts[self.person] > 0
        self.regnal = numbered([person.numbers for person in persons])
        self.pseudo = np.array([person.pseudo for person in persons], dtype=bool)
        self.years = _incidence([[str(year) for year in person.years] for person in persons])
        self.name_in_title = self._names_among_title_words(persons)

        self.incipits = Phrases([_word_pairs(form.incipit) for form in forms], variants=False)
        self.openings = np.array([form.incipit.replace(" ", "") for form in forms], dtype=object)
        self.opening_length = np.array(list(map(len, self.openings)), dtype=np.intp)
        self.contested = np.zeros(len(forms))

    def learn(self, these: Indices, those: Indices, witnesses: Values) -> Verdicts:
        """Notes how far other authors lay claim to each title, and gives the verdicts."""
        found = self._observe(these, those)
        same_title = (found["lesser"] > 0.85) & ~found["barred"]

        def claims(chosen: Flags) -> Values:
            a, b, size = these[same_title & chosen], those[same_title & chosen], len(witnesses)
            return np.bincount(a, witnesses[b], size) + np.bincount(b, witnesses[a], size)

        rivals = claims(found["two authors"])
        self.contested = rivals / (rivals + claims(found["one author"]) + witnesses)
        return self._judge(found, these, those)

    def verdicts(self, these: Indices, those: Indices) -> Verdicts:
        return self._judge(self._observe(these, those), these, those)

    def evidence(self, found: Observations, these: Indices, those: Indices) -> dict[str, Values]:
        titled = found["titled"]
        one = found["one author"]
        both = self.named[these] & self.named[those]
        neither = ~self.named[these] & ~self.named[those]
        half = ~both & ~neither & ~one
        genre = self.genre[these] | self.genre[those]
        contested = np.maximum(self.contested[these], self.contested[those])
        replaced, added = (
            titled * (1 - found["greater"]),
            titled * (found["greater"] - found["lesser"]),
        )
        rarity = np.log(np.clip(found["shared"], 0.3, 3))
        return {
            "titles": titled,
            "no titles": ~titled,
            "words replaced": np.sqrt(replaced),
            "words added": added,
            "words replaced, one author": np.sqrt(replaced) * one,
            "words added, one author": added * one,
            "rare words": rarity * titled,
            "rare words, not one author": rarity * titled * ~one * ~neither,
            "same beginning": found["begin alike"],
            "shortened": found["shortened"],
            "shortened, one author": found["shortened"] * one,
            "one author": one,
            "like authors": both * ~one * found["names"],
            "not one author": both & ~one,
            "one anonymous": half,
            "contested title": contested * ~one,
            "genre, not one author": genre & ~one & ~neither,
            "one numbered": (self.numbers[these] > 0) != (self.numbers[those] > 0),
            "one derived": self.derived[these] != self.derived[those],
            "same incipit": found["same incipit"],
            "two incipits": found["two incipits"],
            "two incipits, one author": found["two incipits"] * one,
        }

    def _judge(self, found: Observations, these: Indices, those: Indices) -> Verdicts:
        evidence = self.evidence(found, these, those)
        odds = sum(WEIGHTS.get(name, 0) * values for name, values in evidence.items())
        likelihood = np.where(found["barred"] | found["apart"], 0, expit(odds)).round(4)
        return Verdicts(likelihood, found["one author"].astype(np.int8) - found["two authors"])

    def _observe(self, these: Indices, those: Indices) -> Observations:
        found = self._titles(these, those) | self._incipits(these, those)
        hopeful = (found["greater"] > 0.4) | (found["same incipit"] > 0)
        names, two = np.zeros(len(these)), np.zeros(len(these), bool)
        names[hopeful], two[hopeful] = self._authors(these[hopeful], those[hopeful])
        both = self.named[these] & self.named[those]
        one = (names > 0.7) | (found["names author"] & ~both)
        a, b = self.numbers[these], self.numbers[those]
        genre = self.genre[these] | self.genre[those]
        barred = ~hopeful | ((a != b) & (((a > 0) & (b > 0)) | genre))
        barred |= self.remade[these] != self.remade[those]
        barred |= (self.derived[these] != self.derived[those]) & ~(one & found["begin alike"])
        pseudo = self.pseudo[self.person[these]] != self.pseudo[self.person[those]]
        unproven = found["same incipit"] < 0.5
        apart = genre & unproven & ((both & (~one | pseudo)) | (found["two incipits"] & ~one))
        return found | {
            "names": names,
            "one author": one,
            "two authors": two & ~one,
            "barred": barred,
            "apart": apart,
        }

    def _titles(self, these: Indices, those: Indices) -> Observations:
        field, phrases = self.titles, self.titles.phrases
        pair, own, other = field.crossed(these, those)
        cuts = self.shortened[own].astype(int) + self.shortened[other]
        a, b = field.phrase[own], field.phrase[other]
        of_a, of_b = field.covers(a, b)
        kept = (of_a > 0) & (cuts < 2)
        pair, a, b, of_a, of_b, cuts = (each[kept] for each in (pair, a, b, of_a, of_b, cuts))
        shared = np.minimum(of_a * phrases.weight[a], of_b * phrases.weight[b])

        def with_name(cover: Values, phrase: Indices, person: Indices) -> Values:
            """Dīvān-i Ḥāfiẓ adds nothing to Dīvān, by Ḥāfiẓ."""
            name = row_products(phrases.weighted, self.name_in_title, phrase, person)
            share = name / phrases.weight[phrase]
            return np.where(
                np.abs(1 - cover - share) < 0.1, np.maximum(cover, 0.99 * (share > 0)), cover
            )

        full_a = with_name(of_a, a, self.person[those[pair]])
        full_b = with_name(of_b, b, self.person[these[pair]])
        lesser, greater = np.minimum(full_a, full_b), np.maximum(full_a, full_b)
        columns = {
            "lesser": np.minimum(lesser, 1),
            "greater": np.minimum(greater, 1),
            "shared": shared,
            "shortened": cuts > 0,
            "begin alike": phrases.begin_alike(a, b) | (lesser > 0.85),
            "names author": (full_a > of_a + 0.1) | (full_b > of_b + 0.1),
        }
        best = _best(pair, lesser + 2 * greater - 0.15 * cuts + 0.01 * shared)
        found = {"titled": (field.counts[these] > 0) & (field.counts[those] > 0)}
        for name, values in columns.items():
            found[name] = np.zeros(len(these), values.dtype)
            found[name][pair[best]] = values[best]
        return found

    def _authors(self, these: Indices, those: Indices) -> tuple[Values, Flags]:
        """How far one name lies within the other, and whether they are surely two people."""
        field, size = self.names, len(self.pseudo)
        codes, back = np.unique(self.person[these] * size + self.person[those], return_inverse=True)
        a, b = np.divmod(codes, size)
        pair, own, other = field.crossed(a, b)
        own, other = field.phrase[own], field.phrase[other]
        names, comparable = np.zeros(len(a)), np.zeros(len(a), bool)
        np.maximum.at(names, pair, np.maximum(*field.covers(own, other)))
        comparable[pair[field.latin[own] == field.latin[other]]] = True
        names += 0.35 * np.minimum(row_products(self.years, self.years, a, b), 2)
        names[(self.regnal[a] != self.regnal[b]) & (self.regnal[a] * self.regnal[b] > 0)] = 0
        return np.minimum(names, 1)[back], (comparable & (names < 0.3))[back]

    def _incipits(self, these: Indices, those: Indices) -> Observations:
        shortest = np.minimum(self.opening_length[these], self.opening_length[those])
        both = np.flatnonzero(shortest)
        a, b = these[both], those[both]
        shared = self.incipits.shared(a, b)
        cover = shared / np.minimum(self.incipits.weight[a], self.incipits.weight[b])
        total = self.opening_length[a] + self.opening_length[b]
        letters = likeness(self.openings, a, b)
        same, two = np.zeros(len(these)), np.zeros(len(these), bool)
        # A formula that opens many texts weighs little, and so proves little.
        agreement = np.maximum(np.clip(2 * cover - 0.5, 0, 1), letters > 0.85)
        same[both] = agreement * np.minimum(shared / 2.5, 1)
        two[both] = (cover < 0.25) & (letters * total / 2 < 0.8 * shortest[both])
        two[both] |= shared == 0
        two[both] &= letters < 0.75
        return {"same incipit": same, "two incipits": two}

    def _names_among_title_words(self, persons: Sequence[Person]) -> csr_array:
        phrases = self.titles.phrases
        number = {word: place for place, word in enumerate(phrases.words)}
        entries = [
            (row, number[word])
            for row, person in enumerate(persons)
            for word in {word for phrase in person.phrases for word in phrase.split()}
            if word in number
        ]
        rows, columns = np.array(entries, dtype=np.int32).reshape(-1, 2).T
        ones = np.ones(len(rows), np.float32)
        held = csr_array((ones, (rows, columns)), shape=(len(persons), len(number))) @ phrases.alike
        held.data[:] = 1
        held.sort_indices()
        return csr_array(held)


def _remade(derived: str) -> str:
    """A commentary's full title may say what it is and its short one not. The others always do."""
    return " ".join(kind for kind in derived.split() if kind not in ("commentary", "gloss"))


def _word_pairs(incipit: str) -> str:
    return " ".join(map("+".join, pairwise(incipit.split()))) or incipit


def _incidence(values: Sequence[Sequence[str]]) -> csr_array:
    return Phrases([" ".join(each) for each in values], variants=False).holds


def _best(groups: Indices, values: Values) -> Indices:
    """For each group the place of its highest value."""
    order = np.lexsort((-values, groups))
    return order[np.diff(groups[order], prepend=-1) != 0]
