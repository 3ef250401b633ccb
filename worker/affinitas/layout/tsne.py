"""The map's broad shape, by the forces of t-SNE (van der Maaten and Hinton 2008).

With q = 1 / (1 + d²), each node is drawn to its closest with a force of p·q·d, and driven from all
others with one of ρ·q²·d. ρ is set, not normalised, so that maps of all sizes are equally dense,
and a pull towards its middle gives each component the shape of a page.

Clusters cannot pass through each other. So close nodes are merged, again and again, and the layout
of each coarse graph is the start of the next finer one. A fixed number of steps thus suits
any size.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.components import components
from affinitas.affinity.pairs import Flags, Floats, Indices, Pairs, entries_of
from affinitas.layout.geometry import bounds_by, firsts, sum_by
from affinitas.layout.neighbours import NeighbourGraph
from affinitas.layout.overlap import Shapes
from affinitas.layout.packing import FRAME_SLACK, frames, in_rows, is_large, needed_areas
from affinitas.layout.placement import Points
from affinitas.layout.repulsion import Repulsion

STEPS = 100  # on each level
STEPS_FOR_DISCS = 56  # a large map has more levels, and gains little from more
REPULSION = (0.02, 0.2)  # ρ grows, so that clusters sort themselves out before they swell
GRAVITY = 12.0
LEARNING_RATE = 3.2
MOMENTUM = 0.85
AREA = 1.3  # for a node, in the forces' own units
COARSEST = 12  # supernodes, beyond one for each component
SEED = 0


class _Level(NamedTuple):
    edges: Pairs  # p between supernodes, both ways, by rows
    component: Indices  # of each supernode
    supernode: Indices  # of each node
    offsets: Points  # of each node from its supernode
    charges: Floats  # of each node, 1 on average


def embed(graph: NeighbourGraph, shapes: Shapes) -> Points:
    """The supernodes' centres on the page. Each component lies around the origin."""
    rows, columns, weights = graph.closest
    shares = weights / np.bincount(rows, weights)[rows]
    charges = np.sqrt(shapes.areas / graph.sizes)[graph.supernode]
    unit = np.sqrt(shapes.areas.sum() / shapes.fill / len(graph.supernode) / AREA)
    edges = _between(Pairs(rows, columns, shares), graph.supernode)
    charges /= charges.mean()
    level = _Level(edges, graph.component, graph.supernode, shapes.offsets / unit, charges)
    steps = STEPS_FOR_DISCS if shapes.round else STEPS
    centres = _multilevel(level, steps, np.random.default_rng(SEED))

    # Each component gets the spread of a page on which its supernodes have room.
    supernodes = np.bincount(graph.component)
    centres -= (sum_by(graph.component, centres) / supernodes)[graph.component]
    spread = np.bincount(graph.component, np.abs(centres) ** 2) / supernodes
    area = needed_areas(graph, shapes) * (1 - 1 / supernodes)
    factor = np.abs(frames(area)) / np.sqrt(3 * spread + 1e-9)
    centres *= factor[graph.component]
    if shapes.round:  # the many nodes beyond the frame would be pressed against it in a line
        low, high = bounds_by(graph.component, centres, centres)
        fit = 2 * FRAME_SLACK * frames(area).view(float) / ((high - low).view(float) + 1e-9)
        fit = np.where(is_large(graph).repeat(2), fit.clip(0.8, 1), 1).view(complex)
        centres = (centres.view(float) * fit[graph.component].view(float)).view(complex)
    return centres


def _multilevel(level: _Level, steps: int, random: np.random.Generator) -> Points:
    count = len(level.component)
    centres: Points = 0.3 * random.standard_normal(2 * count).view(complex)
    if count - (level.component.max() + 1) > COARSEST:
        group, coarse = _coarser(level, random)
        nodes = np.bincount(level.component[level.supernode]) / np.bincount(coarse.component)
        centres += _multilevel(coarse, steps, random)[group] * np.sqrt(nodes)[level.component]
    # A supernode that has a component to itself has nowhere to go.
    if (linked := np.bincount(level.edges.rows, minlength=count) > 0).any():
        centres[linked] = _descend(centres[linked], _only(level, linked), steps)
    return centres


