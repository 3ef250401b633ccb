"""Where two manuscripts are kin: which items of the one answer to which of the other.

Two items answer to each other if they hold the same text or, where neither has one, if they share
much of their wording. Such pairs that follow each other in both codices form one correspondence.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from affinitas.affinity.matrices import blocks, present, sizes
from affinitas.affinity.pairs import Indices, entries_of
from affinitas.affinity.traits import Contents, first_items

LEAST_WORDING = 0.5  # of the terms that either item has in common with any other manuscript
LEAST_TERMS = 4
GAP = 2  # other items that may lie between two of a correspondence
MOST = 5  # for one pair, the longest


class Correspondences(NamedTuple):
    """Parallel arrays, sorted by pair and then by place. Items count from 0 in their manuscript."""

    pair: Indices
    first: Indices
    last: Indices
    other_first: Indices
    other_last: Indices
    items: Indices  # that answer to each other


def correspondences(contents: Contents, rows: Indices, columns: Indices) -> Correspondences:
    pair, one, other = _answering_items(contents, rows, columns)
    opens = (np.diff(pair, prepend=-1) != 0) | (np.diff(one, prepend=0) > GAP + 1)
    starts = np.flatnonzero(opens | (np.abs(np.diff(other, prepend=0)) > GAP + 1))
    firsts = np.searchsorted(contents.holders, np.arange(contents.holding.shape[0]))
    one, other = one - firsts[rows[pair]], other - firsts[columns[pair]]
    ends = [end.reduceat(each, starts) for each in (one, other) for end in (np.minimum, np.maximum)]
    pair, lengths = pair[starts], np.diff(starts, append=len(pair))
    order = np.lexsort((-lengths, pair))
    kept = np.sort(order[np.arange(len(pair)) - np.searchsorted(pair, pair) < MOST])
    return Correspondences._make(column[kept] for column in (pair, *ends, lengths))


def _answering_items(contents: Contents, rows: Indices, columns: Indices) -> Indices:
    """Three rows: the pair, an item of its first manuscript, and one of its second."""
    texts, (wording, repeats) = contents.texts.by_item, contents.wording
    bare = sizes(texts) == 0
    weights = np.append(np.full(texts.shape[1], np.inf), repeats)
    lengths = np.zeros(len(bare))
    lengths[bare] = present(wording[np.flatnonzero(bare)]) @ repeats
    kinds = (texts, np.flatnonzero(~bare)), (wording, np.flatnonzero(bare))
    first_item = csr_array(hstack([first_items(contents, *kind) for kind in kinds], format="csr"))
    found = []
    for block in blocks(sizes(first_item)[rows] + sizes(first_item)[columns]):
        left, right = first_item[rows[block]], first_item[columns[block]]
        pair, trait, one = entries_of(csr_array(left.multiply(present(right))))
        other = csr_array(right.multiply(present(left))).data
        shape = left.shape[0], len(lengths), len(lengths)
        keys = np.ravel_multi_index((pair, one.astype(int) - 1, other.astype(int) - 1), shape)
        keys, key = np.unique(keys, return_inverse=True)
        pair, ones, others = np.unravel_index(keys, shape)
        shorter = np.minimum(lengths[ones], lengths[others])
        least = np.maximum(LEAST_WORDING * shorter, LEAST_TERMS)
        answers = np.bincount(key, weights[trait]) >= least
        found.append(np.array([pair + block.start, ones, others])[:, answers])
    return np.concatenate(found, axis=1)
