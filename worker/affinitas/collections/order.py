"""Orders: the usual one of some texts, what keeps to it, and like beside like."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence, Set
from itertools import pairwise

import numpy as np


def usual_order[Key: Hashable](sequences: Sequence[Sequence[Key]]) -> list[Key]:
    """All texts of the sequences, none of which may repeat a text.

    It is the order of the most typical sequence, the one whose joins the others share most.
    What that lacks is put in beside its neighbour in the next most typical one. An average of
    positions would interleave blocks that some manuscripts transpose.
    """
    joins = Counter(join for sequence in sequences for join in pairwise(sequence))

    def typicality(sequence: Sequence[Key]) -> tuple[int, int]:
        return sum([joins[join] - 1 for join in pairwise(sequence)]), len(sequence)

    order: list[Key] = []
    rank: dict[Key, int] = {}
    for sequence in sorted(sequences, key=typicality, reverse=True):
        known = [text for text in sequence if text in rank]
        if len(known) == len(sequence):
            continue
        anchors = {known[n] for n in in_order([rank[text] for text in known])}
        opening: list[Key] = []
        after: dict[Key, list[Key]] = {}
        stretch = opening
        for text in sequence:
            if text in anchors:
                stretch = after[text] = []
            elif text not in rank:
                stretch.append(text)
        start = rank[next(iter(after))] if after else len(order)
        order[start:start] = opening
        order = [text for anchor in order for text in (anchor, *after.get(anchor, ()))]
        rank = {text: n for n, text in enumerate(order)}
    return order


def in_order(ranks: Sequence[int]) -> list[int]:
    """The positions of a longest strictly ascending subsequence; the first to be complete."""
    ends: list[int] = []  # the position of the lowest last rank of a subsequence of each length
    before = []
    last = -1
    for position, rank in enumerate(ranks):
        length = bisect_left(ends, rank, key=ranks.__getitem__)
        before.append(ends[length - 1] if length else -1)
        if length == len(ends):
            last = position
        ends[length : length + 1] = [position]
    kept = []
    while last >= 0:
        kept.append(last)
        last = before[last]
    return kept[::-1]


def like_beside_like(traits: Sequence[Set[Hashable]]) -> list[int]:
    """Positions in `traits`: the first, then always the one most like the last (Jaccard index)."""
    numbers: dict[Hashable, int] = {}
    rows = [[numbers.setdefault(trait, len(numbers)) for trait in own] for own in traits]
    table = np.zeros((len(rows), len(numbers)))
    for row, columns in enumerate(rows):
        table[row, columns] = 1
    common, sizes = table @ table.T, table.sum(axis=1)
    likeness = common / np.maximum(sizes[:, None] + sizes - common, 1)
    chain = [0][: len(rows)]
    while len(chain) < len(rows):
        likeness[:, chain[-1]] = -1
        chain.append(int(likeness[chain[-1]].argmax()))
    return chain