def _only(level: _Level, supernodes: Flags) -> _Level:
    (rows, columns, weights), component, supernode, offsets, charges = level
    number, nodes = np.cumsum(supernodes) - 1, supernodes[supernode]
    edges = Pairs(number[rows], number[columns], weights)
    component = np.unique(component[supernodes], return_inverse=True)[1]
    return _Level(edges, component, number[supernode[nodes]], offsets[nodes], charges[nodes])


def _coarser(level: _Level, random: np.random.Generator) -> tuple[Indices, _Level]:
    """Each supernode joins the one that attracts it most for their size."""
    rows, columns, weights = level.edges
    mass = np.bincount(level.supernode, level.charges).astype(float)
    jitter = random.uniform(0.9, 1.1, len(rows))  # or a chain of equal weights would merge at once
    best = firsts(rows, jitter * weights / (mass[rows] * mass[columns]))
    group = components(len(mass), rows[best], columns[best])
    mass = np.bincount(group, mass * (group.max() + 1) / mass.sum()).astype(float)
    rows, columns, weights = _between(level.edges, group)
    own = np.arange(len(mass))
    weights = weights * mass[rows] / np.bincount(rows, weights)[rows]
    edges = _between(Pairs(rows, columns, weights), own)
    component = level.component[np.unique(group, return_index=True)[1]]
    return group, _Level(edges, component, own, np.zeros(len(mass), dtype=complex), mass)


def _between(edges: Pairs, group: Indices) -> Pairs:
    """The sums of the edges between different groups, made equal in both directions."""
    count = group.max() + 1
    rows, columns = group[edges.rows], group[edges.columns]
    keep = rows != columns
    directed = csr_array((edges.weights[keep] / 2, (rows[keep], columns[keep])), (count, count))
    return entries_of(csr_array(directed + directed.T))


def _descend(start: Points, level: _Level, steps: int) -> Points:
    """Gradient descent with momentum, in single precision."""
    (rows, columns, weights), component, supernode, offsets, charges = level
    mass = np.bincount(supernode, charges)
    halves = frames(np.bincount(component, mass * AREA).astype(float))
    # All components share one grid, on which each has a tile of its own.
    tiles = 2.2 * halves + (1 + 1j)
    corners = in_rows(tiles, np.argsort(-tiles.imag, kind="stable"))
    far = corners + tiles
    repulsion = Repulsion(complex(far.real.max(), far.imag.max()), charges)
    origins = (corners + tiles / 2)[component[supernode]].astype(np.complex64)

    axes = halves[component].astype(np.complex64).view(np.float32)  # x and y in turn
    gravity = (GRAVITY * np.repeat(mass, 2) / axes).astype(np.float32)
    rate = (LEARNING_RATE / (np.bincount(rows, weights, len(mass)) + mass / 2)).astype(np.float32)
    starts = np.unique(rows, return_index=True)[1]
    weights, offsets = weights.astype(np.float32), offsets.astype(np.complex64)
    centres = start.astype(np.complex64)
    velocity = np.zeros_like(centres)
    for step, strength in enumerate(np.geomspace(*REPULSION, steps).tolist()):
        unfolded = min(1.0, 2 * step / steps) * offsets  # twins start on one spot
        force = sum_by(supernode, repulsion(centres.take(supernode) + origins + unfolded))
        out = (centres.view(np.float32) / axes).clip(-1.2, 1.2)
        force -= (gravity * out * out * out).view(np.complex64)
        force *= strength
        apart = centres.take(columns) - centres.take(rows)
        force += np.add.reduceat(apart * (weights / (1 + np.abs(apart) ** 2)), starts)
        velocity *= MOMENTUM
        velocity += rate * force
        centres += velocity
    return centres.astype(complex)
