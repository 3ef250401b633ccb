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
from lxml import etree

from affinitas.sources.tables import limits
from affinitas.sources.tables.cells import DITTO, Mangled, Number

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

type Merge = tuple[int, int, int]  # first row, last row, column
type Sheets = list[tuple[str, list[list[str]] | None]]  # None for a hidden one


def _sheets(contents: bytes) -> Sheets | str:
    ods_merges = None
    if contents.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(contents))
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            return "table-unpacked"
        ods_merges = _ods_merges(archive) if "content.xml" in archive.namelist() else None

    workbook = calamine.load_workbook(io.BytesIO(contents))
    sheets: Sheets = []
    cells = 0
    for about in workbook.sheets_metadata:
        if about.visible != calamine.SheetVisibleEnum.Visible:
            sheets.append((about.name, None))
        elif about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=ods_merges is None)
            height, width = (last + 1 for last in sheet.end or (-1, -1))
            if height > limits.ROWS:
                return "table-many-rows"
            if (cells := cells + height * width) > limits.CELLS:
                return "table-many-cells"
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = [list(map(_cell, row)) for row in values]
            merges = (
                [(start[0], end[0], start[1]) for start, end in sheet.merged_cell_ranges]
                if ods_merges is None
                else ods_merges[about.name]
            )
            for first, last, column in merges:
                if column < width and first < height and rows[first][column]:
                    for row in rows[first + 1 : last + 1]:
                        row[column] = row[column] or DITTO
            sheets.append((about.name, rows))
    return sheets


def _ods_merges(archive: zipfile.ZipFile) -> dict[str, list[Merge]]:
    """The library knows only Excel's."""
    merges, rows = defaultdict(list), defaultdict[str, int](int)
    events = etree.iterparse(
        archive.open("content.xml"), tag=f"{_ODF}table-row", resolve_entities=False
    )
    for _, row in events:
        name = next((t.get(f"{_ODF}name") for t in row.iterancestors(f"{_ODF}table")), "")
        column = 0
        for cell in row:
            if (spanned := int(cell.get(f"{_ODF}number-rows-spanned", 1))) > 1:
                merges[name].append((rows[name], rows[name] + spanned - 1, column))
            column += int(cell.get(f"{_ODF}number-columns-repeated", 1))
        rows[name] += int(row.get(f"{_ODF}number-rows-repeated", 1))
        row.clear()
    return merges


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
