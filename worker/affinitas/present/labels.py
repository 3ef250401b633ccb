"""Names in words for groups, families and collections, drawn from their authors and titles.

They are made of the catalogue's words alone, and so serve in every language.
"""

from collections import Counter
from collections.abc import Sequence

from affinitas.collections.results import Collection
from affinitas.corpus import INFERRED, Corpus, Item, Text, by_id
from affinitas.grouping.results import Family, Group
from affinitas.layout.metrics import shorten
from affinitas.present.short_labels import short_author, short_shelfmark

WIDTH = 20  # of one title or author, in units of the font size
NAMED = 2  # titles or authors in a label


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
    topics = {text.id: _author(text) or _title(text) for text in corpus.texts}
    held = {each.id: {topics[text] for text in each.texts} for each in corpus.manuscripts}
    everywhere = Counter(topic for own in held.values() for topic in own)
    labels = {}
    for group in groups:
        inside = Counter(topic for member in group.manuscripts for topic in held[member])
        ranked = sorted((-(count**2) / everywhere[topic], topic) for topic, count in inside.items())
        labels[group.number] = " · ".join(topic for _, topic in ranked[:NAMED])
    return labels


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
