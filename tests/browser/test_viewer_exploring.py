"""A reader finds a manuscript, checks its kinship, follows a text and prints a selection."""

import csv
import io
import json
import re

import pytest
from lxml import etree
from playwright.sync_api import expect

from tests.support.browser import accessibility_violations
from tests.support.corpora import tei_around
from tests.support.stack import build_plugin_in_place
from tests.support.viewer import DESKTOP, PHONE, WITHOUT_WEBGL, Viewer, build_folder

TEXTS = {
    "rule": ("Benedict", "Regula", "Obsculta o fili praecepta magistri"),
    "life": ("Benedict", "=Vita <&>", "Fuit vir vitae venerabilis gratia"),
    "canon": ("ابن سينا", "Canon", "Medicina est scientia qua humani"),
    "own": ("Nobody", "Alone", "Nusquam alibi haec verba leguntur"),
}
CODICES = {
    "a": ("Tanner 10", "rule life canon", 'notBefore="0801" notAfter="0850"', "Tours"),
    "b": ("Tanner 10*", "rule life canon", 'notBefore="1101" notAfter="1200"', "Reims"),
    "c": ("Douce 3", "life - rule", 'notBefore="1101" notAfter="1200"', "Tours"),
    "d": ("Douce 4", "rule", "", ""),
    "e": ("Laud 5", "own", "", ""),
    "f": ("Laud 6", "", "", ""),
}
PROSE = "In the cataloguer's private opinion"


