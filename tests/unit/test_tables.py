"""Tables as people save them."""

import csv
import datetime
import math
import pickle
import random
import zipfile
from collections import Counter
from itertools import combinations

import odfdo
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affinitas.errors import AffinitasError
from affinitas.languages import words_in
from affinitas.sources.profile import load_profile
from affinitas.sources.tables import limits
from affinitas.sources.tables.preview import preview
from affinitas.sources.tables.sheets import read_sheets
from affinitas.sources.tables.source import TableSource, catalogue_of
from tests.support.command import build, manifest_in
from tests.support.shared import CAPITULARIA, needs_shared, weights_in
from tests.support.tables import EXAMPLE, rows_of, write_table

DATA = CAPITULARIA.parents[1]
HEADERS = ["Shelfmark", "Text id", "Author", "Title", "Folio", "Date", "Place"]
ROWS = [
    ["Köln, Dombibl. 12", "w1", "Augustinus", "De civitate Dei, I; II", "1r", "1150", "Köln"],
    ["Köln, Dombibl. 12", "", "Grégoire", 'Homélies "choisies"', "13r-20v", "1150", "Köln"],
    ["Köln, Dombibl. 12", "w 2", "Grégoire", "Règle pastorale", "21", "1150", "Köln"],
    ["Orléans 7", "w1", "Augustinus", "Über den Gottesstaat", "3", "1201-1250", "Fleury"],
]
WORKBOOKS = ["t.xlsx", "t.ods"]


def read(path, profile="tei", **columns):
    return TableSource(path, columns).read(load_profile(profile), lambda fraction: None)


def manuscripts(catalogue):
    return {each.manuscript.id: each.manuscript for each in catalogue.descriptions}


def texts(catalogue):
    return {name: list(each.texts) for name, each in manuscripts(catalogue).items()}


def typed(text, /, profile="tei", **columns):
    sheets = read_sheets("t.csv", text.encode())
    return catalogue_of("t.csv", sheets, columns, load_profile(profile))


def refusal(reading, *arguments, **columns):
    with pytest.raises(AffinitasError) as raised:
        reading(*arguments, **columns)
    return str(pickle.loads(pickle.dumps(raised.value)))


@pytest.fixture
def clean(tmp_path):
    return manuscripts(read(write_table(tmp_path / "clean.csv", [HEADERS, *ROWS])))


def test_a_row_is_an_item_and_a_cell_is_one_id(clean):
    cologne = clean["Köln, Dombibl. 12"]
    assert (cologne.texts, cologne.place, cologne.not_before) == (("w1", "w 2"), "Köln", 1150)
    item = cologne.items[1]
    assert (item.author, item.title, item.locus) == ("Grégoire", 'Homélies "choisies"', "13r-20v")
    assert (clean["Orléans 7"].not_before, clean["Orléans 7"].not_after) == (1201, 1250)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "mac-roman"])
