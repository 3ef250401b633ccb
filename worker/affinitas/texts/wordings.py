"""What the items of a catalogue say of their texts."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from affinitas.corpus import Item, Manuscript
from affinitas.sources.source import Authority
from affinitas.texts.genres import HEAP
from affinitas.texts.identification import Wording
from affinitas.texts.phrases import (
    is_anonymous,
    is_chapter_heading,
    is_untitled,
    read_incipit,
    read_title,
)

CHAPTERS = 20

type Contents = list[tuple[Wording, ...]]  # for each item, a wording for each of its texts


def wordings_of(manuscripts: Sequence[Manuscript], authority: Authority) -> list[Contents]:
    """A chapter heading within another item has none."""
    items = [item for manuscript in manuscripts for item in manuscript.items if item.author_key]
    # A key says that two spellings are one person, so each item also gets the usual one.
    usual = commonest((item.author_key, item.author) for item in items if item.author)
    usual |= {key: names[0] for key, names in authority.persons.items() if names}

    def of(item: Item, is_chapter: bool) -> tuple[Wording, ...]:
        if len(item.texts) > 1:
            return tuple(map(Wording, item.texts))
        if not item.texts and (is_chapter or not (item.title or item.incipit)):
            return ()
        others = item.other_authors
        if (name := usual.get(item.author_key, item.author)) != item.author:
            others = (name, *others)
        id = item.texts[0] if item.texts else ""
        return (Wording(id, item.author, item.title, item.incipit, item.other_titles, others),)

    return [list(map(of, each.items, _chapters(each.items), strict=True)) for each in manuscripts]


def without_placeholder_ids(manuscripts: Sequence[Manuscript]) -> Sequence[Manuscript]:
    """Some catalogues have a key for "No title". Its items begin each in its own way."""
    witnesses = defaultdict(list)
    for manuscript in manuscripts:
        for item in manuscript.items:
            witnesses[item.texts].append(item)

    def names_nothing(items: Sequence[Item]) -> bool:
        if len(items) < HEAP or not all(item.title and is_untitled(item.title) for item in items):
            return False
        openings = Counter(filter(None, (read_incipit(item.incipit)[:4] for item in items)))
        return len(openings) >= HEAP and 2 * max(openings.values()) <= openings.total()

    void = {ids for ids, items in witnesses.items() if len(ids) == 1 and names_nothing(items)}
    if not void:
        return manuscripts
    return [
        replace(m, items=tuple(replace(i, texts=()) if i.texts in void else i for i in m.items))
        for m in manuscripts
    ]


def listed_wordings(authority: Authority) -> Iterator[Wording]:
    for id, work in authority.works.items():
        for title in work.titles:
            yield Wording(id, next(iter(work.authors), ""), title, other_authors=work.authors[1:])


def commonest[Key: Hashable](pairs: Iterable[tuple[Key, str]]) -> dict[Key, str]:
    """For each key its most frequent value; of equals the shortest, then the first in order."""
    ranked = sorted(
        Counter(pairs).items(), key=lambda each: (-each[1], len(each[0][1]), each[0][1])
    )
    return dict(pair for pair, _ in reversed(ranked))


def _chapters(items: Sequence[Item]) -> list[bool]:
    """For each item, whether it is only a heading within another."""
    if not any(item.depth for item in items):
        return [False] * len(items)
    latest: dict[int, int] = {}
    outers = []
    for place, item in enumerate(items):
        outers.append(latest.get(item.depth - 1))
        latest[item.depth] = place
    # Many bare titles within one work of a named author are its table of contents.
    bare = Counter(outer for outer, item in zip(outers, items, strict=True) if not item.incipit)
    divided = {
        outer: items[outer].author
        for outer, count in bare.items()
        if outer is not None and count >= CHAPTERS and _is_one_work(items[outer])
    }
    return [
        outer is not None
        and (
            item.number.casefold() == "toc"
            or divided.get(outer) == item.author
            or is_chapter_heading(item.title)
        )
        for outer, item in zip(outers, items, strict=True)
    ]


def _is_one_work(item: Item) -> bool:
    title = read_title(item.title)
    return bool(title.phrases) and not title.genre and not is_anonymous(item.author)
