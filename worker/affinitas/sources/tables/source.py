"""A table as a source."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from affinitas.errors import AffinitasError
from affinitas.records import NO_RECORDS, Record, Records, digest_of
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Catalogue
from affinitas.sources.tables import limits
from affinitas.sources.tables.columns import ORIGIN, Columns, check_columns, find_columns
from affinitas.sources.tables.describing import describe, is_item
from affinitas.sources.tables.faults import TableError
from affinitas.sources.tables.headers import ROLES
from affinitas.sources.tables.rows import Row, read_rows
from affinitas.sources.tables.sheets import Sheet, letter, read_sheets
from affinitas.sources.tidy import abridge

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


def tables_in(folder: Path) -> list[Path]:
    """Without notes, and the lock files of open workbooks."""
    tables = (path for path in folder.glob("[!.~]*") if path.suffix.lower() in SUFFIXES)
    return sorted(path for path in tables if path.suffix.lower() != ".txt" and path.is_file())


@dataclass(frozen=True)
class TableSource:
    path: Path
    columns: Mapping[str, str] = frozendict()  # role: header or letter; "" for no column
    records: Records = NO_RECORDS

    def read(self, profile: Profile, progress: Callable[[float], None]) -> Catalogue:
        try:
            with self.path.open("rb") as file:
                contents = file.read(limits.BYTES + 1)
        except OSError as error:
            reason = f"{self.path} cannot be read ({error.strerror})"
            raise AffinitasError("table-missing", reason, "check its path") from error
        # A name that is not in UTF-8 cannot be recorded, nor published.
        name = os.fsencode(self.path.name).decode(errors="backslashreplace")
        place = digest_of(os.fsencode(self.path.absolute()))
        record = Record(f"table-{place[:24]}", dict[str, Catalogue])
        key = digest_of(contents, profile.digest, ascii(sorted(self.columns.items())))
        if (catalogue := (self.records.read(record) or {}).get(key)) is None:
            sheets = read_sheets(name, contents)
            progress(0.5)
            catalogue = catalogue_of(name, sheets, self.columns, profile)
            self.records.write(record, {key: catalogue})
        progress(1)
        return catalogue


def catalogue_of(
    file: str, sheets: list[Sheet], chosen: Mapping[str, str], profile: Profile
) -> Catalogue:
    """Every sheet that lists contents is read, and one with only dates and places adds those."""
    for role in chosen.keys() - ROLES:
        remedy = f"choose one of {', '.join(ROLES)}"
        raise AffinitasError("table-role", f"A column cannot have the role {role!r}", remedy)
    headed = headed_sheets(sheets, chosen, profile)
    if headed:
        main, main_columns = main_sheet(headed)
        headed = [each for each in headed if _is_headed_alike(each[1], main_columns, chosen)]
        elsewhere = {
            role for _, c in headed if c.lists_origins for role in ORIGIN if role in c.roles
        }
        check_columns(main, main_columns, {r: h for r, h in chosen.items() if r not in elsewhere})

    remarks: list[Remark] = []
    manuscripts: dict[str, list[Row]] = {}
    first_sheets: dict[str, Sheet] = {}
    used = [
        (s, columns) for s, columns in headed if columns.lists_contents or columns.lists_origins
    ]
    for sheet, columns in used:
        if columns.lists_contents:
            check_columns(sheet, columns, {})
        listed = read_rows(sheet, columns, profile, remarks)
        for identifier, rows in _by_library(sheet, columns, listed, chosen).items():
            earlier = manuscripts.setdefault(identifier, [])
            if not columns.lists_contents:
                earlier += [Row(row.number, date=row.date, place=row.place) for row in rows]
                continue
            other = first_sheets.setdefault(identifier, sheet)
            before, now = _contents(earlier), _contents(rows)
            if before != now and not set(before).isdisjoint(now):
                raise sheet.fault(
                    "table-two-sheets", rows[0].number, value=identifier, other=other.name
                )
            earlier += rows if before != now or not now else []
    if not any(is_item(row) for rows in manuscripts.values() for row in rows):
        raise TableError("table-no-rows", {"file": file})

    read = {sheet.name for sheet, _ in used}
    remarks += [
        Remark("unused-sheet", file=file, detail=sheet.name)
        for sheet in sheets
        if sheet.name not in read and (sheet.rows or sheet.hidden)
    ]
    described = [describe(file, name, rows, profile) for name, rows in manuscripts.items()]
    for sheet, _ in used:
        if sheet.guessed and (words := _beyond_ascii(manuscripts)):
            remarks.append(Remark("guessed-encoding", file=file, other=sheet.guessed, detail=words))
    return Catalogue(described, remarks, files=1)


def headed_sheets(
    sheets: list[Sheet], chosen: Mapping[str, str], profile: Profile
) -> list[tuple[Sheet, Columns]]:
    return [(sheet, found) for sheet in sheets if (found := find_columns(sheet, chosen, profile))]


def main_sheet(headed: list[tuple[Sheet, Columns]]) -> tuple[Sheet, Columns]:
    """The likeliest list of contents."""
    return max(headed, key=lambda s: (s[1].lists_contents, len(s[1].roles), len(s[0].rows)))


def _is_headed_alike(columns: Columns, main: Columns, chosen: Mapping[str, str]) -> bool:
    """A letter chosen for the main sheet must not publish another sheet's notes."""
    return all(
        columns.headers[column : column + 1] == main.headers[column : column + 1]
        for role, column in columns.roles.items()
        if chosen.get(role) == letter(column)
    )


def _beyond_ascii(manuscripts: Mapping[str, list[Row]]) -> str:
    """A few of the words that are published, by which a reader can tell a wrong encoding."""
    cells = (
        cell
        for rows in manuscripts.values()
        for row in rows
        for cell in (row.manuscript, row.text, row.author, row.title, row.incipit, row.place)
    )
    words = (word for cell in cells if not cell.isascii() for word in cell.split())
    return abridge(", ".join(dict.fromkeys(word for word in words if not word.isascii())), 80)


def _contents(rows: list[Row]) -> list[tuple[str, ...]]:
    return [(r.text, r.author, r.title, r.incipit, r.locus) for r in rows if is_item(r)]


def _by_library(
    sheet: Sheet, columns: Columns, listed: dict[str, list[Row]], chosen: Mapping[str, str]
) -> dict[str, list[Row]]:
    """Two libraries' "MS 5" are two manuscripts, but a library joins the id only if chosen."""
    named: dict[str, list[Row]] = {}
    for shelfmark, rows in listed.items():
        for row in rows:
            if chosen.get("library"):
                named.setdefault(", ".join(filter(None, (row.library, shelfmark))), []).append(row)
            elif row.library.casefold() != rows[0].library.casefold():
                column = columns.roles["library"]
                raise sheet.fault(
                    "table-two-libraries",
                    row.number,
                    column,
                    value=shelfmark,
                    other_row=str(rows[0].number + 1),
                    header=columns.name_of(column),
                )
    return named or listed
