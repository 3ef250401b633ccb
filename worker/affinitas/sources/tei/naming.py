"""A codex's holder and shelfmark, and the label that they make."""

import re

from affinitas.sources.description import LABEL_LENGTH
from affinitas.sources.shelfmarks import Shelfmark, is_bare, tokens
from affinitas.sources.tei import wording
from affinitas.sources.tei.elements import Element, child, first_attribute, text_of, words_of
from affinitas.sources.tidy import tidy

_SHELFMARK = re.compile(r"shelf|signatur|cote|call", re.IGNORECASE)
_NO_SHELFMARK = re.compile(r"ark|ur[iln]|doi|handle|former|previous", re.IGNORECASE)
_LEAVES = re.compile(r"lea[fv]|fol|bl", re.IGNORECASE)
_LIBRARY = re.compile(r"librar|biblio|college|institut|museum", re.IGNORECASE)
_UNIVERSITY = re.compile(r"universi\w+|the|of|de|di|zu")


def shelfmark_of(codex: Element, title: Element | None) -> Shelfmark:
    """`title` is that of the file, if it describes no other codex."""
    identifier = child(codex, "{*}msIdentifier")
    library = child(identifier, "{*}repository")
    town, institution, collection = (
        words_of(child(identifier, "{*}" + name)).strip(" ,")
        for name in ("settlement", "institution", "collection")
    )
    return Shelfmark(
        _number(identifier),
        town,
        institution,
        words_of(library).strip(" ,"),
        collection,
        "" if library is None else tidy(first_attribute(library, ("ref", "key"))),
        tuple(filter(None, [_main_title(codex), text_of(title), _head(codex)])),
        *_size(codex),
    )


def label_of(codex: Element, mark: Shelfmark) -> str:
    if main := _main_title(codex):
        return main
    if not mark.number:
        name = text_of(child(child(codex, "{*}msIdentifier"), "{*}msName"))
        return name or text_of(child(child(codex, "{*}head"), "{*}title"))
    needless = _says(mark.library, mark.institution) or _is_the_towns_university(mark)
    institution = "" if needless else mark.institution
    library = "" if _says(institution, mark.library) else mark.library
    names = [mark.town, institution, library, mark.collection if is_bare(mark.number) else ""]
    return ", ".join([*(name for name in names if not _says(mark.number, name)), mark.number])


def _is_the_towns_university(mark: Shelfmark) -> bool:
    """Scholars cite "Oxford, Bodleian Library", without "University of Oxford" between them."""
    rest = [word for word in tokens(mark.institution) if not _UNIVERSITY.fullmatch(word)]
    return tuple(rest) == tokens(mark.town) != () and bool(_LIBRARY.search(mark.library))


def _says(words: str, name: str) -> bool:
    return not name or f" {name} " in f" {words} ".replace(",", " ")


def _number(identifier: Element | None) -> str:
    if identifier is None:
        return ""
    numbers = [each for each in identifier.iterchildren("{*}idno") if text_of(each)]
    ranked = [each for each in numbers if _SHELFMARK.search(each.get("type") or "shelfmark")] or [
        each for each in numbers if not _NO_SHELFMARK.search(each.get("type", ""))
    ]
    if ranked:
        return words_of(ranked[0])
    # Where the main one is an address, the shelfmark is given as an alternative.
    for other in identifier.iterchildren("{*}altIdentifier"):
        for number in other.iterchildren("{*}idno"):
            kind = f"{other.get('type', '')} {number.get('type', '')}"
            if _SHELFMARK.search(kind) and not re.search(r"(?i)former|previous|old|alt", kind):
                return words_of(number)
    return ""


def _size(codex: Element) -> tuple[int, int]:
    """Its leaves and its height in millimetres, where they are marked up; else 0."""
    physical = child(codex, "{*}physDesc")
    if physical is None or (extent := next(physical.iter("{*}extent"), None)) is None:
        return 0, 0
    leaves = 0.0
    for measure in extent.iterchildren("{*}measure"):
        if _LEAVES.match(first_attribute(measure, ("unit", "type"))):
            leaves = max(leaves, _figure(measure))
    height = _figure(next(extent.iter("{*}height"), None))
    return round(leaves), round(height * 10 if height < 60 else height)  # so it is in centimetres


def _figure(measure: Element | None) -> float:
    figures = re.findall(r"[0-9]{1,5}(?:\.[0-9])?", "" if measure is None else measure.text or "")
    return max(map(float, figures), default=0)


def _head(codex: Element) -> str:
    return text_of(child(codex, "{*}head"))[:LABEL_LENGTH]


def _main_title(codex: Element) -> str:
    head = child(codex, "{*}head")
    for title in () if head is None else head.iterchildren("{*}title"):
        if title.get("type") == "main" and (main := _name_in(title)):
            return main
    return ""


def _name_in(title: Element) -> str:
    """A title may go on to link other manuscripts, or to say when and where it was written."""
    wording.remove_verdicts(title)
    has_origin = len(title) and title[0] is child(title, "{*}origDate", "{*}origPlace")
    return (tidy(title.text or "") if has_origin else "") or text_of(title)
