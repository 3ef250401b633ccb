"""manuscripts-csvs-pairs.json: every affinity of that graph, for a reader who compares any two."""

from itertools import pairwise

import numpy as np
from msgspec.json import encode
from scipy.sparse import triu

from affinitas.affinity.pairs import KEPT_PER_NODE, Affinities

UNIT = 10**6


def pairs_json(affinities: Affinities) -> bytes:
    upper = triu(affinities.matrix, format="csr")
    upper.sort_indices()
    weights = np.maximum(np.round(upper.data * UNIT), 1).astype(int)
    rows = [slice(*ends) for ends in pairwise(upper.indptr.tolist())]
    return encode(
        {
            "closest": None if affinities.complete else KEPT_PER_NODE,
            "unit": UNIT,
            "others": [upper.indices[row].tolist() for row in rows],
            "weights": [weights[row].tolist() for row in rows],
        }
    )
