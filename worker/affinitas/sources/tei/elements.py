"""Small helpers on lxml elements. TEI is read with or without its namespace."""

from lxml import etree

from affinitas.sources.tidy import tidy

type Element = etree._Element

ITEMS = ("{*}msItem", "{*}msItemStruct")
UNITS = ("{*}msDesc", "{*}msPart", "{*}msFrag")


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


def child(element: Element | None, *tags: str) -> Element | None:
    return None if element is None else next(element.iterchildren(*tags), None)


def first_attribute(element: Element, names: tuple[str, ...]) -> str:
    for name in names:
        if (value := element.get(name)) and not value.isspace():
            return value
    return ""
