"""The tables that a result gives back."""

import csv
import io

import pytest

from affinitas.corpus import Corpus, Item, Manuscript, Text
from affinitas.render.csv import spreadsheet
from affinitas.render.tables import contents_csv


def rows_in(table):
    assert table.startswith("\ufeff".encode())
    return list(csv.reader(io.StringIO(table.decode("utf-8-sig"), newline="")))


def test_contents_count_every_item_and_have_a_row_for_each_of_its_texts():
    items = (
        Item(title="Notes", locus="1r"),
        Item(("a", "b"), locus="2r-9v", text_loci=(("b", "5r-9v"),)),
        Item(("a",), author="Beda", title='De "x", y', identified_by="title"),
    )
    rows = rows_in(
        contents_csv(Corpus((Manuscript("m", "Köln 1", items),), (Text("a"), Text("b"))))
    )
    assert [row[:7] for row in rows] == [
        ["manuscript", "position", "text", "identified_by", "author", "title", "locus"],
        ["m", "1", "", "", "", "Notes", "1r"],
        ["m", "2", "a", "id", "", "", "2r-9v"],
        ["m", "2", "b", "id", "", "", "5r-9v"],
        ["m", "3", "a", "title", "Beda", 'De "x", y', ""],
    ]
    assert rows[1][rows[0].index("manuscript_label")] == "Köln 1"


@pytest.mark.parametrize(
    "cell", ["12-14", "1/2", "3.4", "006583", "1e5", "3:16", "Mar 5", "(3)", "1" * 16]
)
def test_what_a_spreadsheet_would_convert_stays_text_and_ids_stay_exact(cell):
    assert rows_in(spreadsheet(["id", "locus"], [{"id": cell, "locus": cell}]))[1] == [
        cell,
        f"{cell}\xa0",
    ]


@pytest.mark.parametrize("cell", ["12r-14v", "12", "fols. 1-3", "Marcus", "BK.39", "መጽሐፍ"])
def test_other_cells_are_plain(cell):
    assert rows_in(spreadsheet(["locus"], [{"locus": cell}]))[1] == [cell]


@pytest.mark.parametrize("cell", ["=1+1", "+A1", " @x", "-x", "\t=A1"])
def test_no_cell_is_a_formula(cell):
    row = {"id": cell, "title": cell, "wordings": (cell,)}
    assert rows_in(spreadsheet(list(row), [row]))[1] == [f"'{cell}"] * 3
