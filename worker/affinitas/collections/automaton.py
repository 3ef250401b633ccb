"""A suffix automaton of many sequences (Blumer et al. 1987).

It has at most two states for each element, however long the shared sequences are and however often
they repeat.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np


class Shared(NamedTuple):
    """A sequence that several rows hold, and of which no longer one has the same rows."""

    state: int
    length: int
    rows: int  # how many
    row: int  # one of them, and where it ends there
    end: int


class _Positions:
    """Where each number stands in a list. A list for each would take many times the memory."""

    def __init__(self, numbers: Sequence[int], count: int) -> None:
        order = np.argsort(numbers, kind="stable")
        self._order = order.data
        self._starts = np.searchsorted(np.sort(numbers), np.arange(count + 1)).data

    def __getitem__(self, number: int) -> Sequence[int]:
        return self._order[self._starts[number] : self._starts[number + 1]]


class Automaton:
    """A state stands for the sequences that end at the same places; state 0 for the empty one."""

    def __init__(self, sequences: Sequence[Sequence[str]]) -> None:
        self.length = [0]  # of the state's longest sequence
        self.suffix = [-1]  # the state of its longest suffix that ends elsewhere too
        self.following: list[dict[str, int]] = [{}]
        self._starts = [0, *accumulate(map(len, sequences))]  # of the rows, laid end to end
        path = [s for texts in sequences for s in accumulate(texts, self._extend, initial=0) if s]
        self._prefixes = _Positions(path, len(self.length))
        self._longer = _Positions(self.suffix, len(self.length))

    def shared(self) -> Iterator[Shared]:
        counts, examples = self._rows()
        for state, length in enumerate(self.length):
            if length >= 2 and counts[state] >= 2 and (example := examples[state]):
                longer = chain(self._longer[state], self.following[state].values())
                if all(counts[other] < counts[state] for other in longer):
                    yield Shared(state, length, counts[state], *example)

    def first_ends(self, state: int) -> list[tuple[int, int]]:
        """Each row that holds the state's sequences, and where they first end in it."""
        states = [state]
        for each in states:
            states += self._longer[each]
        ends = sorted((end for each in states for end in self._ends(each)), reverse=True)
        return sorted(dict(ends).items())

    def _ends(self, state: int) -> list[tuple[int, int]]:
        """The row and the length of each prefix that has this state."""
        rows = ((bisect_right(self._starts, place) - 1, place) for place in self._prefixes[state])
        return [(row, place + 1 - self._starts[row]) for row, place in rows]

    def _rows(self) -> tuple[list[int], list[tuple[int, int] | None]]:
        """For each state, how many rows hold it, and one place. Smaller sets join larger."""
        counts = [0] * len(self.length)
        examples: list[tuple[int, int] | None] = [None] * len(counts)
        waiting: dict[int, set[int]] = {}
        for state in sorted(range(1, len(counts)), key=self.length.__getitem__, reverse=True):
            own, suffix = waiting.pop(state, None) or set(), self.suffix[state]
            if ends := self._ends(state):
                own.update([row for row, _ in ends])
                examples[state] = ends[0]
            counts[state] = len(own)
            if (other := waiting.setdefault(suffix, own)) is not own:
                smaller, waiting[suffix] = sorted([own, other], key=len)
                waiting[suffix] |= smaller
            examples[suffix] = examples[suffix] or examples[state]
        return counts, examples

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
