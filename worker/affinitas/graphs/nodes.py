"""Manuscripts and texts as the nodes of a graph, with all that is known of each."""

from collections import defaultdict
from collections.abc import Iterable

from affinitas.affinity.matrices import columns_by_row, sizes
from affinitas.affinity.pairs import Sparse
from affinitas.collections.results import Collection
from affinitas.corpus import Corpus, Manuscript, midpoint
from affinitas.graphs.graph import Node
from affinitas.grouping.results import Grouping


def manuscript_nodes(
    corpus: Corpus, holdings: Sparse, grouping: Grouping, collections: Iterable[Collection]
) -> tuple[Node, ...]:
    groups = _group_numbers(grouping)
    families = {member: family.id for family in grouping.families for member in family.manuscripts}
    memberships = _memberships((each.id, each.manuscripts) for each in collections)
    periods = {text.id: text.period for text in corpus.texts if text.period}
    nodes = []
    for manuscript, count in zip(corpus.manuscripts, sizes(holdings).tolist(), strict=True):
        period = _commonest(map(periods.get, dict.fromkeys(manuscript.texts))) if periods else None
        nodes.append(
            Node(
                id=manuscript.id,
                label=manuscript.label,
                count=count,
                not_before=manuscript.not_before,
                not_after=manuscript.not_after,
                place=manuscript.place,
                other_places=manuscript.other_places,
                period=period or "",
                group=groups.get(manuscript.id),
                family=families.get(manuscript.id, ""),
                collections=tuple(memberships.get(manuscript.id, ())),
                source=manuscript.source,
                page=manuscript.page,
            )
        )
    return tuple(nodes)


def text_nodes(
    corpus: Corpus, holdings: Sparse, grouping: Grouping, collections: Iterable[Collection]
) -> tuple[Node, ...]:
    groups = _group_numbers(grouping)
    memberships = _memberships((each.id, each.texts) for each in collections)
    ages = list(map(_age, corpus.manuscripts))
    numbers = [groups.get(manuscript.id) for manuscript in corpus.manuscripts]
    nodes = []
    for text, witnesses in zip(corpus.texts, columns_by_row(holdings), strict=True):
        earliest = corpus.manuscripts[min(witnesses, key=ages.__getitem__)]
        nodes.append(
            Node(
                id=text.id,
                label=text.label,
                count=len(witnesses),
                not_before=earliest.not_before,
                not_after=earliest.not_after,
                period=text.period,
                author=text.author,
                inferred=text.inferred,
                wordings=text.wordings,
                group=_commonest(map(numbers.__getitem__, witnesses)),
                collections=tuple(memberships.get(text.id, ())),
            )
        )
    return tuple(nodes)


def _age(manuscript: Manuscript) -> float:
    """The middle of its span. An undated manuscript is nobody's earliest witness."""
    middle = midpoint(manuscript.not_before, manuscript.not_after)
    return float("inf") if middle is None else middle


def _group_numbers(grouping: Grouping) -> dict[str, int]:
    return {member: group.number for group in grouping.groups for member in group.manuscripts}


def _memberships(collections: Iterable[tuple[str, Iterable[str]]]) -> dict[str, list[str]]:
    memberships = defaultdict(list)
    for collection, members in collections:
        for member in members:
            memberships[member].append(collection)
    return memberships


def _commonest[T: (int, str)](values: Iterable[T | None]) -> T | None:
    """Of those that are given; of equals, the first."""
    given = list(filter(None, values))
    return max(dict.fromkeys(given), key=given.count) if given else None