def item(place, key, spelling):
    if key == "-":
        return "<msItem><note>Pen trials</note></msItem>"
    author, title, incipit = TEXTS[key]
    return (
        f'<msItem><locus>{place}r-{place}v</locus><author>{author}</author><title key="{key}">'
        f"{title.replace('<&>', '&lt;&amp;>')}</title><incipit>{spelling(incipit)}"
        f"<note>{PROSE}</note></incipit><note>{PROSE} <bibl>{PROSE}</bibl></note></msItem>"
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    build_plugin_in_place()
    folder = tmp_path_factory.mktemp("exploring")
    (folder / "tei").mkdir()
    for id, (mark, keys, date, place) in CODICES.items():
        spelling = (lambda words: words.replace("ae", "e").upper()) if id == "b" else str
        items = "".join(item(n, key, spelling) for n, key in enumerate(keys.split(), 1))
        cited = "<bibl>Ker, Catalogue, p. 351</bibl>" * (id in "ab")
        description = (
            "<msIdentifier><settlement>Oxford</settlement><repository>Bodleian Library</repository>"
            f"<idno>MS. {mark}</idno></msIdentifier><msContents>{items}</msContents>"
            f"<history><origin><origDate {date}/><origPlace>{place}</origPlace></origin></history>"
            f"<additional><listBibl>{cited}</listBibl></additional>"
        )
        (folder / f"tei/{id}.xml").write_text(tei_around(description), encoding="utf-8")
    build_folder(folder / "tei", folder / "out")
    return folder / "out"


@pytest.fixture
def viewer(folder, new_page):
    """Without WebGL, on which none of this may depend."""
    viewer = Viewer(new_page(**DESKTOP), (folder / "index.html").as_uri())
    viewer.page.add_init_script(WITHOUT_WEBGL)
    viewer.page.goto(viewer.address)
    return viewer


def test_the_search_finds_shelfmarks_authors_and_what_is_in_no_graph(viewer):
    viewer.find("Tanner 10").first.click()
    expect(viewer.title).to_have_text(re.compile("Tanner 10$"))
    viewer.find("Laud 6").first.click()
    expect(viewer.panel).to_contain_text("In no graph: its description lists no contents.")
    viewer.find("benedict").first.click()
    viewer.page.reload()
    expect(viewer.title).to_have_text("Benedict")
    expect(viewer.panel.locator(".lights button")).to_have_text(["4 manuscripts", "2 texts"])


def test_an_earlier_id_opens_its_successor(viewer, folder):
    finding = {"id": "new", "earlier_ids": ["old"], "name": "Heir", "manuscripts": [], "texts": []}
    groups = json.dumps({"families": [finding]})
    page = re.sub('(?<=data-file="groups.json">)[^<]*', groups, (folder / "index.html").read_text())
    (folder / "later.html").write_text(page)
    viewer.page.goto((folder / "later.html").as_uri() + "?af-family=old")
    expect(viewer.title).to_have_text("Heir")
    expect(viewer.panel).to_contain_text("This is the successor of “old”.")


def test_one_and_the_same_witness_must_pass_the_filters_of_the_map_of_texts(viewer):
    viewer.button("by shared witnesses").click()
    viewer.button(re.compile("^Filter")).click()
    viewer.root.get_by_label("From the year").fill("1100")
    viewer.expect_shown(3, 4)
    viewer.root.get_by_label("Place of a witness").fill("tours")
    viewer.expect_shown(2, 4)  # the canon is in Tours, and after 1100, but not both at once


def test_why_shows_folios_wording_and_citations_and_no_file_has_the_notes(viewer, folder):
    viewer.page.goto(f"{viewer.address}?af-node=a")
    viewer.panel.get_by_text("Why?").first.click()
    reason = viewer.panel.locator(".reason")
    expect(reason.locator(".where .both > *")).to_have_text(["items 1–3 (1r-1v … 3r-3v)"] * 2)
    expect(reason.locator(".shared li", has_text="Canon").locator(".both")).to_have_text(
        "3r-3v" * 2
    )
    expect(reason.locator(".wording")).to_contain_text("praecepta magistri")
    expect(reason.locator(".wording")).to_contain_text("PRECEPTA MAGISTRI")
    expect(reason.locator(".citations")).to_contain_text("Ker, Catalogue, p. 351in 2 manuscripts")
    assert accessibility_violations(viewer.page) == []
    for file in folder.glob("*.json"):
        assert "private opinion" not in file.read_text().lower(), file.name


def test_the_file_of_pairs_has_every_edge_of_the_graph(folder):
    pairs = json.loads((folder / "manuscripts-csvs-pairs.json").read_bytes())
    published = {
        ("abcde"[node], "abcde"[other]): weight / pairs["unit"]
        for node, row in enumerate(zip(pairs["others"], pairs["weights"], strict=True))
        for other, weight in zip(*row, strict=True)
    }
    _, *edges = csv.reader((folder / "manuscripts-csvs.csv").read_text().splitlines())
    assert published == pytest.approx({(a, b): float(weight) for a, b, weight in edges}, abs=1e-6)


def test_a_text_shows_its_witnesses_in_time_and_by_place_and_what_stands_around_it(viewer):
    viewer.page.goto(f"{viewer.address}?af-graph=texts-tfidf&af-node=rule")
    panel = viewer.panel
    expect(panel.locator(".timeline small")).to_have_text(["801–850", "1101–1200", "1101–1200"])
    early, late, _ = (each.bounding_box() for each in panel.locator(".range").all())
    assert early["x"] < late["x"]
    assert late["width"] / early["width"] == pytest.approx(2, abs=0.1)
    expect(panel.locator(".places summary")).to_have_text(["Tours2 of 4", "Reims1 of 4"])
    expect(panel).to_contain_text(re.compile("1 undated.*1 without a place"))
    before, after = (side.locator("li") for side in panel.locator(".neighbours").all())
    expect(before).to_have_text([re.compile("first3 of 4"), re.compile("Vita.*in 1 .*1 of 4")])
    expect(after).to_have_text([re.compile("last2 of 4"), re.compile("Vita <&>2 of 4")])
    assert accessibility_violations(viewer.page) == []


def test_a_selection_stays_in_the_address_and_is_saved_with_its_sigla(viewer):
    viewer.find("Tanner 10").first.click()
    viewer.button("Add to my selection").click()
    viewer.root.get_by_title("My selection", exact=True).click()
    for shelfmark in "Tanner 10*", "Douce 3":
        viewer.panel.get_by_role("combobox").fill(shelfmark)
        viewer.panel.get_by_role("option").first.click()
    viewer.panel.get_by_label(re.compile("Siglum of .*Douce 3")).fill("δ")
    viewer.page.reload()
    expect(viewer.title).to_have_text("3 manuscripts")
    assert accessibility_violations(viewer.page) == []

    def saved(kind):
        with viewer.page.expect_download() as download:
            viewer.button(f"Save as {kind}").click()
        return download.value.path().read_bytes()

    head, _, dates, _, *rows = csv.reader(io.StringIO(saved("CSV").decode("utf-8-sig")))
    assert (head[2:], dates[2]) == (["T1", "T2", "δ"], "801–850")
    assert [[row[0], *row[3:]] for row in rows] == [
        ["rule", "1 (1r-1v)", "2* (3r-3v)"],
        ["life", "2 (2r-2v)", "1 (1r-1v)"],
        ["canon", "3 (3r-3v)", ""],
    ]
    words = [each.text for each in etree.fromstring(saved("SVG")).iterfind(".//{*}text")]
    assert words[:5] == ["T1", "T2", "δ", "Benedict: Regula", "Benedict: =Vita <&>"]
    assert "Out of the usual order" in words


def test_an_arabic_author_stays_before_the_latin_title(viewer):
    viewer.find("Canon").first.click()
    author, title = (each.bounding_box() for each in viewer.title.locator("bdi bdi").all())
    assert author["x"] < title["x"]


def test_on_a_phone_the_map_stays_in_sight_while_one_reads_the_panel(folder, new_page):
    viewer = Viewer(new_page(**PHONE), (folder / "index.html").as_uri())
    viewer.open(graph="texts-tfidf", node="rule")
    viewer.panel.get_by_role("combobox").scroll_into_view_if_needed()
    expect(viewer.map).to_be_in_viewport(ratio=0.95)
