"""Regions: circles on the map in which most nodes share a trait that is rarer elsewhere.

They are found by a spatial scan statistic (Kulldorff 1997, the Bernoulli model). Circles of all
sizes are tried all over the map, and scored by the log-likelihood ratio of the trait's share inside
to its share outside.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import log
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial import KDTree
from scipy.special import rel_entr

from affinitas.affinity.matrices import frequencies, ratio, with_values
from affinitas.affinity.pairs import Flags, Floats, Indices, Sparse, entries_of
from affinitas.layout.geometry import places_in

SMALLEST = 5  # nodes in a circle that is tried; each further size is twice the last
LARGEST = 1500
OVERLAP = 4  # circles of one size around each node
TRIED = 900  # of each size
MOST = 500
NESTED = 2.5  # a region within another has at most one in so many of its nodes


class Circle(NamedTuple):
    centre: Floats
    radius: float
    nodes: Indices  # all within it
    bearers: Indices  # those with the trait: more than half
    trait: int
    others: Indices  # the further traits of most of its nodes, the most telling first
    score: float


class Traits(NamedTuple):
    of: Sparse  # nodes × traits
    worth: Floats  # of each as a name
    fewest: Indices  # bearers that make a region
    is_subject: Flags  # a region of another kind, such as a place, may lie over a subject's


def find_circles(positions: Floats, traits: Traits, weights: Floats) -> list[Circle]:
    """The most telling first. `weights` says how much each node matters."""
    if len(positions) < 2 * SMALLEST or not traits.of.nnz:
        return []
    scan = _Scan(positions, traits, weights)
    # For each kind of trait and each node, the size of the smallest region that names it.
    named = np.full((2, len(positions)), np.inf)
    said: defaultdict[int, set[int]] = defaultdict(set)  # where each trait is known already

    def is_new(trait: int, bearers: Indices) -> bool:
        taken = named[int(traits.is_subject[trait]), bearers] < NESTED * len(bearers)
        known = said[trait].intersection(bearers.tolist())
        return 2 * int(taken.sum()) < len(bearers) and 4 * len(known) < len(bearers)

    found = []
    for _, trait, nodes in sorted(scan.candidates(), key=lambda each: -each[0]):
        bearers = nodes[scan.bears(nodes, trait)]
        circle = scan.fitted(trait, bearers) if is_new(trait, bearers) else None
        if circle and is_new(trait, circle.bearers):
            sizes = named[int(traits.is_subject[trait])]
            sizes[circle.bearers] = np.minimum(sizes[circle.bearers], len(circle.bearers))
            alike = circle.others[traits.is_subject[circle.others] == traits.is_subject[trait]]
            for each in trait, *alike.tolist():
                said[each].update(circle.nodes.tolist())
            found.append(circle)
            if len(found) == MOST:
                break
    return sorted(found, key=lambda circle: -circle.score)


class _Scan:
    def __init__(self, positions: Floats, traits: Traits, weights: Floats) -> None:
        self.positions, self.traits, self.weights = positions, traits, weights
        self.tree = KDTree(positions)
        self.totals = frequencies(traits.of)
        self.columns = traits.of.tocsc()
        self.chance = log(len(positions))  # about the best that a scattered trait would score

    def candidates(self) -> Iterator[tuple[float, int, Indices]]:
        """A score, a trait and the circle's nodes."""
        count, of = len(self.positions), self.traits.of
        weighted = with_values(of, self.weights[entries_of(of)[0]])
        size = SMALLEST
        while size <= min(count / 2, LARGEST):
            # The tree's order keeps neighbours together, so its steps spread evenly over the map.
            seeds = self.tree.indices[:: -(-size // OVERLAP)]
            nodes = np.asarray(self.tree.query(self.positions[seeds], size)[1])
            cells = np.ones(nodes.size), nodes.ravel(), np.arange(0, nodes.size + 1, size)
            within: Sparse = csr_array(cells, shape=(len(seeds), count))
            circles, traits, bearers = entries_of(within @ of)
            most = bearers > size / 2
            scores = self._score(
                traits[most], bearers[most], size, (within @ weighted).data[most] / bearers[most]
            )
            circles, traits = circles[most], traits[most]
            # Few traits of one circle, or one vast miscellany would crowd out all else.
            order = np.lexsort((-scores, circles))
            order = order[(places_in(circles[order]) < 3) & (scores[order] > 0)]
            for each in order[np.argsort(-scores[order], kind="stable")[:TRIED]].tolist():
                yield scores[each], int(traits[each]), nodes[circles[each]]
            size *= 2

    def bears(self, nodes: Indices, trait: int) -> Flags:
        starts = self.columns.indptr
        bearing = np.zeros(len(self.positions), dtype=bool)
        bearing[self.columns.indices[starts[trait] : starts[trait + 1]]] = True
        return bearing[nodes]

    def fitted(self, trait: int, bearers: Indices) -> Circle | None:
        """The best circle around the middle of these nodes, if any has a majority."""
        centre = np.round(self.positions[bearers].mean(axis=0), 1)
        count = min(3 * len(bearers), len(self.positions))
        distances, nodes = map(np.asarray, self.tree.query(centre, count))
        bears = self.bears(nodes, trait)
        inside, sizes = np.cumsum(bears)[:-1], np.arange(1, count)
        weight = ratio(np.cumsum(bears * self.weights[nodes])[:-1], inside)
        scores = self._score(trait, inside, sizes, weight)
        scores *= (inside > sizes / 2) & (np.diff(distances) > 0.02)
        if not scores[last := int(scores.argmax())]:
            return None
        nodes, radius = nodes[: last + 1], round(float(distances[last]) + 0.01, 2)
        starts, columns = self.traits.of.indptr, self.traits.of.indices
        theirs = np.concatenate([columns[starts[node] : starts[node + 1]] for node in nodes])
        others, shares = np.unique(theirs, return_counts=True)
        most = (shares > len(nodes) / 2) & (others != trait)
        telling = self._score(others[most], shares[most], len(nodes), 1.0)
        others = others[most][np.argsort(-telling, kind="stable")[: np.count_nonzero(telling)]]
        return Circle(centre, radius, nodes, nodes[bears[: last + 1]], trait, others, scores[last])

    def _score(
        self,
        traits: Indices | int,
        inside: Floats | Indices,
        size: Indices | int,
        weight: Floats | float,
    ) -> Floats:
        """0 unless the trait is commoner in the circle than chance explains."""
        count, total = len(self.positions), self.totals[traits]
        share = total / count
        evidence = sum(
            rel_entr(some, all * share) + rel_entr(all - some, all * (1 - share))
            for some, all in ((inside, size), (total - inside, count - size))
        )
        beyond_chance = (evidence > self.chance) & (inside > size * share)
        beyond_chance &= inside >= self.traits.fewest[traits]
        return np.where(beyond_chance, evidence * self.traits.worth[traits] * weight, 0.0)
