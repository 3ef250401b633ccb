"""From a seed to a block with evidence, by choosing texts and witnesses in turn."""

from typing import NamedTuple

import numpy as np

from affinitas.collections.copies import Copies
from affinitas.collections.evidence import Block, log_evidence
from affinitas.collections.gains import CORE_FIDELITIES, cohesion_of, text_gains, witness_gains
from affinitas.grouping.chance import half_of, most_of

LEAST_COMPANY = 0.5  # order supports a witness or a text, but cannot stand in for company
ROUNDS = 5
FULL = 0.85  # a block with this share of its cells filled is no mixture


class Proof(NamedTuple):
    block: Block
    evidence: float  # the logarithm of an e-value of at least 1


def grow(free: Copies, rows: list[int], columns: list[int], tried: set[int]) -> list[Proof]:
    """Nothing if the seed withers or comes to where an earlier one has been; two for a mixture."""
    for _ in range(ROUNDS):
        if (state := hash((*rows, -1, *columns))) in tried:
            return []
        tried.add(state)
        block = free.block(rows, columns)
        cohesion = cohesion_of(block)
        if len(texts := _texts_for(free, block, cohesion)) < 2:
            return []
        candidates = free.block(free.manuscripts_holding(texts, half_of(len(texts))), texts)
        company, net = witness_gains(candidates, len(rows), cohesion)
        witnesses = candidates.rows[(company > LEAST_COMPANY) & (net > 0)].tolist()
        # What only huge manuscripts share is left to the seeds that start from them.
        if len(witnesses) < 2 or (free.huge >= {*witnesses} and not free.huge >= {*rows}):
            return []
        if (witnesses, texts) == (rows, columns):
            break
        rows, columns = witnesses, texts
    else:
        block = free.block(rows, columns)
    whole = _proof(block)
    return [] if whole is None else _unmixed(free, whole)


def _texts_for(free: Copies, block: Block, cohesion: float) -> list[int]:
    rows = block.rows.tolist()
    candidates = free.block(rows, free.texts_in(rows, most_of(len(rows))))
    company, net = text_gains(candidates, block, cohesion, CORE_FIDELITIES)
    texts: list[int] = candidates.columns[(company > LEAST_COMPANY) & (net > 0)].tolist()
    return texts


def _proof(block: Block) -> Proof | None:
    evidence = float(log_evidence(block)[0])
    return Proof(block, evidence) if evidence >= 0 else None


def _unmixed(free: Copies, whole: Proof) -> list[Proof]:
    """A seed that two collections share grows into a mixture, whose witnesses form two camps.

    They are parted if their texts differ enough, and together they have the greater evidence.
    """
    block = whole.block
    if min(block.held.shape) < 4 or block.held.mean() >= FULL:
        return [whole]
    leaning = np.linalg.svd(block.held - block.held.mean(axis=0), full_matrices=False).U[:, 0]
    halves = []
    for camp in leaning > 0, leaning <= 0:
        if len(rows := block.rows[camp].tolist()) >= 2:
            half = free.block(rows, block.columns.tolist())
            texts = _texts_for(free, half, cohesion_of(half))
            if len(texts) >= 2 and (proof := _proof(free.block(rows, texts))):
                halves.append(proof)
    if len(halves) < 2 or sum(half.evidence for half in halves) <= whole.evidence:
        return [whole]
    a, b = (set(half.block.columns.tolist()) for half in halves)
    return halves if min(len(a - b), len(b - a)) >= 2 and len(a ^ b) >= len(a & b) else [whole]
