"""A fresh layout, and the revision of an earlier one that keeps it familiar."""

import numpy as np

from affinitas.affinity.pairs import Floats
from affinitas.layout.embedding import embed
from affinitas.layout.geometry import clipped, firsts, nearest
from affinitas.layout.islands import HANDFUL, LEEWAY, extents, pack, repack, shores
from affinitas.layout.leaps import beside, leap
from affinitas.layout.neighbours import CLOSEST, Kin, kin_of
from affinitas.layout.placement import Mask, Points
from affinitas.layout.recall import Recalled
from affinitas.layout.refinement import refine, share_kept
from affinitas.layout.spacing import Shapes, separate

# A fresh map's rounds of refinement, the share of its bodies that may then leap, and more rounds.
FOR_DOTS = (2, 0.2, 6)
FOR_BOXES = (6, 0.1, 14)  # more boxes would crowd out those that they leap to
GOOD_ENOUGH = 0.85  # a large map that keeps this share of neighbours before the leaps is done
# Shares of a body's affinities that have changed.
STIRRED = 0.05
UPROOTED = 0.5
UPHEAVAL = 0.35  # an island with this share of new and uprooted bodies is laid out afresh
ROAMING = 0.25  # the largest share of nodes that may go anywhere on their islands
MISFITS = 8  # among them so many bodies that earlier changes have left among strangers
LEASH = 0.006  # how far any other may go across and down, as a share of the map's width
GROWTH = 0.012  # the most that a crowded island grows in one revision
# If the median node moves further than this share of the width, all of that is cut back.
FAMILIAR = 0.009
LIBERTIES = (1.0, 0.4, 0.0)
AROUND = 50  # on a large map, so many nodes around each stirred one make way


def fresh(kin: Kin, shapes: Shapes) -> Points:
    centres = pack(embed(kin, shapes), kin, shapes)
    limits = shores(centres, kin, shapes)
    nodes, bodies = np.arange(len(kin.body)), np.arange(len(centres))
    first, leaping, second = FOR_DOTS if shapes.round else FOR_BOXES
    centres = refine(centres, kin, shapes, nodes, limits, first)
    if not shapes.round or share_kept(centres, kin, shapes) < GOOD_ENOUGH:
        centres = leap(centres, kin, shapes, bodies, int(leaping * len(bodies)))
        centres = refine(centres, kin, shapes, nodes, limits, second)
    return pack(separate(pack(centres, kin, shapes), shapes), kin, shapes)


def revised(recalled: Recalled, kin: Kin, shapes: Shapes) -> Points:
    centres, change = recalled.centres.copy(), recalled.change
    new = np.isnan(centres)
    bodies = np.bincount(kin.island)
    upset = np.bincount(kin.island, new | (change > UPROOTED))
    homeless = upset > np.maximum(UPHEAVAL * bodies, HANDFUL)
    homeless |= np.bincount(kin.island, new) == bodies
    if homeless.all():
        return fresh(kin, shapes)

    anew = homeless[kin.island]
    if anew.any():
        nodes = np.flatnonzero(anew[kin.body])
        part = Shapes(shapes.halves[anew], shapes.offsets[nodes], shapes.round, shapes.fill)
        centres[anew] = fresh(kin_of(kin.affinities[nodes][:, nodes]), part)
    _lodge(centres, kin, shapes)
    start = repack(centres, kin, shapes, homeless)
    change = np.where(new, 1, change) * ~anew
    for liberty in LIBERTIES:
        centres = _grown(start, kin, shapes, liberty)
        if change.max() > STIRRED:
            centres = _settled(centres, kin, shapes, change, liberty)
        centres = repack(separate(centres, shapes), kin, shapes, np.zeros_like(homeless))
        moves = np.sort(np.abs(centres - start)[kin.body])
        if moves[len(moves) // 2] < FAMILIAR * np.ptp(start.real):
            break
    return centres


def _lodge(centres: Points, kin: Kin, shapes: Shapes) -> None:
    """Puts each body that has no place beside its closest that has one."""
    rows, columns, weights = kin.closest
    guests = kin.body[np.concatenate([rows, columns])]
    hosts = kin.body[np.concatenate([columns, rows])]
    weights = np.tile(weights, 2)
    while (waiting := np.isnan(centres)[guests]).any():
        guests, hosts, weights = guests[waiting], hosts[waiting], weights[waiting]
        ready = np.flatnonzero(~np.isnan(centres[hosts]))
        best = ready[firsts(guests[ready], weights[ready])]
        centres[guests[best]] = beside(centres, hosts[best], shapes)


def _grown(centres: Points, kin: Kin, shapes: Shapes, liberty: float) -> Points:
    low, high = extents(centres, kin, shapes)
    needed = LEEWAY * np.bincount(kin.island, shapes.areas) / shapes.fill
    lack = np.sqrt(needed / (high - low).real / (high - low).imag) - 1
    growth = lack.clip(0, liberty * GROWTH) * (np.bincount(kin.island) > HANDFUL)
    return np.asarray(centres + (centres - low[kin.island]) * growth[kin.island])


def _settled(centres: Points, kin: Kin, shapes: Shapes, change: Floats, liberty: float) -> Points:
    """The bodies that have changed most find their places, and those around them make way."""
    low, high = shores(centres, kin, shapes)
    stirred = np.argsort(-change, kind="stable")[: np.count_nonzero(change > STIRRED)]
    within = np.cumsum(kin.sizes[stirred]) <= liberty * ROAMING * len(kin.body)
    stirred = stirred[within | (change[stirred] > UPROOTED)]
    centres = leap(centres, kin, shapes, stirred, len(stirred))
    free = np.zeros(len(centres), dtype=bool)
    free[stirred] = True
    points = centres[kin.body] + shapes.offsets
    moving = _with_neighbours(free, points, kin, AROUND) | (not shapes.round)
    stood = centres
    centres = leap(centres, kin, shapes, np.flatnonzero(moving), int(liberty * MISFITS))
    free |= centres != stood

    points = centres[kin.body] + shapes.offsets
    spare = liberty * ROAMING * len(points) / max(int(kin.sizes[free].sum()), 1)
    free = _with_neighbours(free, points, kin, int(np.clip(spare, 1, AROUND / 2)))
    watching = _with_neighbours(moving | free, points, kin, CLOSEST)
    leash = np.where(free, np.inf, liberty * LEASH * centres.real.max() * moving).repeat(2)
    reach = (centres.view(float) - leash).view(complex), (centres.view(float) + leash).view(complex)
    limits = clipped(low, *reach), clipped(high, *reach)
    return refine(centres, kin, shapes, np.flatnonzero(watching[kin.body]), limits)


def _with_neighbours(bodies: Mask, points: Points, kin: Kin, count: int) -> Mask:
    more = bodies.copy()
    more[kin.body[nearest(points, kin.first[bodies], count)]] = True
    return more
