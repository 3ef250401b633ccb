"""Which manuscripts and texts the typed ids of the settings leave out."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from affinitas.corpus import Item, Manuscript, Text
from affinitas.sources.profile import Profile
from affinitas.sources.tidy import tidy
from affinitas.texts.attribution import Attribution
from affinitas.texts.naming import ids_of_wording
from affinitas.texts.ruling import TextKey

MOST_COMMAS = 12  # within one id


def match_typed(
    typed: Sequence[str],
    known: Iterable[tuple[str, str]],
    pieces_of: Callable[[str], Iterable[str]] = lambda entry: (),
) -> tuple[set[str], list[str]]:
    """The ids that the entries mean, and the entries that mean nothing.

    `known` has each name with the id that it stands for. A list is cut at commas where it is typed,
    so neighbouring entries may be one id. `pieces_of` reads an entry that is no id as it stands.
    """
    if not (entries := [entry for entry in typed if _loosely(entry)]):
        return set(), []
    ids = defaultdict(set)
    for name, id in known:
        ids[_loosely(name)].add(id)
    meant, unmatched, start = set(), [], 0
    while start < len(entries):
        for end in range(min(len(entries), start + MOST_COMMAS + 1), start, -1):
            if found := ids.get(_loosely(",".join(entries[start:end]))):
                meant |= found
                break
        else:
            parts = [ids.get(_loosely(piece), set()) for piece in pieces_of(entries[start])]
            meant.update(*parts)
            if not parts or not all(parts):
                unmatched.append(entries[start])
        start = end
    return meant, unmatched


def texts_left_out(
    typed: Sequence[str],
    found: Attribution,
    texts: Mapping[TextKey, Text],
    excluded: Sequence[Manuscript],
    profile: Profile,
) -> tuple[set[str], list[str]]:
    """A text also goes by the ids that were merged into it, and by those that it may have had."""

    def names() -> Iterator[tuple[str, str]]:
        current = {text.id: text.id for text in texts.values()}
        yield from current.items()
        for key, text in texts.items():
            for wording in found.members[key]:
                former = {wording.id} if wording.id else ids_of_wording(wording)
                yield from ((id, text.id) for id in former if id not in current)
        yield from ((id, "") for manuscript in excluded for id in manuscript.texts)

    gone, unmatched = match_typed(typed, names(), lambda entry: (t for _, t in profile.read(entry)))
    return gone - {""}, unmatched


def without_texts(manuscript: Manuscript, gone: Collection[str]) -> Manuscript:
    """An item that loses all its texts loses its words."""

    def rest(item: Item) -> Item:
        kept = item.with_texts(["" if text in gone else text for text in item.texts])
        if kept.texts or not item.texts:
            return kept
        return Item((), item.number, item.locus, item.part, " ".join(item.texts), depth=item.depth)

    if not gone:
        return manuscript
    transcribed = tuple(text for text in manuscript.transcribed if text not in gone)
    return replace(manuscript, items=tuple(map(rest, manuscript.items)), transcribed=transcribed)


def _loosely(id: str) -> str:
    return re.sub(r" ?[,;][ ,;]*", ",", tidy(id).casefold()).strip(",")