@pytest.mark.parametrize(("delimiter", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_any_usual_encoding_separator_and_line_end(tmp_path, clean, encoding, delimiter, end):
    rows = [["Contents, as of May"], [], HEADERS, *ROWS[:2], [], [""] * 7, *ROWS[2:]]
    options = {"encoding": encoding, "delimiter": delimiter, "lineterminator": end}
    assert manuscripts(read(write_table(tmp_path / "t.csv", rows, **options))) == clean


@pytest.mark.parametrize(
    ("encoding", "titles"),
    [
        ("cp1250", ["Životy svatých otců", "Řeči besední", "Knížky o hře šachové"]),
        ("cp1250", ["Kazania świętokrzyskie", "Żywot świętego Błażeja", "Psałterz floriański"]),
        ("cp1252", ["Règle de saint Benoît", "Vie des Pères", "Prières à la Vierge"]),
    ],
)
def test_central_and_western_european_windows_files(tmp_path, encoding, titles):
    rows = [["ms", "title"], *(["a", title] for title in titles)]
    found = manuscripts(read(write_table(tmp_path / "t.csv", rows, encoding=encoding)))
    assert [item.title for item in found["a"].items] == titles


def test_a_letter_far_down_decides_the_encoding(tmp_path):
    rows = [["ms", "title"], *[["a", "Sermo " * 20]] * 3000, ["Köln", "Über die Größe"]]
    assert "Köln" in texts(read(write_table(tmp_path / "t.csv", rows, encoding="cp1252")))


def test_tab_separated_text_may_hold_bare_quotation_marks():
    catalogue = typed('ms\ttitle\na\t"Ecce" and others\na\t"Unclosed\nb\tPlain\n')
    titles = [item.title for each in manuscripts(catalogue).values() for item in each.items]
    assert titles == ['"Ecce" and others', '"Unclosed', "Plain"]


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_workbook_with_a_title_merged_cells_and_numbers(tmp_path, clean, name):
    rows = [["Survey"], [], HEADERS, *([int(c) if c.isdigit() else c for c in r] for r in ROWS)]
    rows[4][0] = rows[5][0] = rows[5][2] = None
    table = write_table(tmp_path / name, rows, merged=["A4:A6", "C5:C6"])
    assert manuscripts(read(table)) == clean


@pytest.mark.parametrize(
    "headers",
    [" SIGNATUR ,Werk-ID,Verfasser,Titel,Bl.", "Cote,Œuvre,Auteur(s),Titre,Feuillets"],
)
def test_headers_in_german_and_french(headers):
    (item,) = manuscripts(typed(f"{headers}\na,w1,Beda,De arte,3r"))["a"].items
    assert (item.texts, item.author, item.title, item.locus) == (("w1",), "Beda", "De arte", "3r")


def test_a_column_of_works_holds_titles_if_it_holds_words():
    assert texts(typed("ms,work\na,w1\na,BK 139")) == {"a": ["w1", "BK 139"]}
    (item,) = manuscripts(typed("ms,author,work\na,Leo,Sermones"))["a"].items
    assert (item.texts, item.title) == ((), "Sermones")
    assert texts(typed("ms,author,work\na,Leo,Sermones", text="work")) == {"a": ["Sermones"]}


def test_what_is_given_once_or_by_a_ditto_mark_holds_for_the_rows_below():
    table = "ms,part,author,text id\na,I,Leo,1\n,,idem,2\n,II,,-\nms,part,author,text id\nb,,,n/a\n"
    a = manuscripts(typed(table + "a,I,,3"))["a"]
    assert [(i.part, i.author, i.texts) for i in a.items] == [
        (0, "Leo", ("1",)),
        (0, "Leo", ("2",)),
        (0, "", ("3",)),
    ]


def test_a_row_without_a_shelfmark_is_not_guessed_where_all_others_have_one():
    catalogue = typed("ms,text\na,1\na,2\n,3\na,4\nb,5\nb,6\n,7\n")
    assert texts(catalogue) == {"a": ["1", "2", "3", "4"], "b": ["5", "6"]}
    assert [(r.kind, r.line) for r in catalogue.remarks] == [("row-without-manuscript", 8)]


@pytest.mark.parametrize("name", WORKBOOKS)
def test_ids_and_folios_that_are_held_as_numbers_or_dates(tmp_path, name):
    day = datetime.date(2024, 2, 1)
    rows = [["ms", "text", "folio"], [7, "0042", 12], [8, 42, day], [8, 1.5, 3.0]]
    catalogue = read(write_table(tmp_path / name, rows))
    assert texts(catalogue) == {"7": ["0042"], "8": ["0042", "1.5"]}
    assert [item.locus for item in manuscripts(catalogue)["8"].items] == ["", "3"]
    assert [(r.kind, r.line, r.other) for r in catalogue.remarks] == [("unreadable-cell", 3, "C")]
    said = refusal(read, write_table(tmp_path / name, [*rows, [9, day]]))
    assert said.startswith(f"{name}, sheet Sheet1, row 5, column B: the spreadsheet has made")


def test_a_number_has_the_zeros_that_its_cell_shows(tmp_path):
    rows = [["ms", "text"], [7, 42], [7, 43]]
    workbook = openpyxl.load_workbook(write_table(tmp_path / "t.xlsx", rows))
    workbook.active["B2"].number_format = "0000"
    workbook.save(tmp_path / "t.xlsx")
    document = odfdo.Document(write_table(tmp_path / "t.ods", rows))
    document.body.get_table().set_cell("B2", odfdo.Cell(42, text="0042"))
    document.save()
    assert [texts(read(tmp_path / name)) for name in WORKBOOKS] == [{"7": ["0042", "43"]}] * 2


def test_a_small_number_is_a_century_and_a_day_of_our_time_is_no_date(tmp_path):
    dates = [12, "12/13", 850, datetime.date(1912, 3, 1), datetime.date(2026, 11, 10)]
    rows = [["ms", "text", "date"], *([f"m{n}", "T", date] for n, date in enumerate(dates))]
    catalogue = read(write_table(tmp_path / "t.xlsx", rows))
    spans = [(each.not_before, each.not_after) for each in manuscripts(catalogue).values()]
    assert spans == [(1101, 1200), (1101, 1300), (850, 850), (1912, 1912), (None, None)]
    assert [remark.kind for remark in catalogue.remarks] == ["unreadable-cell"]


def test_the_command_reads_a_folder_of_tables_and_names_a_sheet_that_it_passes_over(tmp_path):
    write_table(tmp_path / "a.csv", [["Codex no.", "text"], ["a", "A"]])
    write_table(tmp_path / "b.xlsx", {"B": [["Codex no.", "text"], ["b", "A"]], "C": [["c", "A"]]})
    (tmp_path / "~$b.xlsx").write_text("locked")
    options = ["--column", "Manuscript=codex no.", "--only", "manuscripts-tfidf"]
    done = build(tmp_path, tmp_path / "out", *options)
    assert (done.returncode, manifest_in(tmp_path / "out")["counts"]["manuscripts"]) == (0, 2)
    assert "b.xlsx: the sheet “C” was not read" in done.stdout


def test_several_sheets(tmp_path):
    sheets = {
        "Read me": [["Compiled in May"], ["Do not sort"]],
        "Books": [["Signatur", "Datierung", "Ort"], ["a", 850, "Tours"]],
        "First": [["ms", "text"], ["a", "A"], ["b", "B"]],
        "Second": [["text", "siglum"], ["C", "b"], ["A", "c"]],
        "Copy": [["ms", "text"], ["a", "A"]],
        "Old": [["ms", "text"], ["a", "A"], ["a", "X"]],
    }
    catalogue = read(write_table(tmp_path / "t.xlsx", sheets, hidden=["Old"]))
    assert texts(catalogue) == {"a": ["A"], "b": ["B", "C"], "c": ["A"]}
    a = manuscripts(catalogue)["a"]
    assert (a.not_before, a.place) == (850, "Tours")
    assert [remark.detail for remark in catalogue.remarks] == ["Read me", "Old"]
    assert "on the sheet “First”" in refusal(read, write_table(tmp_path / "t.ods", sheets))


def test_columns_chosen_by_letter_do_not_take_in_another_sheet(tmp_path):
    sheets = {"List": [["x", "y"], ["a", "A"], ["a", "B"]], "Notes": [["p", "q"], ["our", "price"]]}
    table = write_table(tmp_path / "t.xlsx", sheets)
    assert texts(read(table, manuscript="A", text="B")) == {"a": ["A", "B"]}


@pytest.mark.parametrize(
    ("table", "where", "option", "columns", "settled"),
    [
        ("Where,Title\na,T", "row 1", "manuscript=HEADER", {"manuscript": "where"}, ["a"]),
        ("ms,What\na,T", "row 1", "text=HEADER", {"text": "What"}, ["a"]),
        (
            "\nSiglum,Cote,Text\nP,x,T",
            "row 2, column A",
            "manuscript=",
            {"manuscript": "Cote"},
            ["x"],
        ),
        ("ms,Title,Title\na,T,U", "row 1, column B", "title=", {"title": "C"}, ["a"]),
        (
            "Library,ms,text\nUlm,5,T\nMetz,5,U",
            "row 3, column A",
            "'library=Library'",
            {"library": "Library"},
            ["Ulm, 5", "Metz, 5"],
        ),
    ],
)
def test_a_doubt_names_its_place_and_the_option_that_settles_it(
    table, where, option, columns, settled
):
    said = refusal(typed, table)
    assert said.startswith(f"t.csv, {where}: ")
    assert f"--column {option}" in said
    assert list(texts(typed(table, **columns))) == settled


@pytest.mark.parametrize(
    ("table", "columns", "said"),
    [
        ('ms,title\na,"T, U"\na,"Open\nb,U\n', {}, "row 3: a quotation mark"),
        ("ms,title\na,T\nb,T\nParis, lat. 1,U", {}, "row 4, column C: “U” stands beyond"),
        ("ms,title\n", {}, "it lists no items"),
        ("ms,title\na,T", {"author": "Who"}, "no column is headed “Who” (headers: ms, title)"),
        ("ms,title\na,T", {"colour": "ms"}, "cannot have the role 'colour'"),
        ("ms,text\na," + "x" * 2000, {}, "row 2, column B: an id is longer"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(table, columns, said):
    assert said in refusal(typed, table, **columns)


@pytest.mark.parametrize(("limit", "said"), [("ROWS", "rows"), ("CELLS", "cells"), ("BYTES", "MB")])
def test_text_past_a_limit_is_refused(monkeypatch, limit, said):
    monkeypatch.setattr(limits, limit, 5)
    assert said in refusal(typed, "ms,text\n" + "a,T\n" * 5)


@pytest.mark.parametrize("cell", ["CQ999999", "XFD999999", "A1048576"])
def test_a_stray_cell_cannot_use_up_the_memory(tmp_path, cell):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active[cell] = "x"
    workbook.save(tmp_path / "t.xlsx")
    assert "stray cells" in refusal(read, tmp_path / "t.xlsx")


def test_a_zip_bomb_and_a_damaged_workbook_are_refused(tmp_path):
    table = write_table(tmp_path / "t.xlsx", [HEADERS, *ROWS])
    whole = table.read_bytes()
    with zipfile.ZipFile(table, "a") as archive:
        archive.writestr("xl/padding.xml", "")
        archive.getinfo("xl/padding.xml").file_size = limits.UNPACKED_BYTES
    assert "unpacks to more than 512 MB" in refusal(read, table)
    for damaged in (
        whole[:-200],
        b"\xd0\xcf\x11\xe0" + bytes(600),
        random.Random(1).randbytes(999),
    ):
        table.write_bytes(damaged)
        assert "it is damaged" in refusal(read, table)


CELLS = st.text('ab ,;|\t"\nä', min_size=1, max_size=8).map(lambda text: f"x{text}y")


@settings(max_examples=150)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_cells_come_back_whatever_they_hold(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    expected = {}
    for name, text in rows:
        expected.setdefault(" ".join(name.split()), []).append(" ".join(text.split()))
    assert texts(read(write_table(path, [("ms", "text"), *rows], delimiter=delimiter))) == expected


def test_a_preview_proposes_columns_and_words_a_fault_without_options():
    sheets = read_sheets("t.csv", b"Library,Cote,Titre,Prix\nUlm,5,T,9\nMetz,5,U,9")
    proposed = preview("t.csv", sheets, None, load_profile("tei"))
    chosen = {role: header for role, header in proposed.columns.items() if header}
    assert chosen == {"library": "Library", "manuscript": "Cote", "title": "Titre"}
    assert proposed.samples["Library"] == ["Ulm", "Metz"]
    error = preview("t.csv", sheets, {"title": "Titre"}, load_profile("tei")).error
    assert error.for_editors(words_in("de")).startswith("t.csv, Zeile 1: es ist unklar")
    assert "--" not in error.for_editors(words_in("en"))


def test_cantus_ids_have_one_spelling_and_chants_the_order_of_the_codex():
    table = "siglum,folio,sequence,position,cantus_id,incipit\n"
    table += "X,010r,10,1,6583,Ecce*\nX,010r,9,2,006583a _,Et\nX,009v,99,3,,LACUNA\n"
    table += "X,009v,1,4,g00501,Ad\nX,A01r,1,5, 006583  _,Ecce\n"
    book = manuscripts(typed(table, "cantus"))["X"]
    assert book.texts == ("g00501", "006583a", "006583", "006583")
    assert book.items[1].incipit == ""


@needs_shared
def test_cantus_has_the_affinities_of_an_independent_computation(tmp_path):
    exports, books = sorted((DATA / "cantus").glob("*.csv")), {}
    for export in exports:
        with export.open(newline="") as file:
            for row in csv.DictReader(file):
                if chant := row["Cantus ID"].strip(" _"):
                    books.setdefault(row["Siglum"], []).append(chant)
        assert texts(read(export, "cantus")) == {row["Siglum"]: books[row["Siglum"]]}
    witnesses = Counter(chant for chants in books.values() for chant in set(chants))
    vectors = {
        book: {chant: math.log(len(books) / witnesses[chant]) for chant in chants}
        for book, chants in books.items()
    }
    expected = {
        frozenset((a, b)): sum(
            weight * vectors[b].get(chant, 0) for chant, weight in vectors[a].items()
        )
        / math.prod(math.hypot(*vectors[each].values()) for each in (a, b))
        for a, b in combinations(sorted(books), 2)
    }
    options = ["--profile", "cantus", "--identify", "ids", "--only", "manuscripts-tfidf"]
    assert build(DATA / "cantus", tmp_path, *options).returncode == 0
    assert weights_in(tmp_path / "manuscripts-tfidf.csv") == pytest.approx(expected, abs=1e-6)


@needs_shared
@pytest.mark.parametrize("name", ["bodleian.csv", "fihrist.csv"])
def test_lists_of_real_items_read_with_and_without_their_works(tmp_path, name):
    headers, *rows = rows_of(DATA / "items" / name)
    keyless = write_table(tmp_path / name, [row[:-1] for row in [headers, *rows]])
    for path, keyed in ((DATA / "items" / name, len(rows)), (keyless, 0)):
        items = [item for each in manuscripts(read(path)).values() for item in each.items]
        assert (len(items), sum(len(item.texts) for item in items)) == (len(rows), keyed)


def test_the_example_has_its_families_and_its_contents_read_back(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    assert build(EXAMPLE, first).returncode == 0
    counts = manifest_in(first)["counts"]
    assert counts["manuscripts"] == 26
    assert counts["families"] >= 4
    assert "Catonis" in (first / "collections.csv").read_text()
    assert build(first / "contents.csv", second).returncode == 0
    for name in ("contents.csv", "manuscripts-tfidf.csv", "texts-tfidf.csv"):
        assert (second / name).read_text() == (first / name).read_text()


def test_contents_read_back_keep_an_item_of_two_texts_and_lose_the_guard_against_formulas():
    table = "manuscript,position,text,identified_by,title\n"
    table += "a,10,,,\na,2,'=B,id,'-x\na,2,C,id,'-x\na,1,A,title,T\n"
    items = manuscripts(typed(table))["a"].items
    assert [(item.texts, item.identified_by, item.title) for item in items] == [
        (("A",), "title", "T"),
        (("=B", "C"), "id", "-x"),
        ((), "id", ""),
    ]


@pytest.mark.parametrize(("encoding", "told"), [("cp1252", ["Köln, Größe"]), ("utf-8", [])])
def test_a_guessed_encoding_is_told_with_published_words_only(tmp_path, encoding, told):
    rows = [["ms", "title", "note"], ["Köln", "Von der Größe der Seele", "für später"]]
    remarks = read(write_table(tmp_path / "t.csv", rows, encoding=encoding)).remarks
    assert [each.detail for each in remarks if each.kind == "guessed-encoding"] == told
