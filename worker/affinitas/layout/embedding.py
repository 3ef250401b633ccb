"""The map's broad shape, by the forces of t-SNE (van der Maaten and Hinton 2008).

With q = 1 / (1 + d²), each node is drawn to its closest with a force of p·q·d, and driven from all
others with one of ρ·q²·d. ρ is set, not normalised, so that maps of all sizes are equally dense,
and a pull towards its middle gives each island the shape of a page.

Clusters cannot pass through each other. So close nodes are merged, again and again, and the layout
of each coarse graph is the start of the next finer one. A fixed number of steps thus suits
any size.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.pairs import Floats, Indices, Pairs, entries_of
from affinitas.layout.geometry import bounds_by, firsts, sum_by
from affinitas.layout.islands import HANDFUL, LEEWAY, frames, in_rows
from affinitas.layout.neighbours import Kin, components
from affinitas.layout.placement import Mask, Points
from affinitas.layout.repulsion import Repulsion
from affinitas.layout.spacing import Shapes

STEPS = 100  # on each level
STEPS_FOR_DOTS = 56  # a large map has more levels, and gains little from more
REPULSION = (0.02, 0.2)  # ρ grows, so that clusters sort themselves out before they swell
GRAVITY = 12.0
RATE = 3.2
MOMENTUM = 0.85
AREA = 1.3  # for a node, in the forces' own units
COARSEST = 12  # bodies, beyond one for each island
SEED = 0


class _Level(NamedTuple):
    ties: Pairs  # p between bodies, both ways, by rows
    island: Indices  # of each body
    body: Indices  # of each node
    offsets: Points  # of each node from its body
    charges: Floats  # of each node, 1 on average


def embed(kin: Kin, shapes: Shapes) -> Points:
    """The bodies' centres on the page. Each island lies around the origin."""
    rows, columns, weights = kin.closest
    shares = weights / np.bincount(rows, weights)[rows]
    charges = np.sqrt(shapes.areas / kin.sizes)[kin.body]
    unit = np.sqrt(shapes.areas.sum() / shapes.fill / len(kin.body) / AREA)
    ties = _between(Pairs(rows, columns, shares), kin.body)
    level = _Level(ties, kin.island, kin.body, shapes.offsets / unit, charges / charges.mean())
    steps = STEPS_FOR_DOTS if shapes.round else STEPS
    centres = _laid_out(level, steps, np.random.default_rng(SEED))

    # Each island gets the spread of a page on which its bodies have room.
    bodies = np.bincount(kin.island)
    centres -= (sum_by(kin.island, centres) / bodies)[kin.island]
    spread = np.bincount(kin.island, np.abs(centres) ** 2) / bodies
    ground = np.bincount(kin.island, shapes.areas) / shapes.fill * (1 - 1 / bodies)
    factor = np.abs(frames(ground)) / np.sqrt(3 * spread + 1e-9)
    centres *= factor[kin.island]
    if shapes.round:  # the many dots beyond the frame would be pressed against it in a line
        low, high = bounds_by(kin.island, centres, centres)
        fit = 2 * LEEWAY * frames(ground).view(float) / ((high - low).view(float) + 1e-9)
        fit = np.where(np.repeat(bodies, 2) > HANDFUL, fit.clip(0.8, 1), 1).view(complex)
        centres = (centres.view(float) * fit[kin.island].view(float)).view(complex)
    return centres


def _laid_out(level: _Level, steps: int, random: np.random.Generator) -> Points:
    count = len(level.island)
    centres: Points = 0.3 * random.standard_normal(2 * count).view(complex)
    if count - (level.island.max() + 1) > COARSEST:
        group, coarse = _coarser(level, random)
        nodes = np.bincount(level.island[level.body]) / np.bincount(coarse.island)
        centres += _laid_out(coarse, steps, random)[group] * np.sqrt(nodes)[level.island]
    # A body that has an island to itself has nowhere to go.
    if (tied := np.bincount(level.ties.rows, minlength=count) > 0).any():
        centres[tied] = _relaxed(centres[tied], _only(level, tied), steps)
    return centres


def _only(level: _Level, bodies: Mask) -> _Level:
    (rows, columns, pulls), island, body, offsets, charges = level
    number, nodes = np.cumsum(bodies) - 1, bodies[body]
    ties = Pairs(number[rows], number[columns], pulls)
    island = np.unique(island[bodies], return_inverse=True)[1]
    return _Level(ties, island, number[body[nodes]], offsets[nodes], charges[nodes])


def _coarser(level: _Level, random: np.random.Generator) -> tuple[Indices, _Level]:
    """Each body joins the one that pulls it most for their size."""
    rows, columns, pulls = level.ties
    mass = np.bincount(level.body, level.charges).astype(float)
    luck = random.uniform(0.9, 1.1, len(rows))  # or a chain of equal pulls would merge at once
    best = firsts(rows, luck * pulls / (mass[rows] * mass[columns]))
    group = components(len(mass), rows[best], columns[best])
    mass = np.bincount(group, mass * (group.max() + 1) / mass.sum()).astype(float)
    rows, columns, pulls = _between(level.ties, group)
    own = np.arange(len(mass))
    ties = _between(Pairs(rows, columns, pulls * mass[rows] / np.bincount(rows, pulls)[rows]), own)
    island = level.island[np.unique(group, return_index=True)[1]]
    return group, _Level(ties, island, own, np.zeros(len(mass), dtype=complex), mass)


def _between(ties: Pairs, group: Indices) -> Pairs:
    """The sums of the ties between different groups, made equal in both directions."""
    count = group.max() + 1
    rows, columns = group[ties.rows], group[ties.columns]
    keep = rows != columns
    directed = csr_array((ties.weights[keep] / 2, (rows[keep], columns[keep])), (count, count))
    return entries_of(csr_array(directed + directed.T))


def _relaxed(start: Points, level: _Level, steps: int) -> Points:
    """Gradient descent with momentum, in single precision."""
    (rows, columns, pulls), island, body, offsets, charges = level
    mass = np.bincount(body, charges)
    halves = frames(np.bincount(island, mass * AREA).astype(float))
    # All islands share one grid, on which each has a plot of its own.
    plots = 2.2 * halves + (1 + 1j)
    corners = in_rows(plots, np.argsort(-plots.imag, kind="stable"))
    far = corners + plots
    repulsion = Repulsion(complex(far.real.max(), far.imag.max()), charges)
    homes = (corners + plots / 2)[island[body]].astype(np.complex64)

    axes = halves[island].astype(np.complex64).view(np.float32)  # x and y in turn
    gravity = (GRAVITY * np.repeat(mass, 2) / axes).astype(np.float32)
    rate = (RATE / (np.bincount(rows, pulls, len(mass)) + mass / 2)).astype(np.float32)
    starts = np.unique(rows, return_index=True)[1]
    pulls, offsets = pulls.astype(np.float32), offsets.astype(np.complex64)
    centres = start.astype(np.complex64)
    speed = np.zeros_like(centres)
    for step, strength in enumerate(np.geomspace(*REPULSION, steps).tolist()):
        unfolded = min(1.0, 2 * step / steps) * offsets  # twins start on one spot
        force = sum_by(body, repulsion(centres.take(body) + homes + unfolded))
        out = (centres.view(np.float32) / axes).clip(-1.2, 1.2)
        force -= (gravity * out * out * out).view(np.complex64)
        force *= strength
        apart = centres.take(columns) - centres.take(rows)
        force += np.add.reduceat(apart * (pulls / (1 + np.abs(apart) ** 2)), starts)
        speed *= MOMENTUM
        speed += rate * force
        centres += speed
    return centres.astype(complex)
