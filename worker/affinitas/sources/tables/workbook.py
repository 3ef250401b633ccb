"""A program that reads a workbook from its input, and writes its sheets or a fault's code.

A few kilobytes can ask the library for gigabytes, and it ends its process when memory runs out.
So it runs in a process of its own, within limits.
"""

import datetime
import io
import pickle
import resource
import sys
import zipfile
from collections import defaultdict
from contextlib import suppress

import python_calamine as calamine

from affinitas.sources.tables import limits
from affinitas.sources.tables.cells import DITTO, Mangled, Number
from affinitas.sources.tables.formatting import Formatting, of_ods, of_xlsx

type Sheets = list[tuple[str, list[list[str]] | None]]  # None for a hidden one


def _sheets(contents: bytes) -> Sheets | str:
    is_ods, formats = False, defaultdict[str, Formatting](Formatting)
    if contents.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(contents))
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            return "table-unpacked"
        is_ods = "content.xml" in archive.namelist()
        formats = of_ods(archive) if is_ods else of_xlsx(archive, contents)

    workbook = calamine.load_workbook(io.BytesIO(contents))
    sheets: Sheets = []
    cells = 0
    for about in workbook.sheets_metadata:
        if about.visible != calamine.SheetVisibleEnum.Visible:
            sheets.append((about.name, None))
        elif about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
            height, width = (last + 1 for last in sheet.end or (-1, -1))
            if height > limits.ROWS:
                return "table-many-rows"
            if (cells := cells + height * width) > limits.CELLS:
                return "table-many-cells"
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = [list(map(_cell, row)) for row in values]
            own = formats[about.name]
            if not is_ods:
                own.merges = [(a[0], b[0], a[1]) for a, b in sheet.merged_cell_ranges]
            _apply(own, rows)
            sheets.append((about.name, rows))
    return sheets


def _apply(formatting: Formatting, rows: list[list[str]]) -> None:
    for (row, column), digits in formatting.digits.items():
        with suppress(IndexError):  # here and below: formatted, but beyond the last value
            if isinstance(cell := rows[row][column], Number):
                rows[row][column] = cell.zfill(digits)
    for first, last, column in formatting.merges:
        with suppress(IndexError):
            for below in rows[first + 1 : last + 1] if rows[first][column] else ():
                below[column] = below[column] or DITTO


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


if __name__ == "__main__":
    for kind, most in (
        (resource.RLIMIT_DATA, limits.MEMORY_BYTES),
        (resource.RLIMIT_CPU, limits.SECONDS),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # the system's own limit is lower
            resource.setrlimit(kind, (most, most))
    try:
        answer = _sheets(sys.stdin.buffer.read())
    except MemoryError:
        answer = "table-too-costly"
    except calamine.CalamineError as error:
        answer = "table-many-cells" if "limit" in str(error) else "table-unreadable"
    pickle.dump(answer, sys.stdout.buffer)
