"""Where the search for collections starts: pairs that meet more often than chance expects.

Two texts with their common witnesses lead to collections that are often copied, and two
manuscripts with their common texts to long ones with few witnesses.
"""

import numpy as np
from scipy.sparse import csr_array, triu

from affinitas.affinity.pairs import Floats, Indices, Sparse
from affinitas.collections.copies import HUGE
from affinitas.grouping.chance import Chance, chances

# Past this many pairs, meetings in the largest manuscripts and commonest texts are not counted.
PAIRS_PER_HOLDING = 50
PAIRS_IN_ANY_CASE = 1_000_000
LEAST_SURPRISE = 4.0
SEEDS_EACH = 6  # the best pairs of each text and of each manuscript


def text_pairs(chance: Chance) -> list[list[int]]:
    """The most surprising first."""
    meetings, surprise = _meetings(_holdings(chance), chance.row_odds, chance.column_odds)
    return _ranked(surprise + _side_by_side(chance, meetings) if chance.order_counts else surprise)


def manuscript_pairs(chance: Chance) -> list[list[int]]:
    holders = csr_array(_holdings(chance).T)
    return _ranked(_meetings(holders, chance.column_odds, chance.row_odds)[1])


def _holdings(chance: Chance) -> Sparse:
    shape = len(chance.sizes), len(chance.frequencies)
    return csr_array((np.ones(len(chance.rows)), (chance.rows, chance.columns)), shape=shape)


def _ranked(surprise: Sparse) -> list[list[int]]:
    pairs = surprise.tocoo()
    good = np.flatnonzero(pairs.data > LEAST_SURPRISE)
    good = good[np.argsort(-pairs.data[good].round(6), kind="stable")]
    ends = np.column_stack([pairs.row[good], pairs.col[good]])
    by_end = np.argsort(ends, axis=None, kind="stable")
    grouped = ends.ravel()[by_end]
    earlier = np.arange(len(grouped)) - np.searchsorted(grouped, grouped)  # pairs of the same end
    ranked: list[list[int]] = ends[np.unique(by_end[earlier < SEEDS_EACH] // 2)].tolist()
    return ranked


def _meetings(holdings: Sparse, row_odds: Floats, column_odds: Floats) -> tuple[Sparse, Sparse]:
    """For pairs of columns that meet twice or more: how often, and about -log of its chance."""
    sizes = np.diff(holdings.indptr)
    by_size = np.argsort(sizes, kind="stable")
    pairs = np.cumsum(sizes[by_size].astype(float) ** 2)
    allowed = PAIRS_PER_HOLDING * np.minimum(sizes, HUGE).sum() + PAIRS_IN_ANY_CASE
    rows = np.sort(by_size[pairs <= allowed])
    part = holdings[rows]
    meetings = triu(part.T @ part, k=1, format="coo")
    often = meetings.data >= 2
    first, second, count = meetings.row[often], meetings.col[often], meetings.data[often]

    odds, rows_with = np.unique(row_odds[rows], return_counts=True)
    levels, level_of = np.unique(column_odds, return_inverse=True)
    held = chances(odds, levels)
    expected = ((held.T * rows_with) @ held)[level_of[first], level_of[second]]
    expected = np.clip(expected, 1e-12, count)
    poisson = count * np.log(count / expected) - count + expected
    return (
        csr_array((count, (first, second)), shape=meetings.shape),
        csr_array((poisson, (first, second)), shape=meetings.shape),
    )


def _side_by_side(chance: Chance, meetings: Sparse) -> Sparse:
    """For pairs of texts that are neighbours twice or more, about -log of the chance of that."""
    inside = np.flatnonzero(chance.rows[1:] == chance.rows[:-1])
    low, high = np.sort([chance.columns[inside], chance.columns[inside + 1]], axis=0)
    keys, key_of, count = np.unique(
        low * meetings.shape[0] + high, return_inverse=True, return_counts=True
    )
    surprise = np.bincount(key_of, np.log(chance.sizes[chance.rows[inside]] / 2))
    often = count >= 2
    if not often.any():
        return csr_array(meetings.shape)
    pair = np.divmod(keys[often], meetings.shape[0])
    met: Indices = np.maximum(meetings[pair].astype(np.intp), count[often])
    net: Floats = np.maximum(surprise[often] - chance.log_choose(met, count[often]), 0)
    return csr_array((net, pair), shape=meetings.shape)
