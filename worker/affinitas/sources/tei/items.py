"""The `msItem`s of a description: their texts, their places in the codex and their words."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from msgspec.structs import replace

from affinitas.corpus import Item
from affinitas.sources.description import HEADING_LENGTH, LABEL_LENGTH, TextReader, check_count
from affinitas.sources.limits import ITEMS_PER_MANUSCRIPT
from affinitas.sources.tei import wording
from affinitas.sources.tei.elements import ITEMS, Element, language_of, local_name, words_of
from affinitas.sources.tei.folios import folios_in
from affinitas.sources.tei.pointers import Pointers
from affinitas.sources.tidy import abridge, tidy

_PARAGRAPHS = ("p", "ab")
_NAMES = ("{*}persName", "{*}name", "{*}orgName")


class Author(NamedTuple):
    names: tuple[str, ...] = ()  # of one person
    key: str = ""


NOBODY = Author()


class Contents:
    """Each item with what is its own, and not that of an item inside it."""

    def __init__(self, codex: Element, reader: TextReader, pointers: Pointers) -> None:
        self.reader, self.pointers = reader, pointers
        elements = list(islice(codex.iter(*ITEMS), ITEMS_PER_MANUSCRIPT + 1))
        check_count(len(elements), ITEMS_PER_MANUSCRIPT, "items")
        self.titles: dict[tuple[str, str], None] = {}  # text id and its title here, in order
        self.items: dict[Element, Item] = {}
        for element in elements:
            self.items[element] = self._item(element)
        check_count(sum(len(item.texts) for item in self.items.values()))

    def worded(self, parts: dict[Element, Element], *, prose: bool) -> tuple[Item, ...]:
        """Call it last: reading an item's prose takes the tree apart."""
        numbers = {part: number for number, part in enumerate(dict.fromkeys(parts.values()))}
        least = None if prose else HEADING_LENGTH
        items = []
        for element, item in self.items.items():
            named = item.texts or item.title
            said = wording.wording_of(element, least) if prose or not named else ""
            heading = "" if item.texts else abridge(item.title or said, HEADING_LENGTH)
            part = numbers[parts[element]]
            items.append(replace(item, part=part, heading=heading, wording=said if prose else ""))
        return tuple(items)

    def _item(self, element: Element) -> Item:
        own = _own_elements(element)
        by_name: dict[str, list[Element]] = {}
        for each in own:
            by_name.setdefault(local_name(each.tag), []).append(each)
        locus, loci = folios_in(own)
        titles = by_name.get("title", [])
        # Beside a title of the item's, one in a paragraph is of some other work.
        titles = [title for title in titles if title.getparent() is element] or titles[:1]
        said = {title: _words(title) for title in titles}
        texts, named = self._texts(element, said)
        if len(titles) > 1:
            titles.sort(key=lambda title: title.get("type") == "sub")

        first = next(iter(named.values()), None)
        same = [said[title] for title in titles if named.get(title, first) == first]
        words = tuple(dict.fromkeys(filter(None, same))) or _first(by_name.get("rubric", []))
        author = self._author(by_name["author"]) if "author" in by_name else NOBODY
        outer = self._outer(element)
        # A collection that is a work of its own does not lend its compiler to the works in it.
        if outer and author == NOBODY and not (texts and outer.texts):
            names = (outer.author, *outer.other_authors) if outer.author else ()
            author = Author(names, outer.author_key)
        text_loci = {
            text: loci.get(title, locus) for title in reversed(named) for text in named[title]
        }
        return Item(
            texts,
            abridge(tidy(element.get("n", "")), 20) or str(len(self.items) + 1),
            locus,
            author=author.names[0] if author.names else "",
            title=words[0] if words else "",
            incipit="".join(_first(by_name.get("incipit", []))),
            other_titles=words[1:],
            other_authors=author.names[1:],
            author_key=author.key,
            depth=outer.depth + 1 if outer else 0,
            quotations=wording.quotations_in(own, self.reader.profile.quoted),
            text_loci=tuple([pair for pair in text_loci.items() if pair[1] not in ("", locus)]),
        )

    def _outer(self, element: Element) -> Item | None:
        parent = element.getparent()
        while parent is not None and parent not in self.items:
            parent = None if local_name(parent.tag) == "msContents" else parent.getparent()
        return None if parent is None else self.items[parent]

    def _texts(
        self, item: Element, titles: dict[Element, str]
    ) -> tuple[tuple[str, ...], dict[Element, list[str]]]:
        """The item's texts, and those that each title names."""
        reader, profile = self.reader, self.reader.profile
        listed = [text for text, _ in self.pointers.texts(item, profile.item_attributes, reader)]
        named = {}
        for title in _titles_below(item) if profile.titles_at_any_depth else titles:
            if found := self.pointers.texts(title, profile.title_attributes, reader):
                named[title] = [text for text, _ in found]
                # The title of a chapter, or of two texts at once, is no title of the text.
                if (
                    len(found) == 1
                    and found[0][1]
                    and (words := titles.get(title) or _words(title))
                ):
                    self.titles[found[0][0], words] = None
        texts = listed + [text for each in named.values() for text in each if text not in listed]
        if not profile.titles_at_any_depth:  # each title may stand in several scripts
            return tuple(dict.fromkeys(texts)), named
        return tuple([text for text, _ in groupby(texts)]), named

    def _author(self, authors: list[Element]) -> Author:
        """The first author. Another element is the same person by its key or its language."""
        names: list[Element] = []
        key, languages = "", set[str]()
        for author in authors:
            inner = list(author.iterchildren(*_NAMES)) if len(author) else []
            own_key = next(filter(None, map(self.pointers.key, [author, *inner])), "")
            language = language_of(author)
            same = key == own_key if key and own_key else language not in {"", *languages}
            if same or not (names or key):
                # Words around a name, such as "attributed to", belong to it.
                around = (author.text or "") + "".join(each.tail or "" for each in author)
                worded = any(map(str.isalpha, around)) and len(inner) < 2
                names += [author] if worded or not inner else inner
                key = key or own_key
                languages.add(language)
        return Author(_distinct(names), key)


def _own_elements(item: Element) -> list[Element]:
    own = []
    for element in item:
        if local_name(element.tag) in _PARAGRAPHS:
            own += list(element)
        else:
            own.append(element)
    return own


def _titles_below(item: Element) -> Iterator[Element]:
    for title in item.iter("{*}title"):
        if next(title.iterancestors(*ITEMS)) is item:
            yield title


def _words(element: Element) -> str:
    return abridge(words_of(element).strip(" ,;:"), LABEL_LENGTH)


def _first(elements: list[Element]) -> tuple[str, ...]:
    for element in elements:
        if words := _words(element):
            return (words,)
    return ()


def _distinct(elements: list[Element]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(_words, elements)))) if elements else ()
