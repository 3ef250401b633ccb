"""A file's bytes as sheets of cells."""

import csv
import datetime
import io
import zipfile
from dataclasses import dataclass
from itertools import islice
from string import ascii_uppercase

lazy import chardet
lazy import clevercsv
lazy import python_calamine as calamine

from affinitas.sources.tables import limits
from affinitas.sources.tables.faults import Facts, TableError
from affinitas.sources.tidy import abridge, tidy

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # XLSX and ODS; XLS, or XLSX with a password
_SAMPLE = 20_000  # characters that decide the separator


class Number(str):
    """A cell that the spreadsheet holds as a number, so without leading zeros."""


class Mangled(str):
    """A cell that the spreadsheet holds as a date, a time or an error: not what was typed."""


@dataclass(frozen=True)
class Sheet:
    file: str
    name: str  # empty for CSV
    rows: list[list[str]]  # from row 1 and column A, not yet tidied
    hidden: bool = False

    @property
    def label(self) -> str:
        return f"{self.file} ({self.name})" if self.name else self.file

    def fault(
        self, code: str, row: int | None = None, column: int | None = None, **facts: str | int
    ) -> TableError:
        """`row` and `column` count from 0."""
        where: Facts = {
            "file": self.file,
            "sheet": self.name,
            "row": "" if row is None else str(row + 1),
            "column": "" if column is None else letter(column),
        }
        said = {k: abridge(tidy(v), 300) if isinstance(v, str) else v for k, v in facts.items()}
        return TableError(code, where | said)


def letter(column: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


def read_sheets(file: str, contents: bytes) -> list[Sheet]:
    """The contents decide the format, as a file's name often lies."""
    if len(contents) > limits.BYTES:
        raise TableError("table-many-bytes", {"file": file, "most": limits.BYTES // 2**20})
    if not contents.startswith(_WORKBOOKS):
        return [_delimited(file, contents)]
    try:
        return _workbook(file, contents)
    except (calamine.CalamineError, zipfile.BadZipFile, NotImplementedError, OSError) as error:
        raise TableError("table-unreadable", {"file": file}) from error


def _delimited(file: str, contents: bytes) -> Sheet:
    sheet = Sheet(file, "", [])
    encoding = chardet.detect(contents, max_bytes=len(contents) + 1, prefer_superset=True)
    if not encoding["encoding"]:
        raise sheet.fault("table-unreadable")
    text = contents.decode(encoding["encoding"], "replace")
    sample = text[:_SAMPLE]
    dialect = clevercsv.Detector().detect(sample, delimiters=",;\t|")
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=(dialect and dialect.delimiter) or ",",
        skipinitialspace=True,
        strict=True,
    )
    cells = 0
    try:
        for row in islice(reader, limits.ROWS + 1):
            sheet.rows.append(row)
            if (cells := cells + len(row)) > limits.CELLS:
                raise sheet.fault("table-many-cells", most=limits.CELLS)
    except csv.Error as error:
        raise sheet.fault("table-quotes", len(sheet.rows)) from error
    if len(sheet.rows) > limits.ROWS:
        raise sheet.fault("table-many-rows", most=limits.ROWS)
    return sheet


def _workbook(file: str, contents: bytes) -> list[Sheet]:
    workbook = calamine.load_workbook(io.BytesIO(contents))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.visible != calamine.SheetVisibleEnum.Visible:
            sheets.append(Sheet(file, about.name, [], hidden=True))
        elif about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            sheets.append(Sheet(file, about.name, [list(map(_cell, row)) for row in values]))
    return sheets


def _cell(value: object) -> str:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case int() | float():
            return Number(f"{value:.15g}")
        case datetime.datetime():
            return Mangled(value.date())
        case calamine.CellError():
            return Mangled(value.value)
    return Mangled(value)
