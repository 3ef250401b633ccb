"""How likely two forms are to name one text: a logistic model of title, author and incipit."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from affinitas.texts.field import Field
from affinitas.texts.overlap import Indices, Phrases, Values, likeness, numbered, row_products
from affinitas.texts.phrases import Person, Title

type Flags = NDArray[np.bool_]
type Observations = dict[str, NDArray[Any]]  # a value for each pair

# Log odds for each piece of evidence, chosen on the benchmark's development half.
WEIGHTS = frozendict(
    {
        "titles": 0.6,
        "same title": 0.4,
        "words changed": -3.0,
        "words added": -3.7,
        "words added, one author": 1.7,
        "rare words": 0.4,
        "rare words, not one author": 1.3,
        "shortened": -1.5,
        "both shortened": -3.0,
        "anonymous genre": -1.1,
        "one author": 1.4,
        "like authors": 6.2,
        "same chief name": 0.3,
        "not one author": -2.5,
        "one anonymous": -1.4,
        "contested title": -2.7,
        "genre, one anonymous": -1.8,
        "one numbered": -0.8,
        "same incipit": 2.6,
        "one pseudonymous": -1.2,
    }
)

WORD = 0.4  # the least weight of a word that tells two titles or names apart
SAME_TEXT = 0.7  # the least likelihood of two forms that share a long incipit
LIFETIME = 80
DOUBT = 0.4  # the likelihood of two forms that only an editor should join


class Form(Struct, frozen=True, gc=False, array_like=True):
    """All that is compared of an item. Items of one form are always one text."""

    title: Title
    author: Person
    incipit: str


class Comparison:
    def __init__(self, forms: Sequence[Form]) -> None:
        titles = [form.title for form in forms]
        self.titles = Field([title.phrases + title.shortened for title in titles], 5)
        whole = np.array([len(title.phrases) for title in titles], dtype=np.intp)
        entries = np.arange(len(self.titles.form))
        self.shortened = entries >= (self.titles.starts + whole)[self.titles.form]
        self.numbers = numbered([title.numbers for title in titles])
        self.derived = numbered([title.derived for title in titles])
        self.piece = np.array([title.piece for title in titles], dtype=bool)
        self.descriptive = np.array([title.descriptive for title in titles], dtype=bool)
        self.genre = np.array([title.genre for title in titles], dtype=bool)

        number = {person: n for n, person in enumerate(dict.fromkeys(f.author for f in forms))}
        persons = list(number)
        self.person = np.array([number[form.author] for form in forms], dtype=np.intp)
        self.names = Field([person.phrases for person in persons], 2)
        self.named = self.names.counts[self.person] > 0
        self.regnal = numbered([person.numbers for person in persons])
        self.pseudo = np.array([person.pseudo for person in persons], dtype=bool)
        self.chief_first = np.array([person.chief_first for person in persons], dtype=bool)
        self.died = np.array([max(person.years, default=0) for person in persons], dtype=np.intp)
        self.years = _incidence([[str(year) for year in person.years] for person in persons])
        self.name_in_title = self._names_among_title_words(persons)

        self.incipits = Phrases(
            [_word_pairs(form.incipit) for form in forms], variants=False, steepness=3
        )
        self.openings = np.array([form.incipit.replace(" ", "") for form in forms], dtype=object)
        self.opening_length = np.array(list(map(len, self.openings)), dtype=np.intp)
        self.contested = np.zeros(len(forms))
        self.shared_title = np.zeros(len(forms), bool)  # anonymous, and many authors have its title

    def learn(self, these: Indices, those: Indices, witnesses: Values) -> Values:
        """Notes how far other authors lay claim to each title, and gives the likelihoods."""
        found = self.observe(these, those)
        same_title = (found["lesser"] > 0.85) & (self.derived[these] == self.derived[those])

        def claims(chosen: Flags) -> Values:
            a, b, size = these[same_title & chosen], those[same_title & chosen], len(witnesses)
            return np.bincount(a, witnesses[b], size) + np.bincount(b, witnesses[a], size)

        rivals = claims(found["two authors"])
        self.contested = rivals / (rivals + claims(found["one author"]) + witnesses)
        for a, b in (these, those), (those, these):
            anonymous = same_title & ~self.named[a] & self.named[b]
            total = np.bincount(a[anonymous], witnesses[b[anonymous]], len(witnesses))
            sums = np.bincount(
                a[anonymous], (witnesses * self.contested)[b[anonymous]], len(witnesses)
            )
            self.shared_title |= sums > 0.6 * total
        return self._judge(found, these, those)

    def likelihood(self, these: Indices, those: Indices) -> Values:
        return self._judge(self.observe(these, those), these, those)

    def title_shares(self, these: Indices, those: Indices) -> Values:
        """How much of one title, at most, the other has."""
        return self._titles(these, those)["greater"]

    def evidence(self, found: Observations, these: Indices, those: Indices) -> dict[str, Values]:
        titled, one, incipit = found["titled"], found["one author"], found["same incipit"]
        both = found["comparable"]
        neither = ~self.named[these] & ~self.named[those]
        genre = self.genre[these] | self.genre[those]
        changed = titled * np.sqrt(1 - found["greater"])
        added = titled * (found["greater"] - found["lesser"])
        rarity = titled * np.log(np.clip(found["shared"], 0.3, 3))
        return {
            "titles": titled,
            "same title": found["lesser"] > 0.95,
            "words changed": changed,
            "words added": added,
            "words added, one author": added * one,
            "rare words": rarity * ~neither,
            "rare words, not one author": rarity * ~one * ~neither,
            "shortened": found["shortened"] * ~one,
            "both shortened": found["both shortened"],
            "anonymous genre": genre & neither,
            "one author": one,
            "like authors": both * ~one * found["names"],
            "same chief name": found["same chief name"],
            "not one author": both & ~one,
            "one anonymous": ~both & ~neither & ~one,
            "contested title": np.maximum(self.contested[these], self.contested[those]) * ~one,
            "genre, one anonymous": genre & ~one & ~neither,
            "one numbered": (self.numbers[these] > 0) != (self.numbers[those] > 0),
            "same incipit": incipit,
            "one pseudonymous": self.pseudo[self.person[these]] != self.pseudo[self.person[those]],
        }

    def _judge(self, found: Observations, these: Indices, those: Indices) -> Values:
        evidence = self.evidence(found, these, those)
        odds = sum(WEIGHTS[name] * values for name, values in evidence.items())
        least = SAME_TEXT * (found["long incipit"] & ~found["two authors"])
        most = np.select([found["barred"], found["doubtful"]], [0, DOUBT], 1)
        return np.asarray(np.maximum(expit(odds), least) * most).round(4)

    def observe(self, these: Indices, those: Indices) -> Observations:
        found = self._titles(these, those) | self._incipits(these, those)
        hopeful = (found["greater"] > 0.4) | (found["same incipit"] > 0)
        authors = np.zeros((4, len(these)))
        authors[:, hopeful] = self._authors(these[hopeful], those[hopeful])
        names, (unlike, same_chief, comparable) = authors[0], authors[1:] > 0
        both = self.named[these] & self.named[those]
        genre = self.genre[these] | self.genre[those]
        # Where the title says so little, Zuhayr must not pass for Ẓahīr.
        one = ((names > np.where(genre, 0.96, 0.7)) & ~unlike) | (found["names author"] & genre)
        pseudo = self.pseudo[self.person[these]] != self.pseudo[self.person[those]]
        a, b = self.numbers[these], self.numbers[those]
        unproven = found["same incipit"] < 0.5

        barred = ~hopeful | ((a != b) & (((a > 0) & (b > 0)) | (genre & unproven)))
        barred |= (self.derived[these] != self.derived[those]) & found["titled"]
        barred |= genre & unproven & ((both & (~one | pseudo)) | (found["two incipits"] & ~one))
        barred |= found["both name an author"] & both & ~one & ~same_chief
        doubtful = (found["replaced"] > WORD) | (genre & (found["lesser"] < 0.85))
        doubtful |= ~found["titled"] | (found["both shortened"] & ~one)
        # A title is cut short at its end. What stands before it makes another title.
        doubtful |= ~found["begin alike"] & (found["lesser"] < 0.75)
        doubtful |= (a != b) & (found["lesser"] < 0.8)
        doubtful |= unlike & ~same_chief & (found["shared"] < 1.2)  # a short title is many authors'
        descriptive = (self.descriptive[these] | self.descriptive[those]) & ~one
        doubtful |= descriptive & (self.named[these] | self.named[those])
        doubtful |= found["two incipits"] & (descriptive | (self.piece[these] & self.piece[those]))
        return found | {
            "names": names,
            "one author": one,
            "two authors": unlike & (genre | ~same_chief),
            "comparable": comparable,
            "same chief name": same_chief & ~one,
            "barred": barred,
            "doubtful": doubtful & unproven,
        }

    def _titles(self, these: Indices, those: Indices) -> Observations:
        field, phrases = self.titles, self.titles.phrases
        pair, own, other = field.crossed(these, those)
        cuts = self.shortened[own].astype(int) + self.shortened[other]
        a, b = field.phrase[own], field.phrase[other]
        of_a, of_b = field.covers(a, b)
        # Two parts of one work share a head. A short head, or a commentary's, is too many works'.
        head = (phrases.weight[a] > 2 * WORD) & self.named[these[pair]]
        head &= ~self.descriptive[these[pair]] & ~self.piece[these[pair]]
        least, most = np.minimum(of_a, of_b), np.maximum(of_a, of_b)
        kept = np.where(cuts, least > 0.6, most > 0.25) & ((cuts < 2) | head)
        pair, a, b, of_a, of_b, cuts = (each[kept] for each in (pair, a, b, of_a, of_b, cuts))
        weights = np.stack([phrases.weight[a], phrases.weight[b]])
        shared = np.stack([of_a, of_b]) * weights
        rare = shared.min(axis=0)

        # An author's name is no part of a title: Dīvān-i Jāmī is his Dīvān, and not his Kullīyāt.
        forms = np.stack([these[pair], those[pair]])
        name = np.stack([self._name_in(phrase, forms) for phrase in (a, b)])
        name *= (weights - name).min(axis=0) > 0.1
        weights = weights - name
        covers = np.clip((shared - name.min(axis=0)) / weights, 0, 1)
        covers *= (cuts == 0) | (covers.min(axis=0) > 0.8)
        lesser, greater = covers.min(axis=0), covers.max(axis=0)
        columns = {
            "lesser": lesser,
            "greater": greater,
            "replaced": ((1 - covers) * weights).min(axis=0),
            "shared": rare,
            "shortened": cuts > 0,
            "both shortened": cuts > 1,
            "both name an author": (name > WORD).all(axis=0),
            "begin alike": phrases.begin_alike(a, b) | (lesser > 0.85),
            "names author": ((name > WORD) & ~self.named[forms]).any(axis=0) & (lesser > 0.85),
        }
        best = _best(pair, lesser + 2 * greater - 0.15 * cuts + 0.01 * rare)
        found = {"titled": (field.counts[these] > 0) & (field.counts[those] > 0)}
        for key, values in columns.items():
            found[key] = np.zeros(len(these), values.dtype)
            found[key][pair[best]] = values[best]
        return found

    def _name_in(self, phrase: Indices, forms: Indices) -> Values:
        """The weight of the words of a title that are in the name of either form's author."""
        words = self.titles.phrases.weighted
        return np.maximum(
            *(row_products(words, self.name_in_title, phrase, self.person[each]) for each in forms)
        )

    def _authors(self, these: Indices, those: Indices) -> Values:
        """How far one name lies within the other, whether each has a word that the other lacks,
        whether they share the chief one, and whether they are in one script."""
        field, size = self.names, len(self.pseudo)
        codes, back = np.unique(self.person[these] * size + self.person[those], return_inverse=True)
        a, b = np.divmod(codes, size)
        pair, own, other = field.crossed(a, b)
        own, other = field.phrase[own], field.phrase[other]
        of_own, of_other = field.covers(own, other)
        weight = field.phrases.weight
        replaced = np.minimum((1 - of_own) * weight[own], (1 - of_other) * weight[other])
        names, least, comparable = np.zeros(len(a)), np.full(len(a), np.inf), np.zeros(len(a), bool)
        np.maximum.at(names, pair, np.maximum(of_own, of_other))
        np.minimum.at(least, pair, replaced)
        comparable[pair[field.latin[own] == field.latin[other]]] = True
        years = np.minimum(row_products(self.years, self.years, a, b), 2)
        two = comparable & (least > WORD) & (names * years < 0.25)
        regnal = (self.regnal[a] != self.regnal[b]) & (self.regnal[a] * self.regnal[b] > 0)
        ages = (self.died[a] * self.died[b] > 0) & (np.abs(self.died[a] - self.died[b]) > LIFETIME)
        two |= ages & (years == 0)
        same_chief = np.zeros(len(a), bool)
        same_chief[pair[field.phrases.begin_alike(own, other)]] = True
        same_chief &= (self.chief_first[a] | self.chief_first[b]) & ~regnal
        names = np.minimum(names + 0.35 * years, 1) * ~regnal
        return np.stack([names, two | regnal, same_chief, comparable])[:, back]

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
        same[both] = agreement * np.minimum(shared / 2, 1)
        two[both] = (cover < 0.25) & (letters * total / 2 < 0.8 * shortest[both])
        two[both] |= shared == 0
        two[both] &= letters < 0.75
        long = np.zeros(len(these), bool)
        long[both] = (cover > 0.85) & (shared > 5)
        return {"long incipit": long, "same incipit": same, "two incipits": two}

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


def _word_pairs(incipit: str) -> str:
    return " ".join(map("+".join, pairwise(incipit.split()))) or incipit


def _incidence(values: Sequence[Sequence[str]]) -> csr_array:
    return Phrases([" ".join(each) for each in values], variants=False).holds


def _best(groups: Indices, values: Values) -> Indices:
    """For each group the place of its highest value."""
    order = np.lexsort((-values, groups))
    return order[np.diff(groups[order], prepend=-1) != 0]
