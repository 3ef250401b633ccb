"""A body that stands among strangers leaps to its kin, where no small step would lead it."""

import numpy as np

from affinitas.affinity.pairs import Indices
from affinitas.layout.geometry import nearest, places_in, spiral
from affinitas.layout.neighbours import CLOSEST, Kin
from affinitas.layout.placement import Points
from affinitas.layout.spacing import Shapes

GUESTS = 4  # the most that leap to one node at once
WORTH_IT = 0.75  # the least gain, in neighbours


def beside(points: Points, hosts: Indices, shapes: Shapes) -> Points:
    """A spot near the point of each of `hosts`. Several guests of one host spiral outwards."""
    turn = np.sign(spiral(hosts + 1))
    return np.asarray(points[hosts] + shapes.unit * turn * spiral(places_in(hosts) + 1))


def leap(centres: Points, kin: Kin, shapes: Shapes, bodies: Indices, most: int) -> Points:
    """Each of `bodies` tries the places of its closest. The `most` that gain most go there."""
    points = centres[kin.body] + shapes.offsets
    nodes = kin.first[bodies]
    hosts = np.column_stack([nodes, kin.table[nodes]])
    asked, row = np.unique(hosts, return_inverse=True)
    around = kin.body[nearest(points, asked, CLOSEST + 1)][row]
    own = bodies[:, None, None]
    other = around != own
    ranks = other.cumsum(axis=2)
    other &= ranks <= CLOSEST
    near = other & (ranks <= kin.wanted[nodes, None, None])
    scores = (near & kin.welcomes(own, around)).sum(axis=2) * CLOSEST
    scores = scores / np.maximum(kin.wanted[nodes, None], 1)
    scores += (other & kin.welcomes(around, own)).sum(axis=2)
    scores[:, 0] += WORTH_IT
    host = hosts[np.arange(len(bodies)), scores.argmax(axis=1)]
    goes = kin.body[host] != bodies
    # Two that want each other's places would only swap, so the one with the lower number stays.
    leaving = np.zeros(len(centres), dtype=bool)
    leaving[bodies[goes]] = True
    goes &= ~leaving[kin.body[host]] | (kin.body[host] < bodies)
    goes[goes] = places_in(host[goes]) < GUESTS
    gains = (scores.max(axis=1) - scores[:, 0]) * goes
    goes[np.argsort(-gains, kind="stable")[most:]] = False
    centres = centres.copy()
    centres[bodies[goes]] = beside(points, host[goes], shapes)
    return centres
