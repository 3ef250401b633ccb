"""What the earlier map says of the present one: where bodies stood, and how much has changed."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.pairs import Floats, Indices, Sparse
from affinitas.layout.geometry import firsts
from affinitas.layout.neighbours import Kin, components
from affinitas.layout.placement import Earlier, Points
from affinitas.layout.spacing import Shapes

ROUNDING = 2e-6  # the earlier weights have six decimals


class Recalled(NamedTuple):
    centres: Points  # NaN for a body that has no place yet
    change: Floats  # of each body's closest and their weights, from 0 to 1
    same: bool  # the nodes and all their closest are as they were


def recall(earlier: Earlier, ids: tuple[str, ...], kin: Kin, shapes: Shapes) -> Recalled:
    places = {id: place for place, id in enumerate(earlier.ids)}
    was = np.array([places.get(id, -1) for id in ids], dtype=np.intp)
    change = _change(earlier, was, kin)

    # Where islands have joined, the largest keeps its place and the others come to it.
    known = np.flatnonzero(was >= 0)
    before = components(len(earlier.ids), earlier.pairs.rows, earlier.pairs.columns)[was[known]]
    island = kin.island[kin.body[known]]
    _, part, sizes = np.unique(island * len(places) + before, False, True, True)
    leading = np.zeros(len(sizes), dtype=bool)
    leading[part[firsts(island, sizes[part])]] = True
    known = known[leading[part]]

    # A body stands where its least changed node stood.
    witness = known[firsts(kin.body[known], -change[known])]
    x, y = earlier.positions[was[witness]].T
    centres = np.full(len(kin.first), np.nan, dtype=complex)
    centres[kin.body[witness]] = x + 1j * y - shapes.offsets[witness]
    of_body = np.zeros(len(kin.first))
    np.maximum.at(of_body, kin.body, change)
    same = earlier.ids == ids and not change.any() and not np.isnan(centres).any()
    return Recalled(centres, of_body, same)


def _change(earlier: Earlier, was: Indices, kin: Kin) -> Floats:
    """Σ |now − then| / Σ (now + then) over each node's pairs with its closest, or they with it."""
    count = len(earlier.ids)
    place = np.where(was >= 0, was, count + np.arange(len(was)))
    size = count + len(was)

    def matrix(rows: Indices, columns: Indices, weights: Floats) -> Sparse:
        directed = csr_array((weights, (rows, columns)), shape=(size, size))
        return csr_array(directed.maximum(directed.T))

    rows, columns, weights = kin.closest
    now, then = matrix(place[rows], place[columns], weights), matrix(*earlier.pairs)
    difference = abs(now - then)
    difference.data[difference.data < ROUNDING] = 0
    total: Floats = now.sum(axis=1) + then.sum(axis=1)
    return np.asarray(difference.sum(axis=1) / np.maximum(total, ROUNDING))[place]
