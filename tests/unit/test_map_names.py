"""The short names on a map."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affinitas.layout.metrics import shorten, text_width
from affinitas.present.short_labels import WIDEST, one_liners, short_names


def lines_of(*labels):
    ids = [f"ms-{number}" for number in range(len(labels))]
    return [" / ".join(name.lines) for name in short_names(ids, labels)]


@pytest.mark.parametrize(
    ("label", "lines"),
    [
        ("Paris, Bibliothèque nationale de France, Lat. 4760", "Paris / Lat. 4760"),
        ("Wien, ÖNB, Cod. 2232 (now kept in another library)", "Wien / Cod. 2232…"),
        ("Yale, Beinecke, Rare Book and Manuscript Library MS 8", "Yale / …Library MS 8"),
        ("Weiner, Weiner Codex 145", "Weiner Codex 145"),
        ("Capuchin Theological Institute, 95", "Capuchin Theological / Institute, 95"),
        ("  EMML\n12 ", "EMML 12"),
    ],
)
def test_a_shelfmark_keeps_what_identifies_it(label, lines):
    assert lines_of(label) == [lines]


def test_libraries_are_named_where_a_town_has_several():
    assert lines_of(
        "München, Bayerische Staatsbibliothek, Lat. 1", "München, Universitätsbibliothek, Lat. 1"
    ) == ["München, BSB / Lat. 1", "München, UB / Lat. 1"]


@pytest.mark.parametrize(
    ("kind", "label", "short"),
    [
        ("manuscripts", "Paris, BnF, Lat. 4760", ("Paris, Lat. 4760", "Lat. 4760")),
        ("manuscripts", "Heiligenkreuz, Stiftsbibliothek, 217", ("Heiligenkreuz, 217",)),
        (
            "manuscripts",
            "München, Staatsbibliothek, Lat. 19414, foll. 53-170 und 200",
            ("München, Lat. 19414…", "Lat. 19414…"),
        ),
        (
            "manuscripts",
            "London, British Library, Oriental Manuscripts, Or 1234",
            ("London, Or 1234", "Or 1234"),
        ),
        ("texts", "BK.39 Capitulare", ("BK.39 Capitulare", "BK.39")),
        (
            "texts",
            "Augustine, Saint, 354-430: Confessiones",
            ("Augustine: Confessiones", "Confessiones"),
        ),
        ("texts", "Ave, Maria, gratia", ("Ave, Maria, gratia",)),
    ],
)
def test_the_viewer_gets_the_same_names_on_one_line(kind, label, short):
    (name,) = short_names(["BK.39"], [label], kind)
    assert one_liners(name, label, "BK.39") == short


def test_the_town_of_a_whole_catalogue_goes_without_saying():
    labels = [f"Oxford, Bodleian Library, MS. Bodl. {number}" for number in range(9)]
    assert lines_of(*labels, "Paris, BnF, Lat. 1")[-2:] == ["MS. Bodl. 8", "Paris / Lat. 1"]


def test_common_words_give_way_where_a_title_is_too_long():
    titles = ["Capitulare primum"] * 5 + ["Capitulare de villis et curtis imperii sui"]
    ids = [f"BK.{number}" for number in range(len(titles))]
    names = short_names(
        ids, [f"{id} {title}" for id, title in zip(ids, titles, strict=True)], "texts"
    )
    assert " ".join(names[0].lines) == "BK.0 Capitulare primum"
    assert " ".join(names[-1].lines) == "BK.5 Cap. de villis et curtis imperii sui"


@given(st.lists(st.text("W, ‍é́(+1መ", max_size=60) | st.text(), max_size=8), st.integers(1, 3))
def test_names_are_unique_and_short(labels, copies):
    labels = [f"x{label}" for label in labels] * copies
    names = short_names([f"{'a' * 99}{n}{'a' * 99}" for n in range(len(labels))], labels)
    assert len(set(names)) == len(labels)
    assert all(0 < text_width(name.lines[0]) < 1.2 * WIDEST for name in names)
    assert all(text_width(name.below) < 1.2 * WIDEST for name in names)


@given(st.text(), st.floats(2, 30))
def test_a_shortened_text_fits(text, width):
    assert text_width(shorten(text, 1, width)) <= width + 1e-9
