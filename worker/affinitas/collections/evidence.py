"""The evidence that some texts travel together in some manuscripts, as an e-value.

It is a likelihood ratio, copying against chance, with three factors that chance makes
independent: which texts each witness holds (company), whether they stand side by side
(closeness), and in what sequence (order). It is divided by the number of blocks of that shape
that a search could have tried. So chance expects the e-values of *all* blocks to add up to at
most 1, however the block was found. Everything here is in natural logarithms.
"""

from functools import cached_property
from itertools import pairwise

import numpy as np

from affinitas.affinity.pairs import Floats, Indices
from affinitas.collections.order import usual_order
from affinitas.grouping.chance import Chance, half_of

ABSENT = -9  # as a position; it is next to no real one
FIDELITIES = np.array([0.55, 0.8, 0.99])  # how likely a witness is to take over each text
LEAST_SHARE = 1 / 3  # of each one's texts, where there are only two witnesses
LOG_TWO = float(np.log(2))


class Block:
    """Some manuscripts × some texts: where each text stands, and how likely chance makes it."""

    def __init__(self, chance: Chance, rows: Indices, columns: Indices, positions: Indices) -> None:
        self.chance, self.rows, self.columns, self.positions = chance, rows, columns, positions
        self.held = self.positions != ABSENT
        self.counts: Indices = self.held.sum(axis=1)
        self.sizes = chance.sizes[self.rows]
        self.expected = chance.probabilities(self.rows, self.columns)

    def company(self, fidelity: float | Floats) -> Floats:
        """For each cell: the text is taken over with that probability, else left to chance."""
        ratio = 1 - fidelity + fidelity * self.held / self.expected
        return np.asarray(np.log(ratio))

    @cached_property
    def joins(self) -> Indices:
        """For each manuscript, how often one of the texts directly follows another."""
        places = np.sort(self.positions, axis=1)
        return np.asarray((places[:, 1:] - places[:, :-1] == 1).sum(axis=1))

    def closeness(self) -> Floats:
        """For each manuscript, -log of the chance that its texts have joins just where they do."""
        choose, sizes, counts = self.chance.log_choose, self.sizes, self.counts
        return choose(sizes, counts) - choose(sizes - counts + 1, counts - self.joins)

    def sequences(self) -> list[list[int]]:
        """Each manuscript's texts in its own order, as indices into `columns`."""
        by_place = np.argsort(self.positions, axis=1).tolist()
        starts = (len(self.columns) - self.counts).tolist()
        return [texts[start:] for texts, start in zip(by_place, starts, strict=True)]

    @cached_property
    def successions(self) -> Indices:
        """For each manuscript, how often its next text is the next it has in the usual order."""
        sequences = self.sequences()
        rank = {text: place for place, text in enumerate(usual_order(sequences))}
        counts = []
        for texts in sequences:
            usual = sorted(texts, key=rank.__getitem__)
            following = dict(pairwise(usual))
            counts.append(sum(following.get(a) == b for a, b in pairwise(texts)))
        return np.array(counts, dtype=np.intp)


def log_evidence(block: Block, kept: Floats | None = None) -> Floats:
    """The block's log e-value; one for each row of `kept`, which picks witnesses by 0 or 1."""
    if kept is None:
        kept = np.ones((1, len(block.rows)))
    witnesses = kept.sum(axis=1).astype(np.intp)
    # Two witnesses are too few for two texts, or if one is a compilation that swallowed the other.
    slight = (block.counts < LEAST_SHARE * block.sizes) | (len(block.columns) == 2)
    enough = witnesses >= 2 + (kept @ slight > 0)
    if not enough.any():
        return np.full(len(kept), -np.inf)
    evidence = _company(block, kept) - _choices(block.chance, witnesses, len(block.columns))
    if block.chance.order_counts:
        evidence += _arrangement(block, kept)
    return np.where(enough, evidence, -np.inf)


def _company(block: Block, kept: Floats) -> Floats:
    chance = block.chance
    by_fidelity = kept @ block.company(FIDELITIES[:, None, None]).sum(axis=2).T
    cells = np.logaddexp.reduce(by_fidelity, axis=1) - np.log(len(FIDELITIES))
    # Sizes and frequencies are fixed, not only their means, which makes a full block rarer.
    taken, expected = (kept @ block.held).astype(np.intp), kept @ block.expected
    rows = kept @ chance.depletion(block.sizes, block.counts, block.expected.sum(axis=1))
    columns = chance.depletion(chance.frequencies[block.columns], taken, expected).sum(axis=1)
    twice = chance.depletion(np.array(len(chance.rows)), taken.sum(axis=1), expected.sum(axis=1))
    return np.asarray(cells + rows + columns - twice)


def _arrangement(block: Block, kept: Floats) -> Floats:
    """Closeness and order. Each has an even prior chance to matter, and a rate that is unknown."""
    chance, counts = block.chance, block.counts
    steps = (kept @ np.maximum(counts - 1, 0)).astype(np.intp)

    def factor(hits: Indices, surprise: Floats, price: float) -> Floats:
        any_rate = -chance.log_choose(steps, (kept @ hits).astype(np.intp)) - np.log(steps + 1)
        ratio = any_rate + kept @ surprise - price
        return np.asarray(np.logaddexp(ratio, 0) - LOG_TWO)

    table = chance.log_factorial
    ordered = table[counts] - table[counts - block.successions]
    closeness = factor(block.joins, block.closeness(), 0)
    return closeness + factor(block.successions, ordered, table[len(block.columns)])


def _choices(chance: Chance, witnesses: Indices, texts: int) -> Floats:
    """The price of the search. A count n ≥ 2 gets the share 1/(n(n-1)); these add up to 1."""
    witnesses = np.maximum(witnesses, 2)
    manuscripts = np.maximum(chance.manuscripts_with(half_of(texts)), witnesses)
    candidates = np.maximum(chance.texts_with(witnesses // 2 + 1), texts)
    shape: Floats = np.log(witnesses * (witnesses - 1.0) * texts * (texts - 1))
    return shape + chance.log_choose(manuscripts, witnesses) + chance.log_choose(candidates, texts)
