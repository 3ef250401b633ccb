"""Incremental layout: an earlier map follows a change, and keeps the reader's mental map."""

import numpy as np

from affinitas.affinity.pairs import Flags, Floats
from affinitas.layout import packing
from affinitas.layout.changes import Changes
from affinitas.layout.fresh import fresh_layout
from affinitas.layout.geometry import clipped, firsts, nearest
from affinitas.layout.neighbours import CLOSEST, NeighbourGraph, neighbour_graph
from affinitas.layout.overlap import Shapes, separate
from affinitas.layout.placement import Points
from affinitas.layout.refinement import refine
from affinitas.layout.relocation import beside, relocate

# Shares of a supernode's affinities that have changed.
MINOR_CHANGE = 0.05
MAJOR_CHANGE = 0.5
REDRAW_SHARE = 0.35  # a component with this share of major changes is laid out afresh
MOST_FREE = 0.25  # the largest share of nodes that may go anywhere in their components
MOST_RELOCATED = 8  # among them so many supernodes that earlier changes have left badly placed
LONGEST_MOVE = 0.006  # of any other, across and down, as a share of the map's width
MOST_GROWTH = 0.012  # of a crowded component, in one build
# If the median node moves further than this share of the width, all of that is scaled back.
MEDIAN_MOVE = 0.009
MOBILITIES = (1.0, 0.4, 0.0)
NEIGHBOURHOOD = 50  # on a large map, so many nodes around each changed one make way


def incremental_layout(changes: Changes, graph: NeighbourGraph, shapes: Shapes) -> Points:
    centres, change = changes.centres.copy(), changes.change
    new = np.isnan(centres)
    supernodes = np.bincount(graph.component)
    major = np.bincount(graph.component, new | (change > MAJOR_CHANGE))
    redrawn = major > np.maximum(REDRAW_SHARE * supernodes, packing.SMALL_COMPONENT)
    redrawn |= np.bincount(graph.component, new) == supernodes
    if redrawn.all():
        return fresh_layout(graph, shapes)

    anew = redrawn[graph.component]
    if anew.any():
        nodes = np.flatnonzero(anew[graph.supernode])
        part = Shapes(shapes.halves[anew], shapes.offsets[nodes], shapes.round, shapes.fill)
        centres[anew] = fresh_layout(neighbour_graph(graph.affinities[nodes][:, nodes]), part)
    _insert_new(centres, graph, shapes)
    start = packing.repack(centres, graph, shapes, redrawn)
    change = np.where(new, 1, change) * ~anew
    for mobility in MOBILITIES:
        centres = _grown(start, graph, shapes, mobility)
        if change.max() > MINOR_CHANGE:
            centres = _adjusted(centres, graph, shapes, change, mobility)
        centres = packing.repack(separate(centres, shapes), graph, shapes, np.zeros_like(redrawn))
        moves = np.sort(np.abs(centres - start)[graph.supernode])
        if moves[len(moves) // 2] < MEDIAN_MOVE * np.ptp(start.real):
            break
    return centres


def _insert_new(centres: Points, graph: NeighbourGraph, shapes: Shapes) -> None:
    """Puts each supernode that has no place beside its closest that has one."""
    rows, columns, weights = graph.closest
    sources = graph.supernode[np.concatenate([rows, columns])]
    targets = graph.supernode[np.concatenate([columns, rows])]
    weights = np.tile(weights, 2)
    while (waiting := np.isnan(centres)[sources]).any():
        sources, targets, weights = sources[waiting], targets[waiting], weights[waiting]
        ready = np.flatnonzero(~np.isnan(centres[targets]))
        best = ready[firsts(sources[ready], weights[ready])]
        centres[sources[best]] = beside(centres, targets[best], shapes)


def _grown(centres: Points, graph: NeighbourGraph, shapes: Shapes, mobility: float) -> Points:
    low, high = packing.extents(centres, graph, shapes)
    needed = packing.FRAME_SLACK * packing.needed_areas(graph, shapes)
    lack = np.sqrt(needed / (high - low).real / (high - low).imag) - 1
    growth = lack.clip(0, mobility * MOST_GROWTH) * packing.is_large(graph)
    return np.asarray(centres + (centres - low[graph.component]) * growth[graph.component])


def _adjusted(
    centres: Points, graph: NeighbourGraph, shapes: Shapes, change: Floats, mobility: float
) -> Points:
    """The supernodes that have changed most find their places, and those around them make way."""
    low, high = packing.frame_limits(centres, graph, shapes)
    changed = np.argsort(-change, kind="stable")[: np.count_nonzero(change > MINOR_CHANGE)]
    within = np.cumsum(graph.sizes[changed]) <= mobility * MOST_FREE * len(graph.supernode)
    changed = changed[within | (change[changed] > MAJOR_CHANGE)]
    centres = relocate(centres, graph, shapes, changed, len(changed))
    free = np.zeros(len(centres), dtype=bool)
    free[changed] = True
    points = centres[graph.supernode] + shapes.offsets
    moving = _with_neighbours(free, points, graph, NEIGHBOURHOOD) | (not shapes.round)
    before = centres
    most = int(mobility * MOST_RELOCATED)
    centres = relocate(centres, graph, shapes, np.flatnonzero(moving), most)
    free |= centres != before

    points = centres[graph.supernode] + shapes.offsets
    spare = mobility * MOST_FREE * len(points) / max(int(graph.sizes[free].sum()), 1)
    free = _with_neighbours(free, points, graph, int(np.clip(spare, 1, NEIGHBOURHOOD / 2)))
    scored = _with_neighbours(moving | free, points, graph, CLOSEST)
    longest = np.where(free, np.inf, mobility * LONGEST_MOVE * centres.real.max() * moving)
    reach = [(centres.view(float) + side * longest.repeat(2)).view(complex) for side in (-1, 1)]
    limits = clipped(low, *reach), clipped(high, *reach)
    return refine(centres, graph, shapes, np.flatnonzero(scored[graph.supernode]), limits)


def _with_neighbours(supernodes: Flags, points: Points, graph: NeighbourGraph, count: int) -> Flags:
    more = supernodes.copy()
    more[graph.supernode[nearest(points, graph.representative[supernodes], count)]] = True
    return more
