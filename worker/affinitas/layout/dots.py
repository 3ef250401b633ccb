"""Large maps: nodes are dots, and twins form a rosette."""

from math import isqrt, sqrt

import numpy as np

from affinitas.affinity.pairs import Floats
from affinitas.layout.geometry import places_in, sum_by
from affinitas.layout.neighbours import Kin
from affinitas.layout.placement import Points
from affinitas.layout.spacing import Shapes

FILL = 0.075
PADDING = 1.0  # around each body
INSET = 1.5  # from a rosette to the edge of its patch
RING = 6  # up to so many twins stand in a ring; more fill a honeycomb from its centre


def radii_of(counts: Floats) -> Floats:
    scale = min(0.8, 18 / sqrt(counts.max(initial=1)))
    return np.round(2 + scale * np.sqrt(counts), 1)


def rosettes(kin: Kin, radii: Floats) -> Shapes:
    widest, reach = np.zeros((2, len(kin.first)))
    np.maximum.at(widest, kin.body, radii)
    place = places_in(kin.body)
    size = kin.sizes[kin.body]
    ring = np.exp(2j * np.pi * place / size) / (2 * np.sin(np.pi / np.maximum(size, 2)))
    offsets = np.where(size <= RING, ring, _honeycomb(int(size.max()))[place])
    offsets *= 2 * widest[kin.body] + 0.6
    offsets -= (sum_by(kin.body, offsets) / kin.sizes)[kin.body]
    np.maximum.at(reach, kin.body, np.abs(offsets))
    reach += widest + PADDING + INSET * (kin.sizes > 1)
    return Shapes(np.asarray(reach * (1 + 1j)), offsets.round(1), round=True, fill=FILL)


def _honeycomb(count: int) -> Points:
    steps = np.arange(-(side := isqrt(count) + 1), side + 1)
    cells = (steps[:, None] + steps * np.exp(1j * np.pi / 3)).ravel()
    return np.asarray(cells[np.lexsort((np.angle(cells), np.round(np.abs(cells), 6)))[:count]])
