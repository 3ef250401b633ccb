"""CSV that a spreadsheet opens without changing or running it."""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from operator import call
from types import SimpleNamespace

from affinitas.affinity.pairs import Affinities
from affinitas.render.edges import edge_lines
from affinitas.render.markup import joined

type Row = Mapping[str, object]

REMEMBERED_CELLS = 2**15  # of one column
_WRITER = csv.writer(SimpleNamespace(write=str), lineterminator="\n")  # gives back each line
# Files are joined by these columns, so they stay exact.
_IDS = {"id", "manuscript", "manuscripts", "medoid", "text", "texts"}
_MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
# What a spreadsheet would turn into a date, a time or another number: 12-14, 007, 1e5, (3), Mar 5.
_CONVERTED = re.compile(
    rf"(?![1-9]\d{{0,10}}$)(?=.*\d)(?:[\d\s./,:%()-]|(?<=\d)e(?=\d)|(?:{_MONTH})[a-z]*+)++", re.I
)


def edges_csv(affinities: Affinities) -> bytes:
    cells = [_quoted(_inert(each)).decode() + "," for each in affinities.ids]
    return joined([b"source,target,weight\n"], edge_lines(affinities.edges(), cells, cells, "\n"))


def spreadsheet(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    """With a byte order mark, by which Excel knows UTF-8. Most cells recur, and are made once."""
    remembered = lru_cache(REMEMBERED_CELLS, typed=True)
    cells = [remembered(partial(_cell, _inert if name in _IDS else _as_text)) for name in columns]
    values = (map(row.get, columns) for row in rows)
    lines = (b",".join(map(call, cells, each, strict=True)) + b"\n" for each in values)
    return joined([BOM_UTF8, b",".join(map(_quoted, columns)), b"\n"], lines)


def _cell(guarded: Callable[[str], str], value: object) -> bytes:
    match value:
        case str():
            return _quoted(guarded(value))
        case tuple():
            return _quoted(guarded(" | ".join(value)))
        case _:
            return _quoted(int(value) if isinstance(value, bool) else value)


def _quoted(cell: object) -> bytes:
    line: str = _WRITER.writerow([cell, ""])  # an empty cell alone would get quotes
    return line.removesuffix(",\n").encode()


def _inert(cell: str) -> str:
    """A spreadsheet would run such a cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _as_text(cell: str) -> str:
    """A no-break space at its end keeps a cell text. It cannot be seen, and `strip` removes it."""
    return _inert(cell) + "\xa0" * bool(_CONVERTED.fullmatch(cell))
