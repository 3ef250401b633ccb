"""A link to an earlier family or collection leads to the one that has taken its place."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from affinitas.collections.results import Collection
from affinitas.grouping.results import Family

LEAST_OVERLAP = 1 / 3  # of the smaller one's members
MOST_EARLIER_IDS = 200


class EarlierFinding(NamedTuple):
    ids: tuple[str, ...]  # its own, then those that it succeeded
    members: frozenset[str]


def with_earlier_ids[Found: (Collection, Family)](
    found: tuple[Found, ...], earlier: Sequence[EarlierFinding]
) -> tuple[Found, ...]:
    """An earlier one's ids go to the finding with the highest Jaccard index."""
    members = [each.texts if isinstance(each, Collection) else each.manuscripts for each in found]
    having = defaultdict(list)
    for place, own in enumerate(members):
        for member in own:
            having[member].append(place)
    places = {each.id: place for place, each in enumerate(found)}
    inherited: list[list[str]] = [[] for _ in found]
    for ids, had in earlier:
        common = Counter(place for member in had for place in having.get(member, ()))
        claims = [
            (-count / (len(had) + len(members[place]) - count), place)
            for place, count in common.items()
            if count >= LEAST_OVERLAP * min(len(had), len(members[place]))
        ]
        if ids[0] in places or claims:
            heir = places[ids[0]] if ids[0] in places else min(claims)[1]
            inherited[heir] += [each for each in ids if each not in places]
    return tuple(
        replace(each, earlier_ids=tuple(ids[:MOST_EARLIER_IDS]))
        for each, ids in zip(found, inherited, strict=True)
    )
