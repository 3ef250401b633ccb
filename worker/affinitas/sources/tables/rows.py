"""The rows below the headers, each with its manuscript."""

import re
from collections.abc import Iterator

from msgspec import Struct

from affinitas.sources import limits
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Kind, Remark
from affinitas.sources.tables.cells import DITTO, Mangled, Number
from affinitas.sources.tables.columns import Columns
from affinitas.sources.tables.sheets import Sheet, letter
from affinitas.sources.tidy import tidy

_DITTO = frozenset(
    {
        '"',
        "”",
        "“",
        "„",
        DITTO,
        "''",
        '-"-',
        "ditto",
        "do.",
        "dto.",
        "idem",
        "id.",
        "ibid.",
        "ders.",
    }
)
_NOTHING = re.compile(r"[-–—?./ ]+|#?n/a|n\.a\.|NA|NULL|NaN|none|LACUNA", re.IGNORECASE)
_GUARD = re.compile(r"^'(?='*[-=+@])")  # keeps a cell of an export from becoming a formula


class Row(Struct, gc=False):
    number: int  # from 0
    manuscript: str = ""
    text: str = ""
    title: str = ""
    author: str = ""
    incipit: str = ""
    locus: str = ""
    part: str = ""
    date: str = ""
    place: str = ""
    library: str = ""
    # Only in Affinitas's own contents.csv:
    position: str = ""
    identified_by: str = ""


def read_rows(
    sheet: Sheet, columns: Columns, profile: Profile, remarks: list[Remark]
) -> dict[str, list[Row]]:
    """For each manuscript's cell its rows, in the order of the codex."""
    rows = _with_manuscripts(sheet, list(_filled_rows(sheet, columns, remarks)), remarks)
    _restore_zeros(rows)
    if order := [n for name in profile.table.order if (n := columns.named(name)) is not None]:
        rows.sort(key=lambda row: [_natural(sheet.rows[row.number][n : n + 1]) for n in order])
    elif all(row.position for row in rows):
        rows.sort(key=lambda row: _natural([row.position]))
    by_manuscript: dict[str, list[Row]] = {}
    for row in rows:
        by_manuscript.setdefault(row.manuscript, []).append(row)
    return by_manuscript


def _filled_rows(sheet: Sheet, columns: Columns, remarks: list[Remark]) -> Iterator[Row]:
    fields = dict(columns.roles)
    own = {name: columns.named(name) for name in ("position", "identified_by")}
    if None not in own.values():
        fields |= {name: column for name, column in own.items() if column is not None}
    width = len(sheet.rows[columns.row])
    headers = {f: columns.headers[n] for f, n in fields.items()}
    above: dict[str, str] = {}
    for number in range(columns.row + 1, len(sheet.rows)):
        cells = sheet.rows[number]
        for column in range(width, len(cells)):
            if cells[column].strip():
                raise sheet.fault("table-stray-cell", number, column, value=cells[column])
        values = {}
        for field, column in fields.items():
            if column >= len(cells) or not (value := cells[column]):
                continue
            if isinstance(value, Mangled):
                if field in ("manuscript", "text") and value != "#N/A":
                    raise sheet.fault("table-no-id", number, column, role=field, value=value)
                # Folios 1-2 and the centuries 10/11 both become a day of the year of typing.
                typed_as_day = field == "locus" or (field == "date" and value >= "2000")
                if typed_as_day or value.startswith("#"):
                    remarks.append(_remark("unreadable-cell", sheet, number, column, value))
                    continue
            if not isinstance(value, Number):
                value = tidy(value)
                value = _GUARD.sub("", value) if value.startswith("'") else value
                if value.lower() in _DITTO:
                    value = above.get(field, "")
                elif field != "manuscript" and _NOTHING.fullmatch(value):
                    continue
            if field in ("manuscript", "text") and len(value) > limits.ID_LENGTH:
                most = limits.ID_LENGTH
                raise sheet.fault("table-long-id", number, column, role=field, most=most)
            if value:
                values[field] = value
        if values and values != headers:  # they recur where lists were pasted together
            above = values
            yield Row(number, **values)


def _with_manuscripts(sheet: Sheet, rows: list[Row], remarks: list[Remark]) -> list[Row]:
    """A row without a shelfmark continues the one above, unless that one's rows each name it."""
    placed: list[Row] = []
    waiting: list[Row] = []
    repeated = False
    for row in [*rows, Row(-1, "\0")]:
        last = placed[-1] if placed else None
        if not row.manuscript:
            waiting.append(row)
            continue
        same = last is not None and last.manuscript == row.manuscript
        for each in waiting:
            if last and (same or not repeated):
                each.manuscript, each.library = last.manuscript, each.library or last.library
                placed.append(each)
            else:
                remarks.append(_remark("row-without-manuscript", sheet, each.number))
        repeated, waiting = same and not waiting, []
        row.library = row.library or (last.library if last else "")
        placed.append(row)
    return placed[:-1]


def _restore_zeros(rows: list[Row]) -> None:
    """An id held as the number 42 is the one that other rows write as 0042."""
    for field in ("manuscript", "text"):
        values = [getattr(row, field) for row in rows]
        typed = sorted({value for value in values if not isinstance(value, Number)}, reverse=True)
        spelled = {value.lstrip("0"): value for value in typed} | {value: value for value in typed}
        for row, value in zip(rows, values, strict=True):
            if isinstance(value, Number):
                setattr(row, field, spelled.get(value, str(value)))


def _natural(cells: list[str]) -> list[tuple[str, int]]:
    """Orders 9v before 010r."""
    pieces = re.findall(r"(\D*)(\d{0,9})", "".join(cells).strip())
    return [(letters, int(digits or -1)) for letters, digits in pieces]


def _remark(
    kind: Kind, sheet: Sheet, row: int, column: int | None = None, value: str = ""
) -> Remark:
    other = "" if column is None else letter(column)
    return Remark(kind, file=sheet.label, line=row + 1, other=other, detail=str(value))
