"""A manuscript's rows as its description."""

import re
from itertools import groupby

from msgspec.structs import replace

from affinitas.corpus import Item, Manuscript
from affinitas.sources.dates import hull, read_span
from affinitas.sources.description import HEADING_LENGTH, LABEL_LENGTH, Description
from affinitas.sources.limits import ITEMS_PER_MANUSCRIPT
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.tables.rows import Row
from affinitas.sources.tidy import abridge

_CENTURY = re.compile(r"^(?:1?\d|20)\.?(?: ?[-–/] ?(?:1?\d|20)\.?)?$")  # 12 is not the year 12


def describe(file: str, identifier: str, rows: list[Row], profile: Profile) -> Description:
    remarks: list[Remark] = []
    listed = [row for row in rows if is_item(row)]
    if len(listed) > ITEMS_PER_MANUSCRIPT:
        detail = f"it lists more than {ITEMS_PER_MANUSCRIPT:,} items"
        remarks.append(Remark("too-many-texts", detail=detail))
        listed = []

    texts = {cell: _text(cell, profile, remarks) for cell in _distinct(listed, "text")}
    parts = _parts(rows)
    items: list[Item] = []
    titles: dict[tuple[str, str], None] = {}
    # In contents.csv, an item with several texts has a row for each.
    for _, group in groupby(listed, lambda row: row.position or id(row)):
        own = list(group)
        named = tuple(dict.fromkeys(filter(None, (texts.get(row.text) for row in own))))
        row = own[0]
        items.append(_item(row, named, len(items) + 1, parts[id(row)]))
        if len(named) == 1 and (title := row.title or row.incipit.rstrip("* ")):
            titles[named[0], abridge(title, LABEL_LENGTH)] = None

    dates = [_CENTURY.sub(r"saec. \g<0>", date) for date in _distinct(rows, "date")]
    manuscript = Manuscript(
        identifier,
        identifier,
        tuple(items),
        *hull([read_span(date, date, remarks) for date in dates]),
        abridge("; ".join(_distinct(rows, "place")), LABEL_LENGTH),
        source="table",
    )
    return Description(manuscript, tuple(titles), tuple(remarks), file)


def is_item(row: Row) -> bool:
    return bool(row.text or row.title or row.author or row.incipit or row.locus or row.position)


def _item(row: Row, texts: tuple[str, ...], number: int, part: int) -> Item:
    said = [str(words) for words in (row.author, row.title, row.incipit)]
    item = Item(
        texts,
        str(number),
        abridge(str(row.locus), 40),
        part,
        heading="" if texts else abridge(said[1] or said[2] or said[0], HEADING_LENGTH),
        wording=" ".join(filter(None, said)),
        author=abridge(said[0], LABEL_LENGTH),
        title=abridge(said[1], LABEL_LENGTH),
        incipit=abridge(said[2], LABEL_LENGTH),
    )
    if texts and row.identified_by in ("title", "editor"):
        return replace(item, identified_by=row.identified_by)
    return item


def _text(cell: str, profile: Profile, remarks: list[Remark]) -> str:
    rules = profile.table
    written = cell.rstrip(rules.id_filler + " ")
    written = re.sub(r"^\d+", lambda digits: digits[0].zfill(rules.id_digits), written)
    text = profile.recognise(written) if profile.series else profile.usual(written.lstrip("#"))
    if not text:
        remarks.append(Remark("unrecognised", text=cell))
    elif text != written and "#" not in written:
        remarks.append(Remark("respelled", text=cell, other=text))
    return text


def _parts(rows: list[Row]) -> dict[int, int]:
    """A part, like a shelfmark, may be named on its first row only."""
    numbers: dict[str, int] = {}
    parts, name = {}, ""
    for row in rows:
        name = row.part.casefold() or name
        parts[id(row)] = numbers.setdefault(name, len(numbers)) if is_item(row) else 0
    return parts


def _distinct(rows: list[Row], field: str) -> list[str]:
    return [str(value) for value in dict.fromkeys(getattr(row, field) for row in rows) if value]
