"""Names in words for groups, families and collections, drawn from their authors and titles.

They are made of the catalogue's words alone, and so serve in every language.
"""

from collections import Counter
from collections.abc import Sequence
from math import inf

from affinitas.collections.results import Collection
from affinitas.corpus import INFERRED, Corpus, Item, Text, by_id
from affinitas.grouping.results import Family, Group
from affinitas.layout.metrics import shorten, text_width
from affinitas.present.short_labels import short_author, short_shelfmark
from affinitas.present.traits import heading_of
from affinitas.texts.phrases import says_nothing

WIDTH = 20  # of one title or author, in units of the font size
NAMED = 2  # titles or authors in a label
TRIED = 8


def cited_as(text: Text) -> str:
    """The few words by which a list of several texts names this one."""
    return text.id if text.cited else _title(text)


def wording_of(item: Item) -> str:
    """What its own description calls it."""
    return ": ".join(filter(None, [item.author, item.title or item.incipit]))


def group_labels(corpus: Corpus, groups: Sequence[Group]) -> dict[int, str]:
    """The authors, or anonymous titles, that many members hold and few other manuscripts do."""
    if not groups:
        return {}
    topics = {text.id: _topic(text) for text in corpus.texts}
    held = {each.id: {topics[text] for text in each.texts} for each in corpus.manuscripts}
    everywhere = Counter(topic for own in held.values() for topic in own)
    labels = {}
    for group in groups:
        inside = Counter(topic for member in group.manuscripts for topic in held[member])
        ranked = sorted((-(count**2) / everywhere[topic], topic) for topic, count in inside.items())
        labels[group.number] = _marks([shorten(topic, 1, WIDTH) for _, topic in ranked[:TRIED]])
    return labels


def _topic(text: Text) -> str:
    if text.author:
        return short_author(text.author, inf)
    title = f"{text.id} {text.title}".rstrip() if text.cited else heading_of(text.title) or text.id
    return f"{INFERRED} " * text.inferred + title


def _marks(topics: Sequence[str]) -> str:
    """Two, or three short ones, that say different things, unlike "Bede · Ps.-Bede"."""
    chosen: list[str] = []
    for topic in [each for each in topics if not says_nothing(each)] or topics:
        if len(chosen) >= NAMED and text_width(" · ".join([*chosen, topic])) > WIDTH:
            break
        own = topic.removeprefix(f"{INFERRED} ").casefold()
        others = (each.removeprefix(f"{INFERRED} ").casefold() for each in chosen)
        if not any(own in other or other in own for other in others):
            chosen.append(topic)
    return " · ".join(chosen[: NAMED + 1])


def finding_labels(corpus: Corpus, found: Sequence[Collection | Family]) -> list[str]:
    """What each one's texts are. No two labels are the same."""
    labels = [_subject(corpus, each, NAMED) for each in found]
    uses, seen = Counter(labels), Counter[str]()
    for place, (each, label) in enumerate(zip(found, labels, strict=True)):
        if uses[label] > 1 or not label:
            if isinstance(each, Collection):
                label = _subject(corpus, each, NAMED + 2)
            else:
                medoid = short_shelfmark(by_id(corpus.manuscripts, each.medoid).label)
                label = f"{label} ({medoid})" if label else medoid
        seen[label] += 1
        labels[place] = label + f" ({seen[label]})" * (seen[label] > 1)
    return labels


def _subject(corpus: Corpus, found: Collection | Family, most: int) -> str:
    """As in "Horace: Odes · Epodes +3". An author is named once for texts that follow."""
    ids = found.core if isinstance(found, Collection) else found.texts
    parts, last = [], ""
    for text in (by_id(corpus.texts, id) for id in ids[:most]):
        author = _author(text)
        parts.append(_title(text, "" if author == last else author))
        last = author
    more = len(found.texts) - len(parts) if isinstance(found, Collection) else 0
    return " · ".join(dict.fromkeys(parts)) + f" +{more}" * (more > 0)


def _author(text: Text) -> str:
    return short_author(text.author, WIDTH)


def _title(text: Text, author: str = "") -> str:
    name = f"{text.id} {text.title}".rstrip() if text.cited else text.title or text.id
    title = shorten(name, 1, WIDTH)
    return f"{INFERRED} " * text.inferred + (f"{author}: {title}" if author else title)
