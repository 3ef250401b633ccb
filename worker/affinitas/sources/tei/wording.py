"""The evidence in a description's prose."""

import re
from collections.abc import Mapping

from lxml import etree

from affinitas.corpus import Citation
from affinitas.sources.tei.elements import (
    ITEMS,
    Element,
    first_attribute,
    local_name,
    text_of,
    words_of,
)
from affinitas.sources.tidy import abridge, tidy

KEYS = ("corresp", "key", "target", "ref")
OPENING_WORDS = 4  # name a work that is cited without a key
PAGES = 4  # of one citation
QUOTING = frozenset({"rubric", "incipit", "explicit", "finalRubric", "colophon"})
QUOTATION_LENGTH, CITATION_LENGTH = 240, 90

_CITING = "{*}term", "{*}bibl"
_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"[0-9]+")


def remove_verdicts(description: Element) -> None:
    """A cataloguer's summaries and links to other manuscripts are answers, never evidence."""
    for element in list(description.iter("{*}summary", "{*}filiation", "{*}ref")):
        if not str(element.tag).endswith("ref") or "mss" in map(element.get, ("type", "subtype")):
            element.clear(keep_tail=True)  # type: ignore[call-arg]  # the stubs lack it


def wording_of(item: Element, least: int | None = None) -> str:
    """What an item says, less its folios. This removes its inner items from the tree."""
    etree.strip_elements(item, "{*}locus", *ITEMS, with_tail=False)
    return text_of(item, least)


def quotations_in(elements: list[Element], quoted: Mapping[str, str]) -> tuple[str, ...]:
    """What these parts of an item quote from the codex. `quoted` is the profile's."""
    found = []
    for element in elements:
        name = local_name(element.tag)
        if name in QUOTING or (name in quoted and quoted[name] == element.get("rend")):
            found.append(abridge(words_of(element), QUOTATION_LENGTH))
    return tuple(filter(None, found))


def keywords_of(description: Element) -> tuple[str, ...]:
    """Subject terms, works cited, and their pages: one page often discusses kin together."""
    found = {word for element in description.iter(*_CITING) for word in _keywords(element)}
    return tuple(sorted(found - {""}))


def citations_of(description: Element) -> tuple[Citation, ...]:
    """One within a note is part of the cataloguer's prose, so only its key is given."""
    citations = []
    for element in description.iter(*_CITING):
        in_note = next(element.iterancestors("{*}note"), None) is not None
        if words := ("" if in_note else words_of(element)) or " ".join(_keys(element)):
            citations.append(Citation(abridge(words, CITATION_LENGTH), tuple(_keywords(element))))
    return tuple(citations)


def _keywords(element: Element) -> list[str]:
    said, keys = text_of(element), _keys(element)
    if local_name(element.tag) == "term":
        return keys or [said.casefold()]
    keys = keys or [key for ptr in element.iter("{*}ptr") for key in _keys(ptr)]
    works = keys or [" ".join(_WORD.findall(said.casefold())[:OPENING_WORDS])]
    pages = _NUMBER.findall(said)[-PAGES:]
    return works + [f"{work} {page}" for work in works for page in pages if page not in work]


def _keys(element: Element) -> list[str]:
    return [key.lstrip("#") for key in tidy(first_attribute(element, KEYS)).split()]
