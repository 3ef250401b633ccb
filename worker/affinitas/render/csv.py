"""Edges, collections and runs for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence

from affinitas.affinity.pairs import Affinities
from affinitas.collections.results import Run
from affinitas.present.findings import Entry
from affinitas.render.edges import edge_lines
from affinitas.render.markup import joined

_LIST = " | "


def edges_csv(affinities: Affinities) -> bytes:
    # An id has no line break, so each is one line here.
    cells = _table([each, ""] for each in affinities.ids).split("\n")
    return joined([b"source,target,weight\n"], edge_lines(affinities.edges(), cells, cells, "\n"))


def collections_csv(collections: Iterable[Entry]) -> bytes:
    columns = ["id", "name", "core", "occasional", "witnesses", "manuscripts"]
    columns += ["not_before", "not_after", "places", "significance", "confidence"]
    return _findings(collections, [*columns, "label", "unplaced"])


def _findings(entries: Iterable[Entry], columns: list[str]) -> bytes:
    def row(entry: Entry) -> list[object]:
        places = tuple(f"{place} ({count})" for place, count in entry["places"])
        cells = entry | {"places": places, "witnesses": len(entry["manuscripts"])}
        return [_LIST.join(c) if isinstance(c, tuple) else c for c in map(cells.get, columns)]

    return _table([columns, *map(row, entries)]).encode()


def runs_csv(runs: Iterable[Run]) -> bytes:
    """A row for each place at which a run stands."""
    columns = ["run", "texts", "witnesses", "score"]
    columns += ["manuscript", "items", "loci", "between", "crosses_parts"]
    rows = (
        [
            number,
            _LIST.join(run.texts),
            len(run.manuscripts),
            run.score,
            place.manuscript,
            _LIST.join(place.items),
            _LIST.join(place.loci) if any(place.loci) else "",
            place.between,
            int(place.crosses_parts),
        ]
        for number, run in enumerate(runs, 1)
        for place in run.occurrences
    )
    return _table([columns, *rows]).encode()


def _table(rows: Iterable[Sequence[object]]) -> str:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return table.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run such a cell as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
