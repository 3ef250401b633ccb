"""Several descriptions of one codex as one. They repeat each other, or describe different parts."""

import re
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from affinitas.corpus import Item, Manuscript
from affinitas.sources.dates import Span, hull
from affinitas.sources.description import Description
from affinitas.sources.remarks import Remark
from affinitas.sources.shelfmarks import tokens

_FOLIO = re.compile(r"\d{1,5}")


def fullness(description: Description) -> tuple[int, ...]:
    manuscript = description.manuscript
    items = manuscript.items
    return (
        sum(len(item.texts) or bool(item.title or item.incipit) for item in items),
        len(manuscript.texts),
        len(items),
        sum(bool(item.locus) + bool(item.author) + bool(item.incipit) for item in items),
        (manuscript.not_before is not None) + bool(manuscript.place),
    )


def merged(descriptions: Sequence[Description]) -> Description:
    """The fullest, with what only the others have."""
    by_id = sorted(descriptions, key=lambda description: description.manuscript.id)
    first, *others = sorted(by_id, key=fullness, reverse=True)
    manuscript, remarks = first.manuscript, [*first.remarks]
    for other in others:
        manuscript = _joined(manuscript, other.manuscript)
        remarks += [*other.remarks, Remark("described-twice", other=other.manuscript.id)]
    listed = set(manuscript.texts)
    return replace(
        first,
        manuscript=manuscript,
        titles=tuple(dict.fromkeys(pair for each in (first, *others) for pair in each.titles)),
        remarks=tuple(
            remark
            for remark in dict.fromkeys(remarks)
            if not (remark.kind == "transcribed-only" and remark.text in listed)
        ),
    )


def precedes(one: Manuscript, other: Manuscript) -> bool:
    """Whether all the folios that one describes come before the other's."""
    mine, theirs = _folios(one.items), _folios(other.items)
    return bool(mine and theirs) and max(mine) < min(theirs)


def _joined(main: Manuscript, other: Manuscript) -> Manuscript:
    before = precedes(other, main)
    apart = before or precedes(main, other)
    items, added = (main.items, other.items) if apart else _without_repeats(main.items, other.items)
    items = _in_parts(added, items) if before else _in_parts(items, added)

    # Only a description of another part adds to the date and the place.
    is_part = bool(added) and len(added) == len(other.items)
    spans = [Span(each.not_before, each.not_after) for each in (main, other)]
    span = hull(spans) if is_part or not spans[0].years else spans[0]
    places = list(dict.fromkeys(filter(None, (main.place, other.place))))
    shown = places if is_part else places[:1]
    keys = {each.place_key for each in (main, other) if each.place in shown}
    pages = [*main.pages, *other.pages]
    listed = {text for item in items for text in item.texts}
    return replace(
        main,
        items=items,
        not_before=span.not_before,
        not_after=span.not_after,
        place="; ".join(shown),
        place_key=keys.pop() if len(keys) == 1 else "",
        other_places=tuple(
            dict.fromkeys([*places[len(shown) :], *main.other_places, *other.other_places])
        ),
        keywords=tuple(sorted({*main.keywords, *other.keywords})),
        citations=tuple(dict.fromkeys([*main.citations, *other.citations])),
        transcribed=tuple(sorted({*main.transcribed, *other.transcribed} - listed)),
        page=pages[0] if pages else None,
        other_pages=tuple(pages[1:]),
        other_ids=tuple(dict.fromkeys([*main.ids, *other.ids]))[1:],
    )


def _without_repeats(
    mine: Sequence[Item], theirs: Sequence[Item]
) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """My items, with ids that only the other gives them, and those that only the other has."""
    items = list(mine)
    known = {text for item in mine for text in item.texts}
    by_sign = {sign: at for at, item in reversed(list(enumerate(mine))) for sign in _signs(item)}
    twins = [next((by_sign[s] for s in _signs(item) if s in by_sign), None) for item in theirs]
    # In another language and without folios, nothing but their number shows that items repeat.
    repeats = len(mine) == len(theirs) > 1 or any(twin is not None for twin in twins)
    repeats = repeats or any(known.intersection(item.texts) for item in theirs)
    added = []
    for item, twin in zip(theirs, twins, strict=True):
        if not item.texts:
            if twin is None and (item.title or item.incipit) and (item.locus or not repeats):
                added.append(item)
        elif new := tuple([text for text in item.texts if text not in known]):
            if twin is not None and not items[twin].texts:
                items[twin] = replace(items[twin], texts=new, heading="")
            else:
                added.append(replace(item, texts=new))
    return tuple(items), tuple(added)


def _signs(item: Item) -> list[tuple[str, ...]]:
    """What shows an item to be one of the other description."""
    words = [tokens(each) for each in (item.title, *item.other_titles, item.incipit)]
    start = _FOLIO.search(item.locus)
    return [each for each in words if each] + ([("", start[0])] if start else [])


def _folios(items: Sequence[Item]) -> list[int]:
    return [int(folio) for item in items for folio in _FOLIO.findall(item.locus)]


def _in_parts(first: Sequence[Item], second: Sequence[Item]) -> tuple[Item, ...]:
    """Nobody says that the second list follows the first, so it begins a part."""
    start = max((item.part + 1 for item in first), default=0)
    parts = enumerate(groupby(second, key=lambda item: item.part), start)
    return (*first, *(replace(item, part=part) for part, (_, items) in parts for item in items))
