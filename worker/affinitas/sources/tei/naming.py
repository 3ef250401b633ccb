"""A codex's holder and shelfmark, and the label that they make."""

import re

from affinitas.sources.description import LABEL_LENGTH
from affinitas.sources.shelfmarks import Shelfmark, is_bare
from affinitas.sources.tei import wording
from affinitas.sources.tei.elements import Element, child, first_attribute, text_of, words_of
from affinitas.sources.tidy import tidy

_SHELFMARK = re.compile(r"shelf|signatur|cote|call|^$", re.IGNORECASE)
_NO_SHELFMARK = re.compile(r"ark|ur[iln]|doi|handle|former|previous", re.IGNORECASE)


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
    )


def label_of(codex: Element, mark: Shelfmark) -> str:
    if main := _main_title(codex):
        return main
    if not mark.number:
        name = text_of(child(child(codex, "{*}msIdentifier"), "{*}msName"))
        return name or text_of(child(child(codex, "{*}head"), "{*}title"))
    institution = "" if _says(mark.library, mark.institution) else mark.institution
    library = "" if _says(institution, mark.library) else mark.library
    names = [mark.town, institution, library, mark.collection if is_bare(mark.number) else ""]
    return ", ".join([*(name for name in names if not _says(mark.number, name)), mark.number])


def _says(words: str, name: str) -> bool:
    return not name or f" {name} " in f" {words} ".replace(",", " ")


def _number(identifier: Element | None) -> str:
    if identifier is None:
        return ""
    numbers = [each for each in identifier.iterchildren("{*}idno") if text_of(each)]
    ranked = [each for each in numbers if _SHELFMARK.search(each.get("type", ""))] or [
        each for each in numbers if not _NO_SHELFMARK.search(each.get("type", ""))
    ]
    return words_of(ranked[0]) if ranked else ""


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
    runs_on = len(title) and title[0] is child(title, "{*}origDate", "{*}origPlace")
    return (tidy(title.text or "") if runs_on else "") or text_of(title)
