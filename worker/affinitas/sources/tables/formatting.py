"""What a workbook shows but its values do not tell: merged cells, and numbers' leading zeros."""

import io
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product
from zipfile import ZipFile

from lxml import etree
lazy import openpyxl

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class Formatting:
    """Of one sheet. Rows and columns count from 0."""

    merges: list[tuple[int, int, int]] = field(default_factory=list)  # first row, last row, column
    digits: dict[tuple[int, int], int] = field(default_factory=dict)  # shown, by row and column


def of_ods(archive: ZipFile) -> defaultdict[str, Formatting]:
    sheets, heights = defaultdict[str, Formatting](Formatting), defaultdict[str, int](int)
    content = archive.open("content.xml")
    for _, row in etree.iterparse(content, tag=f"{_ODF}table-row", resolve_entities=False):
        name = next((table.get(f"{_ODF}name") for table in row.iterancestors(f"{_ODF}table")), "")
        top, left = heights[name], 0
        heights[name] += int(row.get(f"{_ODF}number-rows-repeated", 1))
        for cell in row:
            right = left + int(cell.get(f"{_ODF}number-columns-repeated", 1))
            if (spanned := int(cell.get(f"{_ODF}number-rows-spanned", 1))) > 1:
                sheets[name].merges.append((top, top + spanned - 1, left))
            if re.fullmatch(r"0\d+", shown := cell.findtext("{*}p", "")):
                for place in product(range(top, heights[name]), range(left, right)):
                    sheets[name].digits[place] = len(shown)
            left = right
        row.clear()
    return sheets


def of_xlsx(archive: ZipFile, contents: bytes) -> defaultdict[str, Formatting]:
    """Without the merges. Only a workbook that has a format such as 0000 is read for this."""
    sheets = defaultdict[str, Formatting](Formatting)
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    if re.search(rb'formatCode="00+"', styles):
        for sheet in openpyxl.load_workbook(io.BytesIO(contents), read_only=True).worksheets:
            for cell in (cell for row in sheet.rows for cell in row if cell.value is not None):
                if re.fullmatch("00+", cell.number_format):
                    place = cell.row - 1, cell.column - 1
                    sheets[sheet.title].digits[place] = len(cell.number_format)
    return sheets
