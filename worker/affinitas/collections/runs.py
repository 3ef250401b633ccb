"""Runs: sequences of texts that several manuscripts hold one after the other.

A run is reported unless a longer one that contains it has the same witnesses. They are read off
a suffix automaton of all manuscripts (Blumer et al. 1987), which has at most two states for each
text copied, however long the shared sequences are and however often they repeat.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log10

from affinitas.collections.results import Occurrence, Run
from affinitas.corpus import Corpus, Manuscript


def find_runs(corpus: Corpus) -> tuple[Run, ...]:
    """Every run, the most telling first.

    The score adds log10(all holdings / witnesses of the commoner text) over a run's joins, once
    for each witness after the first: long runs of rare texts in many manuscripts come first.
    """
    codices = [_Codex(manuscript) for manuscript in corpus.manuscripts]
    frequency = Counter(text for codex in codices for text in set(codex.texts))
    total = frequency.total()
    runs = []
    for length, ends in _shared_sequences([codex.texts for codex in codices]):
        first, end = ends[0]
        texts = tuple(codices[first].texts[end - length : end])
        rarity = sum(log10(total / max(frequency[a], frequency[b])) for a, b in pairwise(texts))
        occurrences = tuple(codices[row].occurrence(end - length, end) for row, end in ends)
        runs.append(
            Run(
                texts=texts,
                manuscripts=tuple(occurrence.manuscript for occurrence in occurrences),
                score=round(rarity * (len(ends) - 1), 2),
                occurrences=occurrences,
            )
        )
    return tuple(sorted(runs, key=lambda run: (-run.score, run.texts)))


class _Codex:
    """A manuscript's texts, with repeats in a row counted once, and where each stands."""

    def __init__(self, manuscript: Manuscript) -> None:
        self.id = manuscript.id
        self.texts: list[str] = []
        self.others_before: list[int] = []
        items = []
        others = 0
        for item in manuscript.items:
            others += not item.texts
            for text in item.texts:
                if not self.texts or text != self.texts[-1]:
                    self.texts.append(text)
                    self.others_before.append(others)
                    items.append(item)
        self.numbers = tuple([item.number for item in items])
        self.loci = tuple([item.locus for item in items])
        self.parts = [item.part for item in items]

    def occurrence(self, start: int, end: int) -> Occurrence:
        return Occurrence(
            manuscript=self.id,
            items=self.numbers[start:end],
            loci=self.loci[start:end],
            between=self.others_before[end - 1] - self.others_before[start],
            crosses_parts=len(set(self.parts[start:end])) > 1,
        )


def _shared_sequences(
    sequences: Sequence[Sequence[str]],
) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """Each run's length, and for each witness its row and where the run first ends in it."""
    automaton = _Automaton()
    paths = [automaton.add(sequence) for sequence in sequences]
    ends: list[list[tuple[int, int]]] = [[] for _ in automaton.length]
    for row, path in enumerate(paths):
        for end, state in enumerate(path, 1):
            while state and not (ends[state] and ends[state][-1][0] == row):
                ends[state].append((row, end))
                state = automaton.suffix[state]

    witnesses = [len(found) for found in ends]
    grows_left = {
        suffix
        for state, suffix in enumerate(automaton.suffix)
        if witnesses[state] == witnesses[suffix]
    }
    for state, length in enumerate(automaton.length):
        if length >= 2 and witnesses[state] >= 2 and state not in grows_left:
            following = automaton.following[state].values()
            if all(witnesses[longer] < witnesses[state] for longer in following):
                yield length, ends[state]


class _Automaton:
    """A state stands for the sequences that end at the same places; state 0 for the empty one."""

    def __init__(self) -> None:
        self.length = [0]  # of the state's longest sequence
        self.suffix = [-1]  # the state of its longest suffix that ends elsewhere too
        self.following: list[dict[str, int]] = [{}]

    def add(self, sequence: Sequence[str]) -> list[int]:
        """Returns the state of each prefix."""
        path = [0]
        for text in sequence:
            path.append(self._extend(path[-1], text))
        return path[1:]

    def _extend(self, state: int, text: str) -> int:
        if text in self.following[state]:
            return self._split(state, text)
        new = self._new(self.length[state] + 1, 0, {})
        while state >= 0 and text not in self.following[state]:
            self.following[state][text] = new
            state = self.suffix[state]
        if state >= 0:
            self.suffix[new] = self._split(state, text)
        return new

    def _split(self, state: int, text: str) -> int:
        """The state whose longest sequence is that of `state` and then `text`."""
        old = self.following[state][text]
        if self.length[old] == self.length[state] + 1:
            return old
        new = self._new(self.length[state] + 1, self.suffix[old], dict(self.following[old]))
        self.suffix[old] = new
        while state >= 0 and self.following[state].get(text) == old:
            self.following[state][text] = new
            state = self.suffix[state]
        return new

    def _new(self, length: int, suffix: int, following: dict[str, int]) -> int:
        self.length.append(length)
        self.suffix.append(suffix)
        self.following.append(following)
        return len(self.length) - 1
