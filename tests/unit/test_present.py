"""The words and figures that every interface prints."""

import pytest

from affinitas.corpus import Corpus, Item, Manuscript, Text
from affinitas.grouping.results import Group
from affinitas.languages import words_in
from affinitas.present.figures import confidence, decimals_of, significance, years
from affinitas.present.folding import folded
from affinitas.present.labels import finding_labels, group_labels
from affinitas.present.origins import dates_in_words, places_in_words, places_of
from tests.support.findings import collection_of
from tests.support.folding import FOLDED

ENGLISH = words_in("en")


def test_typing_is_folded_as_everywhere():
    assert {typed: folded(typed) for typed in FOLDED} == FOLDED


def test_a_faint_affinity_does_not_read_as_none():
    shown = [ENGLISH.number(each, decimals_of(each)) for each in (1, 0.456, 0.0049, 0.00002)]
    assert shown == ["1.00", "0.46", "0.0049", "0.000020"]


def test_years():
    spans = [(850, 850), (801, 1000), (801, None), (None, 900), (-200, -101), (None, None)]
    assert [years(*span) for span in spans] == [
        "850",
        "801–1000",
        "801–?",
        "?–900",
        "−200–−101",
        "",
    ]


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (1.4, "Beyond chance (q ≤ 0.040)"),
        (3.9, "Well beyond chance (q ≤ 10⁻³)"),
        (12, "Far beyond chance (q ≤ 10⁻¹²)"),
    ],
)
def test_the_grades_of_significance(value, said):
    assert significance(value, ENGLISH).replace("\xa0", " ") == said


def test_the_grades_of_confidence():
    grades = [confidence(share, ENGLISH).split(":")[0] for share in (0.9, 0.89, 0.6, 0.59)]
    assert grades == ["Firm", "Likely", "Likely", "Tentative"]


def test_places_are_counted_by_key_and_keep_every_wording():
    said = [("Tours", "t"), ("wohl Tours", "t"), ("Tours", "t"), ("Fulda", ""), ("", "t"), ("", "")]
    witnesses = [Manuscript("m", "m", place=place, place_key=key) for place, key in said]
    assert places_of(witnesses) == [("Tours / wohl Tours", 3), ("Fulda", 1)]
    assert places_in_words(witnesses, ENGLISH).endswith("(1); 2 without a place")


def test_the_places_that_are_not_named_are_counted():
    witnesses = [Manuscript("m", "m", place=place) for place in "ABCDEFG"]
    assert places_in_words(witnesses, ENGLISH).endswith("E\xa0(1); 2 others")


def test_dates_stay_open_and_count_the_undated():
    witnesses = [Manuscript("a", "a", not_before=801), Manuscript("b", "b")]
    assert dates_in_words(witnesses, ENGLISH) == "801–?; 1 undated"


def test_labels_are_authors_and_titles_and_never_keys():
    texts = (
        Text("work_1", "Odes", author="Horace, 65-8 B.C."),
        Text("work_2", "Epodes", author="Horace, 65-8 B.C."),
        Text("work_3", "Psalter"),
    )
    held = {"a": "123", "b": "123", "c": "3", "d": "3"}
    manuscripts = (
        Manuscript(id, id, tuple(Item((f"work_{n}",)) for n in own)) for id, own in held.items()
    )
    corpus = Corpus(tuple(manuscripts), texts)
    group = Group(number=4, medoid="a", manuscripts=("a", "b"), texts=())
    assert group_labels(corpus, [group]) == {4: "Horace · Psalter"}
    collection = collection_of([text.id for text in texts], "ab")
    assert finding_labels(corpus, [collection]) == ["Horace: Odes · Epodes +1"]
    assert len(set(finding_labels(corpus, [collection] * 3))) == 3
