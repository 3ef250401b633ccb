"""Connected components, and the one from which a catalogue's averages are taken."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from affinitas.affinity.pairs import Flags, Indices, Sparse, entries_of

LEAST_SHARE = 0.75
LEAST_MANUSCRIPTS = 40


def main_component(held: Sparse) -> Flags:
    """Those that shared texts connect, if they are most of the catalogue; else all.

    Manuscripts that have nothing to do with them then cannot change what is found among them.
    """
    if held.shape[0] < LEAST_MANUSCRIPTS:
        return np.ones(held.shape[0], dtype=bool)
    rows, texts, _ = entries_of(held)
    labels = components(sum(held.shape), rows, texts + held.shape[0])[: held.shape[0]]
    main: Flags = labels == np.bincount(labels).argmax()
    return main | (main.sum() < max(LEAST_SHARE * len(main), LEAST_MANUSCRIPTS))


def components(count: int, rows: Indices, columns: Indices) -> Indices:
    """Each node's component. They are numbered in the order of their lowest nodes."""
    edges = csr_array((np.ones(len(rows)), (rows, columns)), shape=(count, count))
    return connected_components(edges, directed=False)[1].astype(np.intp)
