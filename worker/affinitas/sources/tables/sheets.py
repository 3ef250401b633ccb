"""A file's bytes as sheets of cells."""

import csv
import io
import pickle
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from string import ascii_uppercase

lazy import chardet
lazy import clevercsv

from affinitas.sources.tables import limits
from affinitas.sources.tables.faults import Facts, TableError
from affinitas.sources.tables.headers import is_known
from affinitas.sources.tidy import abridge, tidy

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # XLSX and ODS; XLS, or XLSX with a password
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "mac-roman", "cp1250", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256")
_ODDS: Mapping[str | None, float] = frozendict({"Windows-1252": 1.25})  # by far the commonest
_SEPARATORS = ",;\t|"
_SAMPLE, _HEAD = 20_000, 100  # the characters and lines that decide the separator


@dataclass(frozen=True)
class Sheet:
    file: str
    name: str  # empty for CSV
    rows: list[list[str]]  # from row 1 and column A, not yet tidied
    hidden: bool = False
    guessed: str = ""  # the encoding of a file that is not in Unicode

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
        raise TableError("table-many-bytes", {"file": file})
    if contents.startswith(_WORKBOOKS):
        return _workbook(file, contents)
    return [_delimited(file, contents)]


def _delimited(file: str, contents: bytes) -> Sheet:
    guesses = chardet.detect_all(
        contents, max_bytes=limits.BYTES, prefer_superset=True, include_encodings=_ENCODINGS
    )
    encoding = max(guesses, key=lambda g: g["confidence"] * _ODDS.get(g["encoding"], 1))["encoding"]
    if not encoding:
        raise TableError("table-unreadable", {"file": file})
    text = contents.decode(encoding, "replace").replace("\0", "")
    separator = _separator(text[:_SAMPLE])
    sheet = Sheet(file, "", [], guessed="" if encoding.lower().startswith("utf") else encoding)
    if separator == "\t":  # spreadsheets quote such cells, and most other programs do not
        with suppress(TableError):
            return _parsed(sheet, text, separator, quoted=True)
    return _parsed(sheet, text, separator, quoted=separator != "\t")


def _separator(sample: str) -> str:
    """Shelfmarks and names are full of commas, so the headers have the first word."""
    lines = sample.splitlines()[:_HEAD]
    known = {
        mark: max(
            (sum(map(is_known, line.split(mark))) for line in lines if mark in line), default=0
        )
        for mark in _SEPARATORS
    }
    likeliest = [mark for mark in _SEPARATORS if known[mark] == max(known.values())]
    dialect = clevercsv.Detector().detect(sample, delimiters=likeliest) if likeliest[1:] else None
    return (dialect and dialect.delimiter) or likeliest[0]


def _parsed(empty: Sheet, text: str, separator: str, *, quoted: bool) -> Sheet:
    sheet, cells = replace(empty, rows=[]), 0
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quotechar='"' if quoted else None,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for row in reader:
            sheet.rows.append(row)
            if (cells := cells + len(row)) > limits.CELLS:
                raise sheet.fault("table-many-cells")
            if len(sheet.rows) > limits.ROWS:
                raise sheet.fault("table-many-rows")
    except csv.Error as error:
        raise sheet.fault("table-quotes", len(sheet.rows)) from error
    return sheet


def _workbook(file: str, contents: bytes) -> list[Sheet]:
    program = [sys.executable, "-P", "-m", "affinitas.sources.tables.workbook"]
    done = subprocess.run(program, input=contents, capture_output=True)
    if done.returncode:
        code = "table-too-costly" if done.returncode < 0 else "table-unreadable"
        raise TableError(code, {"file": file})
    if isinstance(answer := pickle.loads(done.stdout), str):
        raise TableError(answer, {"file": file})
    return [Sheet(file, name, rows or [], hidden=rows is None) for name, rows in answer]
