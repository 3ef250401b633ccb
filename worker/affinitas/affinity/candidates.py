"""Each document's nearest, without scoring all pairs.

A cheap sketch of the measure proposes candidates, and only these are scored exactly. Every document
has the same allowance of work, so the whole grows with their number and not with its square.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, vstack

from affinitas.affinity.matrices import best_of_rows, blocks, frequencies, sizes, tally, with_values
from affinitas.affinity.neighbours import joined, products
from affinitas.affinity.pairs import (
    KEPT_PER_NODE,
    Floats,
    Indices,
    Pairs,
    Sparse,
    entries_of,
    strongest,
)

LONGEST_LIST = 1_500  # a common column proposes only the rows in which it weighs most
ALLOWANCE = 5_000  # multiplications for each row
CANDIDATES = 25, 150  # for each row, the fewest and the most
CLOSE = 0.6  # between those, all whose sketch reaches this share of the tenth nearest's
TENTH = 10  # counted from 0, since a row finds itself too


def nearest_pairs(sketch: Sparse, score: Callable[[Indices, Indices], Floats]) -> Pairs:
    rows, columns = _candidates(sketch)
    scored = csr_array((score(rows, columns), (rows, columns)), shape=(sketch.shape[0],) * 2)
    return strongest(csr_array(scored + scored.T), KEPT_PER_NODE)[0]


def _candidates(sketch: Sparse) -> tuple[Indices, Indices]:
    """Each pair once."""
    size = sketch.shape[0]
    lists = csr_array(best_of_rows(csr_array(sketch.T), LONGEST_LIST).T)
    proposed = []
    for start, block in products(_affordable(sketch, frequencies(lists)), lists):
        (rows, columns, weights), ranks = strongest(block, CANDIDATES[1] + 1)
        tenth = np.bincount(rows, weights * (ranks == TENTH))
        kept = (ranks <= CANDIDATES[0]) | (weights >= CLOSE * tenth[rows])
        proposed.append(Pairs(rows[kept] + start, columns[kept], weights[kept]))
    rows, columns, _ = joined(proposed)
    pairs = tally(np.minimum(rows, columns), np.maximum(rows, columns), (size, size))
    rows, columns, _ = entries_of(pairs)
    return rows[rows != columns], columns[rows != columns]


def _affordable(sketch: Sparse, costs: Indices) -> Sparse:
    """Of each row, the entries that give most for their cost, as far as the allowance goes."""
    kept = []
    for block in blocks(sizes(sketch)):
        part = sketch[block]
        worth = with_values(part, part.data**2 / costs[part.indices])
        (rows, columns, _), ranks = strongest(worth, sketch.shape[1])
        spent = np.cumsum(costs[columns]) - costs[columns]
        within = spent - spent[np.arange(len(spent)) - ranks] < ALLOWANCE
        kept.append(csr_array(part.multiply(tally(rows[within], columns[within], part.shape))))
    return csr_array(vstack(kept, format="csr"))
