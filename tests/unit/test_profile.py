import pytest
from hypothesis import given
from hypothesis import strategies as st

from affinitas.errors import AffinitasError
from affinitas.sources.profile import BUILT_IN, load_profile, read_profile

CAPITULARIA = load_profile("capitularia")


def read(value, profile=CAPITULARIA):
    return [text for _, text in profile.read(value) if text]


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ("BK.44 BK.044 BK_044 bk 44", ["BK.44"] * 4),
        ("BK.20a, BK.20;mordek.07", ["BK.20a", "BK.20", "Mordek.7"]),
        ("#BK.3 list.xml#BK.7 BK.139_3", ["BK.3", "BK.7", "BK.139"]),
        ("Ansegis BKX.4 BK", []),
    ],
)
def test_capitularia_reads_its_spellings(value, texts):
    assert read(value) == texts


def test_the_default_drops_a_leading_hash_and_a_trailing_part():
    assert read("#LIT1 LIT2#prologue lit1", load_profile("tei")) == ["LIT1", "LIT2", "lit1"]


@given(st.text("BKbk Mordek._-#0123a,", max_size=20))
def test_an_id_once_read_reads_as_itself(value):
    texts = read(f"BK.1 {value}")
    assert read(" ".join(texts)) == texts


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("BK.131", "Before 814"),
        ("BK.132", "Louis the Pious"),
        ("Mordek.24", "Louis the Pious"),
        ("BK.203a", "After 840"),
        ("Mordek.27", None),
    ],
)
def test_periods(text, period):
    found = CAPITULARIA.period_of(text)
    assert (found and found.name_in("en")) == period


def test_aliases_lead_to_one_text(tmp_path):
    source = (BUILT_IN / "capitularia.toml").read_text()
    source = source.replace("\n[aliases]", '\n[aliases]\n"Cap.7" = "bk 020a"\n"BK.9" = "BK.8"')
    (tmp_path / "new.toml").write_text(source, encoding="utf-8-sig", newline="\r\n")
    assert read("Cap.7 #Cap.7 BK_009", load_profile("New", tmp_path)) == ["BK.20a"] * 2 + ["BK.8"]


def test_a_name_cannot_be_a_path(tmp_path):
    (tmp_path / "outside.toml").write_text("")
    with pytest.raises(AffinitasError, match="choose one of cantus, capitularia, tei"):
        load_profile("../outside", tmp_path / "profiles")


def test_a_misspelt_key_is_named(tmp_path):
    (tmp_path / "own.toml").write_text('title_atributes = ["key"]')
    with pytest.raises(AffinitasError, match=r"own\.toml.*title_atributes"):
        read_profile(tmp_path / "own.toml")


def test_a_profile_says_how_the_ids_of_texts_pages_are_spelt(tmp_path):
    path = tmp_path / "own.toml"
    path.write_text(
        'series = ["BK"]\ntext_pages = ["{series}-nr-{number}"]\naliases.BK7 = "BK.20a"'
    )
    assert read_profile(path).page_ids(["BK.20a", "other"]) == dict.fromkeys(
        ["BK.7", "BK-nr-7", "BK-nr-20a"], "BK.20a"
    )
    path.write_text('text_pages = ["{series}-{nr}"]')
    with pytest.raises(AffinitasError, match="text_pages takes"):
        read_profile(path)
