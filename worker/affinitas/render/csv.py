"""CSV that a spreadsheet opens without changing or running it."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain

from affinitas.affinity.pairs import Affinities
from affinitas.render.edges import edge_lines
from affinitas.render.markup import joined

type Row = Mapping[str, object]

# Files are joined by these columns, so they stay exact.
_IDS = {"id", "manuscript", "manuscripts", "medoid", "text", "texts"}
_MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
# What a spreadsheet would turn into a date, a time or another number: 12-14, 007, 1e5, (3), Mar 5.
_CONVERTED = re.compile(
    rf"(?![1-9]\d{{0,10}}$)(?=.*\d)(?:[\d\s./,:%()-]|(?<=\d)e(?=\d)|(?:{_MONTH})[a-z]*+)++", re.I
)


def edges_csv(affinities: Affinities) -> bytes:
    # An id has no line break, so each is one line here.
    cells = _table([_inert(each), ""] for each in affinities.ids).split("\n")
    return joined([b"source,target,weight\n"], edge_lines(affinities.edges(), cells, cells, "\n"))


def spreadsheet(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    """With a byte order mark, by which Excel knows UTF-8."""
    writers = [(name, cache(_inert if name in _IDS else _as_text)) for name in columns]

    def cells(row: Row) -> Iterable[object]:
        for name, write in writers:
            match value := row.get(name):
                case str():
                    yield write(value)
                case tuple():
                    yield write(" | ".join(value))
                case _:
                    yield int(value) if isinstance(value, bool) else value

    return _table(chain([columns], map(cells, rows))).encode("utf-8-sig")


def _table(rows: Iterable[Iterable[object]]) -> str:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(rows)
    return table.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet would run such a cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _as_text(cell: str) -> str:
    """A no-break space at its end keeps a cell text. It cannot be seen, and `strip` removes it."""
    return _inert(cell) + "\xa0" * bool(_CONVERTED.fullmatch(cell))
