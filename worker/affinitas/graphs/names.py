"""Scholarly names follow their collection or family through later builds."""

from collections.abc import Sequence

from msgspec.structs import replace

from affinitas.collections.results import Collection
from affinitas.grouping.results import Family
from affinitas.settings import Name

LEAST_OVERLAP = 0.4  # Jaccard index: a pair may grow to five, but not lose one and gain another


def with_names[Found: (Collection, Family)](
    found: tuple[Found, ...], names: Sequence[Name]
) -> tuple[Found, ...]:
    """Each name goes to the entry that overlaps its stored members best, one name to an entry.

    An heir keeps at least two of those members. Of equal claims the later name wins.
    """
    claims = []
    for place, entry in enumerate(found):
        kind, members = _members(entry)
        for number, name in enumerate(names):
            if name.kind == kind and len(common := members.intersection(name.members)) >= 2:
                overlap = len(common) / len(members.union(name.members))
                if overlap >= LEAST_OVERLAP:
                    claims.append((-overlap, place, -number))
    given: dict[int, int] = {}
    for _, place, negated in sorted(claims):
        if place not in given and -negated not in given.values():
            given[place] = -negated
    return tuple(
        replace(entry, name=names[given[place]].name if place in given else "")
        for place, entry in enumerate(found)
    )


def _members(entry: Collection | Family) -> tuple[str, set[str]]:
    if isinstance(entry, Collection):
        return "collection", set(entry.texts)
    return "family", set(entry.manuscripts)
