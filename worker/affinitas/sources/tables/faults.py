"""Why a table is refused."""

from affinitas.errors import AffinitasError
from affinitas.languages import N_, Words, words_in
from affinitas.sources.tables import limits

_STRAY = N_("remove what is not needed, also stray cells far from the others")
# The reason and the remedy. Only the command line is told of its options.
_WORDS = frozendict(
    {
        "table-unreadable": (
            N_("it is damaged, has a password, or is no table"),
            N_("save it again as XLSX, ODS or CSV"),
        ),
        "table-many-bytes": (
            N_("it is larger than {megabytes} MB"),
            N_("remove what is not needed"),
        ),
        "table-many-rows": (N_("it has more than {rows} rows"), _STRAY),
        "table-many-cells": (N_("it spans more than {cells} cells"), _STRAY),
        "table-unpacked": (N_("it unpacks to more than {unpacked} MB"), _STRAY),
        "table-too-costly": (N_("opening it takes too much memory or time"), _STRAY),
        "table-lost": (N_("the database has lost a part of it"), N_("upload it again")),
        "table-quotes": (
            N_("a quotation mark is out of place, or a cell is far too long"),
            N_("mend the row, or save the table as XLSX"),
        ),
        "table-stray-cell": (
            N_("“{value}” stands beyond the last header"),
            N_("put a cell that holds the separator in quotation marks, or add a header"),
        ),
        "table-no-manuscripts": (
            N_("no column is known to name the manuscripts (headers: {headers})"),
            "choose it with --column manuscript=HEADER",
        ),
        "table-no-texts": (
            N_("no column is known to hold the texts’ ids or titles (headers: {headers})"),
            "choose it with --column text=HEADER for ids, or --column title=HEADER",
        ),
        "table-no-header": (
            N_("no column is headed “{value}” (headers: {headers})"),
            "correct --column {role}",
        ),
        "table-two-columns": (
            N_("“{value}” and “{other}” (column {other_column}) could be meant alike"),
            "choose one, by header or letter, with --column {role}=HEADER",
        ),
        "table-two-libraries": (
            N_("{value} stands under two libraries, here and in row {other_row}"),
            "tell them apart with --column 'library={header}',"
            " or take them as one with --column library=",
        ),
        "table-two-sheets": (
            N_("{value} is also described, differently, on the sheet “{other}”"),
            N_("hide one of the sheets"),
        ),
        "table-no-id": (
            N_("the spreadsheet has made “{value}” of an id"),
            N_("format the column as text, and type the id again"),
        ),
        "table-long-id": (N_("an id is longer than {most} characters"), "check --column {role}"),
        "table-no-rows": (
            N_("it lists no items"),
            N_("add a row for each, below a row of headers"),
        ),
    }
)
_PLACES = frozendict(sheet=N_("sheet {sheet}"), row=N_("row {row}"), column=N_("column {column}"))

_LIMITS = frozendict(
    megabytes=limits.BYTES // 2**20,
    rows=limits.ROWS,
    cells=limits.CELLS,
    unpacked=limits.UNPACKED_BYTES // 2**20,
)

type Facts = dict[str, str | int]


class TableError(AffinitasError):
    """`facts` fill the message. `file`, `sheet`, `row` and `column` among them say where."""

    def __init__(self, code: str, facts: Facts) -> None:
        super().__init__(code, *_worded(code, facts, words_in("en")))
        self.facts = facts
        self.args = (code, facts)

    def for_editors(self, words: Words) -> str:
        reason, remedy = _worded(self.code, self.facts, words)
        return str(AffinitasError(self.code, reason, "" if "--column" in remedy else remedy))


def _worded(code: str, facts: Facts, words: Words) -> tuple[str, str]:
    facts = {**_LIMITS, **facts}
    said = {key: words.number(f) if isinstance(f, int) else f for key, f in facts.items()}
    where = [words(place, **said) for key, place in _PLACES.items() if said.get(key)]
    reason, remedy = (words(message, **said) for message in _WORDS[code])
    return f"{', '.join([said['file'], *where])}: {reason}", remedy
