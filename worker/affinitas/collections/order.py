"""Orders: the usual one of some texts, what keeps to it, and like beside like."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence, Set
from itertools import pairwise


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
    left = list(range(len(traits)))
    chain = left[:1]
    del left[:1]
    while left:
        last = traits[chain[-1]]
        common = [len(last & traits[n]) for n in left]
        likeness = [
            c and c / (len(last) + len(traits[n]) - c) for c, n in zip(common, left, strict=True)
        ]
        chain.append(left.pop(likeness.index(max(likeness))))
    return chain
