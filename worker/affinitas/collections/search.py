"""The search for collections.

A copy of a text is evidence for one collection only. Once a collection is found its copies are set
aside, so that the next must stand on evidence of its own and is no mere variant of it.
"""

from collections.abc import Iterable, Iterator

from affinitas.collections.copies import Copies
from affinitas.collections.growth import Proof, grow
from affinitas.collections.seeds import manuscript_pairs, text_pairs

STRONG = 30.0  # log evidence
PATIENCE = 500


def search(free: Copies) -> Iterator[Proof]:
    """The blocks found are taken out of `free`.

    Modest ones wait until all seeds have grown, lest they take copies from a better one.
    """
    met = ((free.manuscripts_holding(pair, 2), pair) for pair in text_pairs(free.chance))
    from_texts = ((rows, pair) for rows, pair in met if not free.huge.issuperset(rows))
    from_manuscripts = ((pair, free.texts_in(pair, 2)) for pair in manuscript_pairs(free.chance))
    tried: set[int] = set()
    waiting = []
    for seeds in from_texts, from_manuscripts:
        for proof in _sprouts(free, seeds, tried):
            if proof.evidence >= STRONG:
                free.set_aside(proof.block)
                yield proof
            else:
                waiting.append(proof)
    for block, _ in strongest_first(waiting):
        left = free.block(block.rows.tolist(), block.columns.tolist())
        if len(rows := left.rows[left.counts >= 2].tolist()) >= 2:
            for proof in grow(free, rows, left.columns.tolist(), set()):
                free.set_aside(proof.block)
                yield proof


def strongest_first(proofs: Iterable[Proof]) -> list[Proof]:
    return sorted(proofs, key=lambda proof: -round(proof.evidence, 6))


def _sprouts(
    free: Copies, seeds: Iterable[tuple[list[int], list[int]]], tried: set[int]
) -> Iterator[Proof]:
    """The seeds get ever poorer, so the rest are given up once many in a row have failed."""
    failures = 0
    for rows, columns in seeds:
        if len(rows) + len(columns) >= 5:  # at least two by three
            proofs = grow(free, rows, columns, tried)
            yield from proofs
            failures = 0 if proofs else failures + 1
            if failures == PATIENCE:
                return
