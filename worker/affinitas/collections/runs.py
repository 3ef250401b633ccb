"""Runs: sequences of texts that several manuscripts hold one after the other.

A run is reported unless a longer one that contains it has the same witnesses.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import log10
from typing import NamedTuple

import numpy as np

from affinitas.collections.automaton import Automaton, Shared
from affinitas.collections.results import Occurrence, Run
from affinitas.corpus import Corpus, Item, Manuscript

MOST_PLACES = 400_000  # texts × witnesses, in all the runs that are reported


class Runs(NamedTuple):
    reported: tuple[Run, ...]
    left_out: int


def find_runs(corpus: Corpus) -> Runs:
    """The most telling first.

    The score adds log10(all holdings / witnesses of the commoner text) over a run's joins, once
    for each witness after the first: long runs of rare texts in many manuscripts come first.
    """
    codices = [_Codex(manuscript) for manuscript in corpus.manuscripts]
    frequency = Counter(text for codex in codices for text in set(codex.texts))
    total, generic = frequency.total(), {text.id for text in corpus.texts if text.generic}
    rarities = [
        [0.0, *accumulate(log10(total / max(frequency[a], frequency[b])) for a, b in joins)]
        for joins in (pairwise(codex.texts) for codex in codices)
    ]

    def texts_of(run: Shared) -> list[str]:
        return codices[run.row].texts[run.end - run.length : run.end]

    def score(run: Shared) -> float:
        sums = rarities[run.row]
        return round((sums[run.end - 1] - sums[run.end - run.length]) * (run.rows - 1), 2)

    automaton = Automaton([codex.texts for codex in codices])
    found = [
        run for run in automaton.shared() if not (generic and generic.issuperset(texts_of(run)))
    ]
    chosen = found
    if sum(run.length * run.rows for run in found) > MOST_PLACES:
        chosen = list(_unlike(sorted(found, key=score, reverse=True), codices))

    runs = []
    for run in chosen:
        ends = automaton.first_ends(run.state)
        occurrences = tuple(codices[row].occurrence(end - run.length, end) for row, end in ends)
        manuscripts = tuple(occurrence.manuscript for occurrence in occurrences)
        texts = tuple(texts_of(run))
        runs.append(
            Run(texts=texts, manuscripts=manuscripts, score=score(run), occurrences=occurrences)
        )
    runs.sort(key=lambda run: (-run.score, run.texts))
    return Runs(tuple(runs), len(found) - len(runs))


def _unlike(runs: list[Shared], codices: list[_Codex]) -> Iterator[Shared]:
    """Of too many, those that fit and in which most joins are in none before them."""
    numbers: dict[tuple[str, str], int] = {}
    joins = [
        np.array(
            [numbers.setdefault(join, len(numbers)) for join in pairwise(codex.texts)], np.intp
        )
        for codex in codices
    ]
    reported, room = np.zeros(len(numbers), dtype=bool), MOST_PLACES
    for run in runs:
        own = joins[run.row][run.end - run.length : run.end - 1]
        fits = run.length * run.rows <= room or room == MOST_PLACES
        if fits and 2 * np.count_nonzero(reported[own]) < len(own):
            reported[own], room = True, room - run.length * run.rows
            yield run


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
        self.loci = tuple(map(Item.locus_of, items, self.texts, strict=True))
        self.parts = [item.part for item in items]

    def occurrence(self, start: int, end: int) -> Occurrence:
        return Occurrence(
            manuscript=self.id,
            items=self.numbers[start:end],
            loci=self.loci[start:end],
            between=self.others_before[end - 1] - self.others_before[start],
            crosses_parts=len(set(self.parts[start:end])) > 1,
        )
