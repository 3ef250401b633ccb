from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from msgspec.structs import replace

from affinitas.collections.aligned import chosen_rows, rows_of
from affinitas.collections.blocks import arrange
from affinitas.collections.order import in_order, usual_order
from affinitas.corpus import Text
from affinitas.grouping.results import Family, Grouping
from affinitas.render.alignment import collection_svg, family_svg
from affinitas.render.figure import fitted_shelfmark
from affinitas.render.matrix import matrix_svg
from tests.support.corpora import corpus_of
from tests.support.findings import collection_of


def lettering(svg):
    shown = "//*[local-name()='text'][not(ancestor::*[@display='none'])]"
    return [text.text for text in etree.fromstring(svg).xpath(shown)]


def family_of(ids):
    return Family(
        id="family-3", medoid="", manuscripts=tuple(ids), texts=(), significance=3.0, confidence=0.5
    )


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 6), max_size=8))
def test_as_many_texts_as_possible_count_as_in_order(ranks):
    kept = [ranks[position] for position in sorted(in_order(ranks))]
    assert kept == sorted(set(kept))
    assert not any(list(more) == sorted(set(more)) for more in combinations(ranks, len(kept) + 1))


def test_the_usual_order_is_the_majoritys_with_additions_where_they_stand():
    assert "".join(usual_order(["cdab", "abcd", "abcd", "xabycd"])) == "xabycd"
    assert "".join(usual_order(["acdbpqrstuvw", "abcd", "abcd"])) == "abcdpqrstuvw"


def test_rows_show_gaps_transpositions_and_the_copy_that_is_in_order():
    corpus = corpus_of({"gap": "xaacd", "moved": "bcda", "twice": "dxabcd"})
    gap, moved, twice = rows_of(corpus.manuscripts, "abcd")
    assert (gap.places, gap.moved) == ({"a": 2, "c": 3, "d": 4}, set())
    assert moved.moved == {"a"}
    assert (twice.places, twice.moved) == ({"a": 3, "b": 4, "c": 5, "d": 6}, set())


def test_of_too_many_witnesses_one_stands_for_all_with_its_sequence():
    corpus = corpus_of({f"ms-{n}": "abc" if n else "cab" for n in range(100)})
    rows = rows_of(corpus.manuscripts, "abc")
    assert [row.stands_for for row in chosen_rows(rows, 40)] == [99, 1]
    assert len(chosen_rows(rows, 100)) == 100


def test_a_long_shelfmark_loses_part_of_its_library_and_keeps_its_number():
    label = "Berlin, Staatsbibliothek zu Berlin - Preußischer Kulturbesitz, Phill. 1762"
    short, width = fitted_shelfmark(label, 12, 250)
    assert short.startswith("Berlin, Staatsbibliothek")
    assert short.endswith("…, Phill. 1762")
    assert width <= 250


@pytest.mark.parametrize(
    ("language", "said"),
    [
        (
            "en",
            {
                "Collection · 3 texts · 2 witnesses",
                "out of the usual order",
                "Significance: Far beyond chance (q\xa0≤\xa010⁻¹²)",
            },
        ),
        ("de", {"Sammlung · 3 Texte · 2 Zeugen", "umgestellt", "Orte: 2 ohne Ort"}),
    ],
)
def test_a_collections_picture_names_it_and_all_its_members(language, said):
    corpus = corpus_of({"first": "abcx", "second": "cab", "third": "x"})
    svg = collection_svg(corpus, collection_of("abc", ["first", "second"], name="Sens"), language)
    assert {"Sens", *said, "first", "second", *"abc"} <= set(lettering(svg))
    assert {"third", "x"}.isdisjoint(lettering(svg))


def test_users_text_stays_text():
    nasty = "<g>&\"'😀אב"
    corpus = corpus_of({"1": "ab", "2": "ab"})
    manuscripts = tuple(replace(each, label=f"{nasty}\x00") for each in corpus.manuscripts)
    corpus = replace(corpus, manuscripts=manuscripts, texts=(Text("a", nasty), Text("b")))
    collection = collection_of("ab", "12", name=nasty)
    for svg in (
        collection_svg(corpus, collection, "en"),
        family_svg(corpus, replace(family_of("12"), name=nasty), "en"),
        matrix_svg(corpus, [collection], Grouping(), "en"),
    ):
        assert sum(nasty in (text or "") for text in lettering(svg)) == 4


def test_the_matrix_has_each_copy_once_and_each_collection_as_a_block():
    contents = {"1": "ace", "2": "bdf", "3": "xace", "4": "bd", "5": "x", "6": "ac"}
    collections = [collection_of("ace", "136"), collection_of("bdf", "24", number=2)]
    shown = arrange(corpus_of(contents), collections)
    cells = {
        (shown.manuscripts[r], shown.texts[c]): member for (r, c), member in shown.cells.items()
    }
    assert cells == {(id, text): text != "x" for id, texts in contents.items() for text in texts}
    assert [
        ({shown.manuscripts[r] for r in rows}, [shown.texts[c] for c in columns])
        for _, rows, columns in shown.blocks
    ] == [(set("136"), list("ace")), (set("24"), list("bdf"))]


@pytest.mark.parametrize("contents", [{}, {"1": "a"}, {"1": "a", "2": "ab"}])
def test_the_matrix_of_the_smallest_catalogues(contents):
    assert set(contents) <= set(lettering(matrix_svg(corpus_of(contents), [], Grouping(), "en")))


@pytest.mark.slow
def test_the_largest_pictures_stay_small_and_say_what_they_leave_out():
    random = Random(0)
    texts = [f"T{n}" for n in range(600)]
    contents = {f"ms-{n}": random.sample(texts, 580) for n in range(420)}
    corpus, collection = corpus_of(contents), collection_of(texts, contents)
    for svg in (
        collection_svg(corpus, collection, "en"),
        family_svg(corpus, family_of(contents), "en"),
        matrix_svg(corpus, [collection], Grouping(), "en"),
    ):
        assert len(svg) < 5_000_000
        words = " ".join(filter(None, lettering(svg)))
        assert "of 420" in words
        assert "of 600 texts" in words
