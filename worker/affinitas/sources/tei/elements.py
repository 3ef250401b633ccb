"""Small helpers on lxml elements. TEI is read with or without its namespace, as P5 or P4."""

from collections.abc import Iterator
from functools import cache

from lxml import etree

from affinitas.sources.tidy import tidy

type Element = etree._Element

ITEMS = ("{*}msItem", "{*}msItemStruct")
CODICES = ("{*}msDesc", "{*}msDescription")
UNITS = (*CODICES, "{*}msPart", "{*}msFrag")

_XML = "{http://www.w3.org/XML/1998/namespace}"
_ASIDES = frozenset({"note", "locus", "locusGrp", "del", "fw", "desc"})
_OF_A_NAME = frozenset({"forename", "surname", "addName", "roleName", "genName", "nameLink"})
_SPELT_OUT = frozenset({"corr", "expan", "reg"})


@cache
def local_name(tag: object) -> str:
    return str(tag).rpartition("}")[2]


def id_of(element: Element) -> str:
    return tidy(element.get(_XML + "id") or element.get("id") or "")


def language_of(element: Element) -> str:
    return element.get(_XML + "lang") or element.get("lang") or ""


def text_of(element: Element | None, least: int | None = None) -> str:
    """Its text, or a start of it whose first `least` characters are right."""
    if element is None:
        return ""
    if len(element) == 0:
        return tidy(element.text or "")
    text = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
    if least and " " in (start := tidy(text[: 3 * least]))[least:]:
        return start
    return tidy(text)


def words_of(element: Element | None, without: tuple[str, ...] = ()) -> str:
    """Its text without notes, folios and deletions, and with one reading of each `choice`."""
    if element is None:
        return ""
    return tidy("".join(_pieces(element, without)) if len(element) else element.text or "")


def reading_of(choice: Element) -> Element:
    return max(choice, key=lambda each: local_name(each.tag) in _SPELT_OUT)


def _pieces(element: Element, without: tuple[str, ...]) -> Iterator[str]:
    yield element.text or ""
    for inner in element:
        name = local_name(inner.tag)
        if name == "choice" and len(inner):
            yield from _pieces(reading_of(inner), without)
        elif name == "lb":
            yield "" if inner.get("break") == "no" else " "
        elif name not in _ASIDES and name not in without:
            yield from _pieces(inner, without)
        yield inner.tail or (" " if name in _OF_A_NAME and inner.getnext() is not None else "")


def child(element: Element | None, *tags: str) -> Element | None:
    return None if element is None else next(element.iterchildren(*tags), None)


def first_attribute(element: Element, names: tuple[str, ...]) -> str:
    for name in names:
        if (value := element.get(name)) and not value.isspace():
            return value
    return ""
