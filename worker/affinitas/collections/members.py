"""A collection's full membership, of which the block that proved it may be only a part."""

from math import log
from typing import NamedTuple

import numpy as np

from affinitas.collections.copies import Copies
from affinitas.collections.evidence import Block
from affinitas.collections.gains import (
    CORE_FIDELITIES,
    OCCASIONAL_FIDELITIES,
    cohesion_of,
    text_gains,
    witness_gains,
)
from affinitas.collections.order import usual_order
from affinitas.grouping.chance import half_of, most_of

SHARED_SHARE = 2 / 3  # of the witnesses hold a text that is shared with another collection
OCCASIONAL_SHARE = 0.1  # of the witnesses, at the least
OCCASIONAL_ODDS = log(20)


class Members(NamedTuple):
    rows: list[int]
    texts: list[int]  # in their usual order
    core: set[int]


def members_of(proof: Block, every: Copies, free: Copies) -> Members:
    """`every` has all copies, and `free` those that no collection has claimed."""
    cohesion = cohesion_of(proof)
    own = proof.columns.tolist()
    texts = own + _texts_shared_with_others(proof, every, cohesion)
    candidates = every.block(every.manuscripts_holding(own, half_of(len(own))), texts)
    telling = witness_gains(candidates, len(proof.rows), cohesion).net > 0
    further = candidates.rows[telling & (candidates.counts >= half_of(len(texts)))]
    rows = sorted({*proof.rows.tolist(), *further.tolist()})

    block = every.block(rows, texts)
    whole = every.block(rows, texts + _occasional_texts(block, free, cohesion))
    witnesses = whole.held.sum(axis=0)
    least = min(most_of(len(rows)), np.sort(witnesses)[-2])  # a core has two texts
    return Members(
        rows,
        whole.columns[usual_order(whole.sequences())].tolist(),
        set(whole.columns[witnesses >= least].tolist()),
    )


def _texts_shared_with_others(proof: Block, every: Copies, cohesion: float) -> list[int]:
    """Those whose copies other collections claimed, but which belong to this one as well."""
    rows, own = proof.rows.tolist(), set(proof.columns.tolist())
    most = most_of(len(rows))
    others = every.block(rows, [text for text in every.texts_in(rows, most) if text not in own])
    last = proof.positions.max(axis=1, keepdims=True)
    first = np.where(proof.held, proof.positions, last).min(axis=1, keepdims=True)
    inside = ((first < others.positions) & (others.positions < last)).sum(axis=0)
    in_a_gap = (inside >= most) & (cohesion > 0.5)

    # They may stand beside each other and not beside the block's own.
    together = every.block(rows, [*own, *others.columns.tolist()])
    telling = text_gains(others, together, cohesion, CORE_FIDELITIES).net > 0
    share, expected = others.held.mean(axis=0), others.expected.mean(axis=0)
    regular = ((share == 1) | (telling & (share >= SHARED_SHARE))) & (expected < 0.5)
    shared: list[int] = others.columns[in_a_gap | regular].tolist()
    return shared


def _occasional_texts(block: Block, free: Copies, cohesion: float) -> list[int]:
    rows, own = block.rows.tolist(), set(block.columns.tolist())
    held = free.texts_in(rows, max(2, round(OCCASIONAL_SHARE * len(rows))))
    candidates = free.block(rows, [text for text in held if text not in own])
    company, net = text_gains(candidates, block, cohesion, OCCASIONAL_FIDELITIES)
    chosen: list[int] = candidates.columns[(company > 1) & (net > OCCASIONAL_ODDS)].tolist()
    return chosen
