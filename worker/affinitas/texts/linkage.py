"""Forms become texts by average linkage, in rounds that join reciprocal nearest neighbours.

Two clusters are joined only if their forms are alike on average and their leading forms are alike
too, so that a chain of near matches does not become one text.
"""

from dataclasses import dataclass

import numpy as np

from affinitas.texts.candidates import candidates
from affinitas.texts.comparison import DOUBT, Comparison, Flags
from affinitas.texts.overlap import Indices, Values, distinct_pairs

JOIN = 0.6  # the least mean likelihood
LEADERS = 0.15  # the least likelihood of the two leading forms
MARGIN = 0.03  # within which two rivals are equally likely
ROUNDS = 2000  # real catalogues take a few dozen


@dataclass(frozen=True)
class Linkage:
    leaders: Indices  # for each form, the leading form of its cluster
    ids: Indices  # for each form, the number of its cluster's id, or 0
    joined_at: Values  # for each form, the least likelihood of the joins that brought it there
    these: Indices  # the pairs of forms that were compared and are not hopeless
    those: Indices
    likelihood: Values


def link(comparison: Comparison, witnesses: Values, ids: Indices, alone: Flags) -> Linkage:
    """The forms come best attested first. Those with different ids above 0 are never joined."""
    size, ids, numbers = len(witnesses), ids.copy(), comparison.numbers.copy()
    these, those = candidates(comparison, witnesses)
    likely = comparison.learn(these, those, witnesses) * ~(alone[these] | alone[those])
    a, b = these, those
    weight = np.sqrt(witnesses[a] * witnesses[b])
    # For two clusters: the weight of their pairs, of their likelihoods, and of refusals.
    sums = np.stack([weight, weight * likely, 0 * weight])
    leaders, held, joined_at = np.arange(size), witnesses.copy(), np.ones(size)
    for _ in range(ROUNDS):
        mean = (sums[1] / sums[0]).round(6)
        opposed = (mean < DOUBT) | _differ(ids, a, b) | _differ(numbers, a, b)
        fit = (mean >= JOIN) & (sums[2] == 0) & ~opposed
        if not fit.any():
            break
        # A cluster that fits no other now never will: a mean is no higher than its parts.
        active = np.bincount(np.concatenate([a[fit], b[fit]]), minlength=size) > 0
        kept = active[a] & active[b]
        a, b, sums = a[kept], b[kept], sums[:, kept]
        mean, fit, opposed = mean[kept], fit[kept], opposed[kept]

        chosen, torn = _reciprocal(a, b, mean, fit, opposed, held)
        sums[2, torn[a] | torn[b]] = 1
        refused = (sums[2, chosen] > 0) | (comparison.likelihood(a[chosen], b[chosen]) < LEADERS)
        sums[2, chosen[refused]] = 1
        first, second = a[chosen[~refused]], b[chosen[~refused]]
        held[first] += held[second]
        for marks in ids, numbers:
            marks[first] = np.maximum(marks[first], marks[second])
        moved, at = np.arange(size), np.ones(size)
        moved[second], at[second] = first, mean[chosen[~refused]]
        joined_at = np.minimum(joined_at, at[leaders])
        leaders, a, b = moved[leaders], moved[a], moved[b]
        apart = a != b
        a, b, places = distinct_pairs(a[apart], b[apart])
        sums = np.stack([np.bincount(places, row[apart], len(a)) for row in sums])
    near = likely >= LEADERS
    return Linkage(leaders, ids[leaders], joined_at, these[near], those[near], likely[near])


def _differ(marks: Indices, a: Indices, b: Indices) -> Flags:
    return np.asarray((marks[a] != marks[b]) & (marks[a] > 0) & (marks[b] > 0))


def _reciprocal(
    a: Indices, b: Indices, mean: Values, fit: Flags, opposed: Flags, held: Values
) -> tuple[Indices, Flags]:
    """The pairs of clusters that are each other's best, and the clusters that are torn: they fit
    a rival as well, and the two rivals are known not to fit each other."""
    size, edges = len(held), np.flatnonzero(fit)
    # Of equals the small go first, and in no order, or a large text would take a round for each.
    scattered = (a[edges] * 2654435761 + b[edges] * 40503) % 1009
    edges = edges[np.lexsort((scattered, held[a[edges]] + held[b[edges]], -mean[edges]))]
    ends = np.stack([a[edges], b[edges]], axis=1).ravel()
    order = np.argsort(ends, kind="stable")
    firsts = np.flatnonzero(np.diff(ends[order], prepend=-1))
    best, second = np.full(size, -1), np.full(size, -1)
    best[ends[order[firsts]]] = edges[order[firsts] // 2]
    seconds = firsts[np.diff(firsts, append=len(order)) > 1] + 1
    second[ends[order[seconds]]] = edges[order[seconds] // 2]
    chosen = edges[(best[a[edges]] == edges) & (best[b[edges]] == edges)]

    codes, torn = a * size + b, np.zeros(size, bool)
    for own, partner in (a[chosen], b[chosen]), (b[chosen], a[chosen]):
        edge = second[own]
        rival = np.where(edge >= 0, a[edge] + b[edge] - own, own)
        code = np.minimum(partner, rival) * size + np.maximum(partner, rival)
        between = np.minimum(np.searchsorted(codes, code), len(codes) - 1)
        torn[own] = (
            (edge >= 0)
            & (mean[chosen] - mean[edge] < MARGIN)
            & (held[partner] < 2 * held[rival])
            & (codes[between] == code)
            & opposed[between]
        )
    return chosen, torn
