"""Who holds what, less the copies that a collection has claimed."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import chain

import numpy as np

from affinitas.affinity.pairs import Flags
from affinitas.collections.evidence import ABSENT, Block
from affinitas.grouping.chance import Chance

HUGE = 500  # texts in one manuscript


class Copies:
    def __init__(self, chance: Chance, tested: Flags) -> None:
        self.chance = chance
        pairs = zip(chance.contents, tested.tolist(), strict=True)
        self.contents = [dict(texts) if is_tested else {} for texts, is_tested in pairs]
        self.huge = set(np.flatnonzero(chance.sizes > HUGE).tolist())
        self.holders: list[set[int]] = [set() for _ in chance.frequencies]
        for row, texts in enumerate(self.contents):
            for text in texts:
                self.holders[text].add(row)

    def block(self, rows: Sequence[int], columns: Sequence[int]) -> Block:
        contents = [self.contents[row] for row in rows]
        places = [texts.get(column, ABSENT) for texts in contents for column in columns]
        positions = np.array(places, dtype=np.intp).reshape(len(rows), len(columns))
        return Block(self.chance, np.array(rows, np.intp), np.array(columns, np.intp), positions)

    def set_aside(self, block: Block) -> None:
        rows, columns = np.nonzero(block.held)
        claimed = zip(block.rows[rows].tolist(), block.columns[columns].tolist(), strict=True)
        for row, text in claimed:
            del self.contents[row][text]
            self.holders[text].remove(row)

    def manuscripts_holding(self, texts: Sequence[int], least: int) -> list[int]:
        return _in_at_least([self.holders[text] for text in texts], least)

    def texts_in(self, rows: Sequence[int], least: int) -> list[int]:
        """Beside ordinary manuscripts a huge one proposes no text, so it is never walked."""
        if self.huge.isdisjoint(rows) or self.huge.issuperset(rows):
            return _in_at_least([self.contents[row].keys() for row in rows], least)
        ordinary = [self.contents[row].keys() for row in rows if row not in self.huge]
        proposed = set().union(*ordinary)
        huge = [self.contents[row].keys() & proposed for row in rows if row in self.huge]
        return _in_at_least([*ordinary, *huge], least)


def _in_at_least(sets: Sequence[Set[int]], least: int) -> list[int]:
    """`least` is 2 or more. So the largest set, which may be huge, need not be walked."""
    if len(sets) == 2:
        return sorted(sets[0] & sets[1])
    *smaller, largest = sorted(sets, key=len)
    counts = Counter(chain.from_iterable(smaller))
    return sorted([key for key, count in counts.items() if count + (key in largest) >= least])
