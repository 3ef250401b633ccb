"""What one more text, or one more witness, would add to a block's evidence.

These estimates only choose members. Whether a block is a collection is for `evidence` to say.
"""

from math import log
from typing import NamedTuple

import numpy as np

from affinitas.affinity.pairs import Flags, Floats
from affinitas.collections.evidence import ABSENT, Block
from affinitas.grouping.chance import half_of, most_of

# How likely a witness is to take over a text: any, one of the core, an occasional one.
FIDELITY = 0.8
CORE_FIDELITIES = np.array([0.6, 0.85])
OCCASIONAL_FIDELITIES = np.array([0.15, 0.4])
MOST_COHESION = 0.85  # so that one gap never rules a member out


class Gains(NamedTuple):
    company: Floats  # from who holds what alone
    net: Floats  # with the order, and less the price of naming one more member


def cohesion_of(block: Block) -> float:
    """The share of steps from one text to the next that are direct, beyond those of chance."""
    if not block.chance.order_counts:
        return 0.0
    steps = block.counts - 1
    by_chance = float(steps @ (block.counts / block.sizes))
    excess = (block.joins.sum() - by_chance + 0.5) / (steps.sum() - by_chance + 1.5)
    return min(max(float(excess), 0.0), MOST_COHESION)


def text_gains(candidates: Block, members: Block, cohesion: float, fidelities: Floats) -> Gains:
    """Both blocks have the same rows."""
    chance, held, sizes = candidates.chance, candidates.held, candidates.sizes
    company = candidates.company(fidelities[:, None, None]).sum(axis=1).max(axis=0)
    frequencies = chance.frequencies[candidates.columns]
    gain = company + chance.depletion(
        frequencies, held.sum(axis=0), candidates.expected.sum(axis=0)
    )
    others = np.minimum(members.counts, sizes - 1)
    gain -= np.log1p(-others / sizes) @ (held * (1 - candidates.expected))
    if cohesion:
        beside = _beside(candidates, members)
        odds = np.maximum((sizes - others) / 1.5, 1)[:, None]
        gain += (held * np.log(1 - cohesion + cohesion * beside * odds)).sum(axis=0)
    price = log(max(int(chance.texts_with(most_of(len(sizes)))) / len(members.columns), 2))
    return Gains(company, gain - price)


def witness_gains(candidates: Block, witnesses: int, cohesion: float) -> Gains:
    chance, counts, sizes = candidates.chance, candidates.counts, candidates.sizes
    company = candidates.company(FIDELITY).sum(axis=1)
    gain = company + chance.depletion(sizes, counts, candidates.expected.sum(axis=1))
    frequencies = chance.frequencies[candidates.columns]
    others = np.minimum(candidates.held.sum(axis=0), witnesses) - 1
    gain -= (candidates.held * (1 - candidates.expected)) @ np.log1p(-others / frequencies)
    if cohesion:
        joins, close = candidates.joins, candidates.closeness()
        close += joins * log(cohesion) + (counts - 1 - joins) * log(1 - cohesion)
        # Texts that stand together mostly keep their order too, which doubles each join's odds.
        gain += np.logaddexp(close + joins * cohesion * log(2), log(1 - cohesion))
    price = log(max(int(chance.manuscripts_with(half_of(len(frequencies)))) / witnesses, 2))
    return Gains(company, gain - price)


def _beside(candidates: Block, members: Block) -> Flags:
    """Whether a member stands directly before or after each candidate, row by row."""
    # The manuscripts lie end to end, each after a gap that takes its absent texts.
    starts = (members.sizes + 2 - ABSENT).cumsum() - members.sizes
    taken = np.zeros(starts[-1] + members.sizes[-1] + 1, dtype=bool)
    taken[starts[:, None] + members.positions] = True
    places = starts[:, None] + candidates.positions
    beside: Flags = taken[places - 1] | taken[places + 1]
    return beside
