"""Which `locus` belongs to an item, and which to each of its texts."""

import re
from collections.abc import Sequence

from affinitas.sources.tei.elements import Element, child, local_name, text_of
from affinitas.sources.tidy import abridge, tidy

LOCUS_LENGTH = 300

_LOCI = ("locus", "locusGrp")
_TO = re.compile(r"\s*(?:[-–—]|to)\s*")
_AND = re.compile(r"[\s,;+&/]*(?:(?:and|und|u\.|et|sowie)\s*)?")


def folios_in(own: Sequence[Element]) -> tuple[str, dict[Element, str]]:
    """The first folios among an item's own elements, and those that head each of its titles.

    A locus inside a note, a colophon or a quotation says where that stands, not the item.
    """
    groups: list[list[str]] = []
    heads: dict[Element, int] = {}
    last = None
    for element in own:
        name = local_name(element.tag)
        if name == "title":
            if not groups and len(element) and (inner := child(element, "{*}locus")) is not None:
                groups.append([_folios(inner)])
            heads[element] = max(len(groups) - 1, 0)
        elif name in _LOCI:
            between = (last.tail or "") if last is not None and last.getnext() is element else "."
            folios = list(map(_folios, element.iter("{*}locus")))
            if _TO.fullmatch(between) and folios and groups[-1]:
                groups[-1][-1] += between.strip(" \t\n").replace("to", "-") + folios.pop(0)
            elif not _AND.fullmatch(between):
                groups.append([])
            groups[-1] += folios
            last = element
    said = [abridge(", ".join(filter(None, group)), LOCUS_LENGTH) for group in groups]
    return next(filter(None, said), ""), {title: said[at] for title, at in heads.items() if at}


def _folios(locus: Element) -> str:
    if folios := text_of(locus):
        return folios.rstrip(",;")
    ends = dict.fromkeys(filter(None, (locus.get("from"), locus.get("to"))))
    return tidy("-".join(ends)) or ", ".join(locus.get("target", "").replace("#", "").split())
