"""Broad groups by K-medoids, and with them the tight families."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from operator import attrgetter

import numpy as np
from msgspec.structs import replace

from affinitas.affinity.manuscripts import ManuscriptComparison
from affinitas.affinity.pairs import Indices, entries_of
from affinitas.corpus import Corpus
from affinitas.grouping.centres import find_centres
from affinitas.grouping.exemplars import NOBODY
from affinitas.grouping.families import find_families
from affinitas.grouping.marks import marking_texts
from affinitas.grouping.results import Family, Group, Grouping
from affinitas.settings import Settings


def find_groups(
    corpus: Corpus, comparison: ManuscriptComparison, settings: Settings, earlier: Mapping[str, int]
) -> Grouping:
    """`earlier` has each manuscript's last group number. It picks the numbers, and no more."""
    ids = comparison.affinities.ids
    medoids = find_centres(comparison, settings.groups)
    if not len(medoids):
        return Grouping()
    families = find_families(corpus, comparison)
    labels = _labels(comparison, medoids, families)
    sets = [np.flatnonzero(labels == label) for label in range(len(medoids))]
    members = [tuple(ids[member] for member in each) for each in sets]
    marks = marking_texts(corpus, comparison.evidence.references, sets)
    groups = [
        Group(number=0, medoid=ids[medoid], manuscripts=manuscripts, texts=texts)
        for medoid, manuscripts, texts in zip(medoids, members, marks, strict=True)
    ]
    return Grouping(numbered(groups, earlier), families)


def numbered(groups: Sequence[Group], earlier: Mapping[str, int]) -> tuple[Group, ...]:
    """In the order of their new numbers, whatever numbers they had."""
    groups = sorted(groups, key=attrgetter("medoid"))
    numbers = _numbers([group.manuscripts for group in groups], earlier)
    renumbered = (replace(group, number=n) for group, n in zip(groups, numbers, strict=True))
    return tuple(sorted(renumbered, key=attrgetter("number")))


def _labels(
    comparison: ManuscriptComparison, medoids: Indices, families: Sequence[Family]
) -> Indices:
    """Each one's nearest medoid; a family goes as one, to the nearest in sum.

    A manuscript that is like no medoid follows its nearest relative in a group.
    """
    matrix = comparison.affinities.matrix
    table = comparison.table(medoids, np.arange(matrix.shape[0])).round(9)
    table[np.arange(len(medoids)), medoids] = np.inf  # a medoid takes its own family along
    position = {id: index for index, id in enumerate(comparison.affinities.ids)}
    for family in families:
        members = [position[id] for id in family.manuscripts]
        table[:, members] = table[:, members].sum(axis=1, keepdims=True)
    labels: Indices = np.where(table.any(axis=0), table.argmax(axis=0), NOBODY)
    labels[medoids] = np.arange(len(medoids))
    latest = np.flatnonzero(labels != NOBODY)
    while len(latest):
        rows, columns, weights = entries_of(matrix[latest])
        offers = np.flatnonzero(labels[columns] == NOBODY)
        offers = offers[np.argsort(-weights[offers], kind="stable")]
        reached, best = np.unique(columns[offers], return_index=True)
        labels[reached] = labels[latest[rows[offers[best]]]]
        latest = reached
    return labels


def _numbers(groups: Sequence[tuple[str, ...]], earlier: Mapping[str, int]) -> list[int]:
    """An old number goes to the group with most of its members, a free one to the largest left."""
    overlaps = Counter(
        (group, earlier[id]) for group, ids in enumerate(groups) for id in ids if id in earlier
    )
    numbers: dict[int, int] = {}
    for (group, number), _ in overlaps.most_common():
        if group not in numbers and number not in numbers.values():
            numbers[group] = number
    free = (number for number in count(1) if number not in numbers.values())
    for group in sorted(range(len(groups)), key=lambda group: -len(groups[group])):
        if group not in numbers:
            numbers[group] = next(free)
    return [numbers[group] for group in range(len(groups))]
