"""An uploaded table's preview in words, for the admin to print."""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from affinitas.corpus import Item, Manuscript
from affinitas.languages import LANGUAGES, Words, words_in
from affinitas.present.remarks import in_words
from affinitas.settings import Settings
from affinitas.sources.source import Catalogue
from affinitas.sources.tables.preview import Preview
from affinitas.sources.tidy import abridge

MANUSCRIPTS, ITEMS, NOTES = 4, 3, 8  # how many are shown


class Said(Struct):
    summary: str = ""
    error: str = ""
    notes: list[str] = []


class Shown(Struct):
    samples: list[tuple[str, list[str]]]
    columns: dict[str, str]
    rows: list[dict[str, str]]  # by role
    said: dict[str, Said]  # by language
    usable: bool


def shown(preview: Preview, settings: Settings) -> Shown:
    descriptions = preview.catalogue.descriptions if preview.catalogue else []
    listed = (each.manuscript for each in descriptions if each.manuscript.items)
    rows = [_row(m, item) for m in islice(listed, MANUSCRIPTS) for item in m.items[:ITEMS]]
    said = {}
    for words in map(words_in, LANGUAGES):
        if preview.error:
            said[words.language] = Said(error=preview.error.for_editors(words))
        elif preview.catalogue:
            said[words.language] = _said(preview.catalogue, settings, words)
    return Shown(list(preview.samples.items()), preview.columns, rows, said, not preview.error)


def _row(manuscript: Manuscript, item: Item) -> dict[str, str]:
    years = dict.fromkeys(str(y) for y in (manuscript.not_before, manuscript.not_after) if y)
    row = {
        "manuscript": manuscript.label,
        "text": " ".join(item.texts),
        "author": item.author,
        "title": item.title,
        "incipit": item.incipit,
        "locus": item.locus,
        "date": "–".join(years),
        "place": manuscript.place,
    }
    return {role: abridge(cell, 80) for role, cell in row.items()}


def _said(catalogue: Catalogue, settings: Settings, words: Words) -> Said:
    manuscripts = [each.manuscript for each in catalogue.descriptions if each.manuscript.items]
    items = [item for manuscript in manuscripts for item in manuscript.items]
    summary = words(
        "{items} in {manuscripts}",
        items=words.plural("{count} item", "{count} items", len(items)),
        manuscripts=words.plural("{count} manuscript", "{count} manuscripts", len(manuscripts)),
    )
    remarks = catalogue.remarks + [
        replace(remark, manuscript=each.manuscript.id)
        for each in catalogue.descriptions
        for remark in each.remarks
    ]
    notes = [in_words(remark, words) for remark in remarks[:NOTES]]
    if remarks[NOTES:]:
        notes.append(
            words("The data report will list all {count}.", count=words.number(len(remarks)))
        )
    if settings.identify == "ids" and not all(item.texts for item in items):
        notes.append(
            words("Items without an id count only if the settings identify texts by title.")
        )
    return Said(summary, notes=notes)
