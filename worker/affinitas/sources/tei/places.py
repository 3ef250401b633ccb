"""Where a codex, or a part of it, was written: in the description's own words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from affinitas.sources.description import KEY_MARK
from affinitas.sources.tei.elements import Element, local_name, reading_of
from affinitas.sources.tei.pointers import Pointers
from affinitas.sources.tei.statements import are_alternatives, statements
from affinitas.sources.tidy import tidy

# The most exact first. The key of an `origPlace` stands for all that it says.
_KINDS = ("origPlace", "orgName", "district", "settlement", "placeName", "name", "geogName")
_KINDS_AND_LANDS = (*_KINDS, "region", "country", "bloc")
_DOUBT = re.compile(
    r"\b(?:probably|possibly|perhaps|presumably|apparently|likely|wohl|vielleicht|vermutlich"
    r"|wahrscheinlich|möglicherweise|probablement|peut-être|sans doute|fortasse|forse"
    r"|probabilmente|probablemente|posiblemente|quizás?|waarschijnlijk|mogelijk|misschien"
    r"|líklega|sennilega|ef til vill|sandsynligvis|måske|troligen|kanske)\b",
    re.IGNORECASE,
)
_NEAR = re.compile(
    r"\b(?:near|around|(?:region|area|vicinity|diocese) of|bei|nahe|raum|diözese"
    r"|(?:umgebung|umkreis|nähe|gegend)(?: von)?|près de|(?:région|environs|diocèse) de)\s*$",
    re.IGNORECASE,
)
_DENIED = re.compile(
    r"\b(?:not|nicht|non|pas|rather than)(?: (?:written|copied|made|produced))?"
    r"(?: (?:in|at|from|aus|à|de|a))?\s*$",
    re.IGNORECASE,
)
_UNKNOWN = re.compile(
    r"\W*(?:(?:place )?unknown|unbekannt|inconnue?|s\. ?l|o\. ?o|n\. ?p|n/a)\W*", re.IGNORECASE
)
_QUERY = re.compile(r"\s*(\(\?\)|\[\?\]|\?)")


class Place(NamedTuple):
    words: str  # a key between two KEY_MARKs stands for a name that only a list has
    key: str


def own_places(unit: Element, pointers: Pointers) -> list[Place]:
    """The first is the unit's place. Further ones are second opinions, or of its decoration."""
    found = statements(unit, "{*}origPlace") or _plainly_named(unit)
    places: list[Place] = []
    last = None
    for element in found:
        words = _words(element, pointers)
        if not any(each.isalpha() or each == KEY_MARK for each in words):
            continue
        if _UNKNOWN.fullmatch(words) or _DENIED.search(_lead_in(element)):
            continue
        if last is not None and are_alternatives(last, element):
            places[-1] = Place(f"{places[-1].words}{last.tail}{words}", "")
        else:
            places.append(Place(_with_doubt(element, words), _key(element, pointers)))
        last = element
    return [Place(_closed(tidy(place.words)), place.key) for place in places]


def _plainly_named(unit: Element) -> list[Element]:
    """A lone `placeName` in an origin that has no `origPlace`."""
    names = [e for origin in statements(unit, "{*}origin") for e in origin.findall("{*}placeName")]
    return names if len(names) == 1 else []


def _words(place: Element, pointers: Pointers) -> str:
    return "".join(_pieces(place, pointers)).strip()


def _pieces(element: Element, pointers: Pointers) -> Iterator[str]:
    if not (len(element) or (element.text or "").strip()):
        if local_name(element.tag) in _KINDS_AND_LANDS and (key := pointers.key(element)):
            yield f"{KEY_MARK}{key}{KEY_MARK}"
        return
    yield element.text or ""
    for inner in element:
        if local_name(inner.tag) == "choice" and len(inner):
            yield from _pieces(reading_of(inner), pointers)
        elif local_name(inner.tag) not in ("note", "origDate", "geo", "location"):
            yield from _pieces(inner, pointers)
        yield inner.tail or (", " if _is_name(inner) and _is_name(inner.getnext()) else "")


def _is_name(element: Element | None) -> bool:
    return element is not None and local_name(element.tag) in _KINDS_AND_LANDS


def _lead_in(place: Element) -> str:
    """The words of its sentence that stand directly before it."""
    previous, parent = place.getprevious(), place.getparent()
    before = previous.tail if previous is not None else parent.text if parent is not None else ""
    return tidy(re.split(r"[.;]\s", before)[-1]) if before else ""


def _with_doubt(place: Element, words: str) -> str:
    """A doubt may also stand before the element, after it, or in `@cert`."""
    before = _lead_in(place)
    if KEY_MARK not in words and (near := _NEAR.search(before)):
        words = f"{near[0].strip()} {words}"
    after = (place.tail or "").strip(" \t\n,().")
    if doubt := _DOUBT.search(before) or (place.getnext() is None and _DOUBT.fullmatch(after)):
        return f"{doubt[0]} {words}"
    if "?" in words or _DOUBT.search(words):
        return words
    if query := _QUERY.match(place.tail or ""):
        return words + query[0]
    unsure = any(each.get("cert") == "low" for each in place.iter())
    return f"{words.rstrip(' ,;')} (?)" if unsure else words


def _closed(words: str) -> str:
    return words + ")" if words.count("(") == words.count(")") + 1 else words


def _key(place: Element, pointers: Pointers) -> str:
    """The most exact one that has no rival: "Italy, Florence or Rome" counts for Italy."""
    keys: dict[str, set[str]] = {}
    for each in place.iter():
        if key := pointers.key(each):
            keys.setdefault(local_name(each.tag), set()).add(key)
    return next((keys[kind].pop() for kind in _KINDS_AND_LANDS if len(keys.get(kind, ())) == 1), "")
