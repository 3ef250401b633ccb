"""The manuscripts from which a catalogue's averages are taken."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from affinitas.affinity.matrices import tally
from affinitas.affinity.pairs import Flags, Sparse, entries_of

LEAST_SHARE = 0.75
LEAST_MANUSCRIPTS = 40


def main_component(held: Sparse) -> Flags:
    """Those that shared texts connect, if they are most of the catalogue; else all.

    Manuscripts that have nothing to do with them then cannot change what is found among them.
    """
    if held.shape[0] < LEAST_MANUSCRIPTS:
        return np.ones(held.shape[0], dtype=bool)
    rows, texts, _ = entries_of(held)
    nodes = sum(held.shape)
    graph = tally(rows, texts + held.shape[0], (nodes, nodes))
    labels = connected_components(graph, directed=False)[1][: held.shape[0]]
    main: Flags = labels == np.bincount(labels).argmax()
    return main | (main.sum() < max(LEAST_SHARE * len(main), LEAST_MANUSCRIPTS))
