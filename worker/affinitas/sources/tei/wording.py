"""The evidence in a description's prose."""

import re

from lxml import etree

from affinitas.sources.tei.elements import ITEMS, Element, first_attribute, text_of
from affinitas.sources.tidy import tidy

KEYS = ("corresp", "key", "target", "ref")
OPENING_WORDS = 4  # name a work that is cited without a key
PAGES = 4  # of one citation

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


def keywords_of(description: Element) -> tuple[str, ...]:
    """Subject terms, works cited, and their pages: one page often discusses kin together."""
    keywords = set()
    for term in description.iter("{*}term"):
        keywords.update(_keys(term) or [text_of(term).casefold()])
    for citation in description.iter("{*}bibl"):
        said = text_of(citation)
        keys = _keys(citation) or [key for ptr in citation.iter("{*}ptr") for key in _keys(ptr)]
        pages = _NUMBER.findall(said)[-PAGES:]
        for work in keys or [" ".join(_WORD.findall(said.casefold())[:OPENING_WORDS])]:
            keywords.update([work], [f"{work} {page}" for page in pages if page not in work])
    return tuple(sorted(keywords - {""}))


def _keys(element: Element) -> list[str]:
    return [key.lstrip("#") for key in tidy(first_attribute(element, KEYS)).split()]
