"""The weights of terms in a vector."""

import numpy as np

from affinitas.affinity.matrices import frequencies, with_values
from affinitas.affinity.pairs import Floats, Sparse


def rarity_of(counts: Sparse, documents: int | None = None) -> Floats:
    """log((D + 1) / df) of each column: never 0, so that even two documents can be alike."""
    documents = counts.shape[0] if documents is None else documents
    return np.log((documents + 1) / np.clip(frequencies(counts), 1, max(documents, 1)))


def weighted(counts: Sparse, rarity: Floats) -> Sparse:
    """(1 + log count) · rarity."""
    return with_values(counts, (1 + np.log(counts.data, dtype=float)) * rarity[counts.indices])
