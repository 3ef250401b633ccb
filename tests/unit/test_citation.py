"""The line to cite, in each of its forms."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affinitas import __version__
from affinitas.errors import AffinitasError
from affinitas.present.citation import Citation
from affinitas.settings import check_settings

EDITION = {
    "title": "Laws & 100% {more}",
    "editors": " Groß,Jörg ; Centre for Law and History;",
    "licence": "CC BY-SA 4.0",
    "doi": "doi:10.1234/a_b",
    "address": "https://example.org/?r={result}",
}


def cited(day="", **settings):
    return Citation.of(check_settings(settings), "0123456789abcdef", day)


def fields_of(cff):
    return {key: json.loads(value) for key, value in re.findall("^(.+?): (.*)$", cff, re.MULTILINE)}


def test_the_line_has_all_that_is_known():
    assert cited("2027-03-04", **EDITION).line() == (
        "Groß, Jörg; Centre for Law and History (eds.). Laws & 100% {more}: Affinities of "
        f"manuscripts and texts. 4 March 2027. Affinitas {__version__}, result 0123456789ab. "
        "Licence: CC BY-SA 4.0. https://doi.org/10.1234/a_b https://example.org/?r=0123456789ab"
    )
    german = cited("2027-03-04", language="de", editors="Ubl, K.", date="2026-05-06").line()
    assert re.match(r"Ubl, K\. \(Hg\.\)\. .*\. 6\. Mai 2026\. ", german)
    assert cited().line().endswith(f"texts. Affinitas {__version__}, result 0123456789ab.")


def test_bibtex_ris_and_cff_say_the_same():
    citation = cited("2027-03-04", **EDITION)
    assert "author = {Groß, Jörg and {Centre for Law and History}}," in citation.bibtex()
    assert r"title = {{Laws \& 100\% \textbraceleft{}more\textbraceright{}: " in citation.bibtex()
    assert "doi = {10.1234/a_b}" in citation.bibtex()
    ris = citation.ris().split("\r\n")
    assert ris[:3] == ["TY  - DATA", "AU  - Groß, Jörg", "AU  - Centre for Law and History"]
    assert {"DA  - 2027/03/04/", "DO  - 10.1234/a_b", "ER  - "} < set(ris)
    cff = fields_of(citation.cff())
    assert cff["authors"][0] == {"family-names": "Groß", "given-names": "Jörg"}
    assert (cff["date-released"], cff["license"]) == ("2027-03-04", "CC-BY-SA-4.0")
    assert fields_of(cited().cff())["authors"] == [{"name": "anonymous"}]


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("cc-by 4.0 International", "CC-BY-4.0"),
        ("https://creativecommons.org/licenses/by-nc-nd/3.0/", "CC-BY-NC-ND-3.0"),
        ("https://creativecommons.org/licenses/by/3.0/de/", None),
        ("CC0", "CC0-1.0"),
        ("Free for non-commercial use", None),
    ],
)
def test_cff_has_a_licence_only_by_its_id(typed, id):
    cff = fields_of(cited(licence=typed).cff())
    assert (cff.get("license"), typed in cff["message"]) == (id, True)


@given(st.text(st.sampled_from("{}\\%,; \n\u2028\x85a")) | st.text())
def test_no_text_breaks_out_of_its_field(text):
    link = "".join(text.split())
    citation = cited(
        title=text, editors=text, licence=text, doi=f"10.1234/x{link}", address=f"http://x/{link}"
    )
    for line in citation.bibtex().splitlines()[1:-1]:
        value = re.fullmatch(r"  \w+ = \{(.*)\},", line)[1]
        while "{" in value:
            value, pairs = re.subn(r"\{[^{}]*\}", "", value)
            assert pairs
        assert "}" not in value
    assert all(re.match("[A-Z][A-Z1]  - ", line) for line in citation.ris().splitlines())
    assert len(fields_of(citation.cff())) == len(citation.cff().splitlines())


@pytest.mark.parametrize(
    "wrong", [{"doi": "zenodo.7"}, {"date": "2027-02-30"}, {"date": "4.3.27"}, {"address": "x"}]
)
def test_what_cannot_be_cited_is_refused(wrong):
    with pytest.raises(AffinitasError):
        cited(**wrong)
