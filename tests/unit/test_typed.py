"""Lists and dates as people type them, and the slips that the report points out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affinitas.corpus import Item, Manuscript
from affinitas.settings import Settings
from affinitas.sources.dates import read_span
from affinitas.sources.profile import load_profile
from affinitas.sources.source import Catalogue
from affinitas.sources.tidy import tidy
from affinitas.sources.wordpress.typed import describe_typed, rows_of
from affinitas.texts.assembly import assemble
from affinitas.texts.lookalikes import lookalikes
from tests.support.corpora import corpus_of


def typed(id, rows, profile="capitularia"):
    return describe_typed(id, "", rows, "", "", "", load_profile(profile))


@pytest.mark.parametrize(
    "rows",
    [
        ["BK.3", "BK.7", "BK.3"],
        ["BK.3, BK.7;BK.3"],
        ["bk 3\r\nbk_007\n", " BK.3 "],
        ["\ufeffBK.3\u00a0BK.7\tBK.\u200b3", ""],
    ],
)
def test_any_way_of_listing_gives_the_same(rows):
    assert typed("ms", rows).manuscript == typed("ms", ["BK.3 BK.7 BK.3"]).manuscript
    assert typed("ms", rows).manuscript.texts == ("BK.3", "BK.7", "BK.3")


def test_a_plain_row_is_a_list_and_an_object_is_one_item():
    rows = ["BK 44, a", '{"id":"BK 44"}', '{"author":" Beda","title":"De arte, metrica"}', "{b}"]
    items = typed("ms", rows, "tei").manuscript.items
    assert [item.texts for item in items] == [("BK",), ("44",), ("a",), ("BK 44",), (), ("{b}",)]
    assert (items[4].number, items[4].author, items[4].title) == ("5", "Beda", "De arte, metrica")
    assert typed("ms", rows[:2]).manuscript.texts == ("BK.44", "BK.44")


@given(st.lists(st.tuples(st.booleans(), st.text('aZ1 ,;"{}|\\ሀ').map(tidy).filter(bool))))
def test_any_contents_read_back_from_their_rows(entries):
    items = tuple(Item((words,)) if has_id else Item(title=words) for has_id, words in entries)
    read = typed("ms", rows_of(Manuscript("ms", "", items)), "tei").manuscript.items
    assert [(item.texts, item.title) for item in read] == [(i.texts, i.title) for i in items]


def test_what_is_no_id_is_reported():
    (finding,) = typed("ms", ["BK.3 KB.7"]).remarks
    assert (finding.kind, finding.text) == ("unrecognised", "KB.7")


def test_a_list_past_the_limit_is_refused():
    description = typed("ms", ["BK.3"] * 20_001)
    assert not description.manuscript.items
    assert "20,000" in description.remarks[0].detail


def test_an_id_takes_its_usual_letter_case():
    described = [
        typed(id, [text], "tei") for id, text in zip("abc", ["Ab", "ab", "Ab"], strict=True)
    ]
    assembly = assemble(Catalogue(described), load_profile("tei"), Settings())
    assert [text.id for text in assembly.corpus.texts] == ["Ab"]
    assert [(f.kind, f.manuscript) for f in assembly.remarks] == [("respelled", "b")]


@pytest.mark.parametrize(
    ("earliest", "latest", "span"),
    [
        ("0801", "850", (801, 850)),
        ("0801-03-01", "0850-12", (801, 850)),
        ("ca. 801", "um 850 n. Chr.", (801, 850)),
        ("1.3.801", "31/12/0850", (801, 850)),
        ("801–850", "", (801, 850)),
        ("801", "", (801, None)),
        (" ", "850 (?)", (None, 850)),
    ],
)
def test_dates(earliest, latest, span):
    findings = []
    assert (read_span(earliest, latest, findings), findings) == (span, [])


@pytest.mark.parametrize(("earliest", "latest"), [("Karolingerzeit", ""), ("900", "800")])
def test_a_doubtful_date_is_reported_and_not_guessed(earliest, latest):
    findings = []
    assert read_span(earliest, latest, findings) == (None, None)
    assert [finding.kind for finding in findings] == ["unreadable-date"]


@pytest.mark.parametrize(
    ("usual", "rare", "is_slip"),
    [
        ("LIT1560Genesis", "LIT1560Gensis", True),
        ("LIT1560Genesis", "LIT1560Geneiss", True),
        ("W.10", "w-010", True),
        ("W.10", "W.1O", True),
        ("BK.139", "BK.138", False),
        ("BK.20a", "BK.20b", False),
    ],
)
def test_lookalikes(usual, rare, is_slip):
    found = lookalikes(corpus_of({"a": [usual], "b": [usual], "c": [rare]}))
    assert [(f.manuscript, f.text, f.other) for f in found] == [("c", rare, usual)] * is_slip
