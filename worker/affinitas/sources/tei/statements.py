"""What a description says of the origin of a codex, or of one of its parts."""

import re

from affinitas.sources.tei.elements import Element, local_name
from affinitas.sources.tidy import tidy

_ELSEWHERE = ("{*}provenance", "{*}acquisition", "{*}origPlace", "{*}origDate")
_OR = re.compile(
    r"[\s,(]*(?:\([^()]*\)[\s,]*)?(?:and/or|or|oder|ou|vel|aut|bzw\.|/|[-–]|to|bis)(?:\s+\w+){0,3}[\s(]*"
)


def statements(unit: Element, tag: str) -> list[Element]:
    """Those about the unit as it was made, without later additions and wanderings."""
    return [
        element
        for section in unit.iterchildren("{*}head", "{*}msHeading", "{*}history")
        for element in section.iter(tag)
        if not element.get("type", "").lower().startswith("add")
        and not any(
            outer.tag == element.tag or not local_name(outer.tag).startswith("orig")
            for outer in element.iterancestors(*_ELSEWHERE)
        )
    ]


def are_alternatives(first: Element, second: Element) -> bool:
    return first.getnext() is second and bool(_OR.fullmatch(tidy(first.tail or "")))
