"""Families: K-medoids among close manuscripts, kept where they agree more than chance allows.

A member earns what its closeness to the medoid has over a bar, and the number of families is the
one that earns most. A family's e-value is the product of its members' evidence against the medoid,
divided by the number of sets of that size that a search could have tried.
"""

from math import log
from typing import NamedTuple

import numpy as np

from affinitas.affinity.manuscripts import ManuscriptComparison
from affinitas.affinity.matrices import ratio, sizes, tally
from affinitas.affinity.pairs import Flags, Indices, Pairs, entries_of
from affinitas.corpus import Corpus
from affinitas.grouping.agreement import Units
from affinitas.grouping.chance import Chance, strata
from affinitas.grouping.confidence import returns
from affinitas.grouping.discoveries import discoveries, id_of
from affinitas.grouping.exemplars import NOBODY, find_exemplars
from affinitas.grouping.marks import marking_texts
from affinitas.grouping.results import Family
from affinitas.grouping.ties import WITHIN_REACH, Ties, Tying

ALIKE = 0.6  # of the closeness within two families; past it, that between them makes them one
LARGE = 9  # members of both; fewer have to be more alike
BEYOND_ONE_WORK = log(20)  # the evidence that must be left without each member's best item
ENOUGH = log(20)  # a log e-value that passes however few others do


class _Candidate(NamedTuple):
    evidence: float  # the logarithm of its e-value
    medoid: int
    members: Indices  # the medoid among them, in rising order


class _Found(NamedTuple):
    significance: float
    confidence: float
    medoid: int
    members: Indices


def find_families(corpus: Corpus, comparison: ManuscriptComparison) -> tuple[Family, ...]:
    """The largest first."""
    ids = comparison.affinities.ids
    found = [
        family
        for chance, tested in (strata(corpus, comparison.typical) if len(ids) > 2 else ())
        for family in _families_among(tested, chance, comparison)
    ]
    if not found:
        return ()
    found.sort(key=lambda family: (-len(family.members), -family.significance, family.medoid))
    marks = marking_texts(corpus, comparison.evidence.references, [each.members for each in found])
    return tuple(
        Family(
            id=id_of("family", members := tuple(ids[member] for member in family.members)),
            medoid=ids[family.medoid],
            manuscripts=members,
            texts=texts,
            significance=family.significance,
            confidence=family.confidence,
        )
        for family, texts in zip(found, marks, strict=True)
    )


def _families_among(
    tested: Flags, chance: Chance, comparison: ManuscriptComparison
) -> list[_Found]:
    tying = Tying(comparison, Units(comparison.contents, chance))
    ties = tying.nearest(tested)
    close = ties.only(ties.closeness > ties.bars)
    edges = Pairs(close.rows, close.columns, close.closeness - close.bars)
    first_medoids = find_exemplars(edges, np.zeros(len(tested), bool))
    medoids = _joined(first_medoids, close, tying)
    members = np.flatnonzero((medoids != NOBODY) & (medoids != np.arange(len(medoids))))
    spokes = tying.between(members, medoids[members], (medoids != first_medoids)[members])

    candidates = _candidates(spokes.only(spokes.closeness > spokes.bars), tying.units)
    significances, least = discoveries([each.evidence for each in candidates])
    if not (passed := candidates[: len(significances)]):
        return []
    heads = np.full(len(tested), NOBODY)
    for each in passed:
        heads[each.members] = each.medoid
    confidences = returns(ties, tying, first_medoids, heads, least)
    return [
        _Found(significance, round(confidences[each.medoid].item(), 2), each.medoid, each.members)
        for each, significance in zip(passed, significances, strict=True)
    ]


def _joined(medoids: Indices, ties: Ties, tying: Tying) -> Indices:
    """Each manuscript is tied only to its nearest, so a large family first has several medoids."""
    size = len(medoids)
    while True:
        one, other = medoids[ties.rows], medoids[ties.columns]
        apart = (one != other) & (one != NOBODY) & (other != NOBODY)
        ends = np.unique(np.sort([one[apart], other[apart]], axis=0), axis=1)
        members = np.flatnonzero(medoids != NOBODY)
        belonging = tally(medoids[members], members, (size, size))
        counts, followers = sizes(belonging), members[medoids[members] != members]
        sums = np.bincount(medoids[followers], tying.closeness(followers, medoids[followers]), size)
        within = ratio(sums, np.maximum(counts - 1, 0))

        first, second = counts[ends]
        in_order = first < second
        smaller, larger = np.where(in_order, ends, np.flipud(ends))
        pair, member, _ = entries_of(belonging[smaller])
        sums = np.bincount(pair, tying.closeness(member, larger[pair]), len(smaller))
        between = sums / counts[smaller]
        likeness = between / np.sqrt(within[smaller] * within[larger])
        needed = np.interp(counts[smaller] + counts[larger], [0, LARGE], [1, ALIKE])
        near = between > WITHIN_REACH * tying.bars(smaller, larger)
        alike = np.flatnonzero(near & (likeness >= needed))
        heads, settled = np.arange(size), np.zeros(size, dtype=bool)
        for best in alike[np.argsort(-likeness[alike], kind="stable")]:
            joining, head = smaller[best], larger[best]
            if not settled[joining] and heads[head] == head:
                heads[joining], settled[[joining, head]] = head, True
        if not settled.any():
            return medoids
        medoids = np.where(medoids == NOBODY, NOBODY, heads[medoids])


def _candidates(spokes: Ties, units: Units) -> list[_Candidate]:
    """The strongest first. One that is too weak as a whole loses the members that weaken it."""
    order = np.lexsort((spokes.rows, -spokes.evidence.round(6), spokes.columns))
    candidates = []
    for own in np.split(order, np.flatnonzero(np.diff(spokes.columns[order])) + 1):
        if spokes.beyond_one[own].cumsum().max(initial=0) < BEYOND_ONE_WORK:
            continue
        medoid = int(spokes.columns[own[0]])
        evidence = spokes.evidence[own].cumsum() + units.depletion(medoid, spokes.rows[own])
        evidence -= units.choices(np.arange(len(own)) + 2)
        evidence[spokes.beyond_one[own].cumsum() < BEYOND_ONE_WORK] = -np.inf
        if evidence.max() > 0:
            last = np.flatnonzero(evidence >= min(ENOUGH, evidence.max()))[-1]
            strongest = own[: last + 1]
            followers = spokes.rows[strongest]
            members = np.union1d(followers, [medoid])
            candidates.append(_Candidate(float(evidence[last]), medoid, members))
    return sorted(candidates, key=lambda each: -round(each.evidence, 6))
