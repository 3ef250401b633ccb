"""index.html: small and odd catalogues, partial builds, and browsers that cannot run the viewer."""

import gzip
import json
import math
import re
from html import escape

import pytest
from playwright.sync_api import expect

from sample.catalogue import invent
from sample.tei import write_tei
from stack import CHECKOUT
from tests.support.browser import accessibility_violations
from tests.support.corpora import contents_of, tei_around, write_catalogue
from tests.support.stack import build_plugin_in_place
from tests.support.viewer import (
    DESKTOP,
    PHONE,
    WITHOUT_VIEWER,
    WITHOUT_WEBGL,
    Published,
    Viewer,
    build_folder,
)

SMALL = {"a": list("PQRSX"), "b": list("RSPQY"), "c": list("PZ"), "d": list("W")}


@pytest.fixture(scope="module", autouse=True)
def bundled():
    build_plugin_in_place()


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    write_tei(folder / "tei", invent().manuscripts)
    return build_folder(folder / "tei", folder / "out"), Published(folder / "out")


@pytest.fixture
def viewer_of(tmp_path, new_page):
    def build(contents, *options):
        tei = write_catalogue(tmp_path / "tei", contents)
        return Viewer(new_page(**DESKTOP), build_folder(tei, tmp_path / "out", *options))

    return build


def test_the_script_is_at_most_120_kb_gzipped():
    assert len(gzip.compress((CHECKOUT / "wp-plugin/dist/viewer.js").read_bytes())) <= 120_000


@pytest.mark.parametrize("count", [1, 2])
def test_the_smallest_catalogues(viewer_of, count):
    viewer = viewer_of(dict(list(SMALL.items())[:count])).open()
    expect(viewer.title).to_have_text(f"{count} manuscript{'s' * (count != 1)}")
    assert len(viewer.labels()) == count
    viewer.button("Filter").click()
    viewer.button("Zoom out").click()
    viewer.map.press("Enter")
    expect(viewer.title).to_have_text(re.compile("^[ab]$"))
    assert accessibility_violations(viewer.page) == []


@pytest.mark.parametrize(("only", "node"), [("texts-tfidf", "P"), ("manuscripts-tfidf", "a")])
def test_a_build_of_one_graph(viewer_of, only, node):
    viewer = viewer_of(SMALL, "--only", only).open(graph="manuscripts-csvs", node=node)
    expect(viewer.root.get_by_role("group", name="Graph").get_by_role("button")).to_have_count(1)
    viewer.panel.get_by_text("Why?").first.click()
    expect(viewer.panel.locator(".shared li").first).to_be_visible()
    viewer.button("Compare side by side").click()
    expect(viewer.panel.locator(".sides .run").first).to_be_visible()
    viewer.button("Cite and download").click()
    expect(viewer.root.locator(".cite li a")).to_have_count(3)


def test_each_shared_text_s_part_in_tfidf_and_runs_that_have_changed_places(viewer_of):
    viewer = viewer_of(SMALL).open(graph="manuscripts-tfidf", node="a", with_="b")
    common, rare, own = (math.log(4 / witnesses) ** 2 for witnesses in (3, 2, 1))
    square = common + 3 * rare + own
    expect(viewer.title).to_have_text(f"Affinity {1 - own / square:.2f} · 4 shared texts")
    viewer.panel.get_by_text("Why they are close").click()
    parts = [f"{part / square:.3f}" for part in (rare, rare, rare, common)]
    expect(viewer.panel.locator(".shared b")).to_have_text(parts)
    expect(viewer.panel.locator("td:first-child .tag")).to_have_text(["Run A", "Run B"])
    expect(viewer.panel.locator("td:last-child .tag")).to_have_text(["Run B", "Run A"])
    expect(viewer.panel.locator(".sides").get_by_text("elsewhere in the other")).to_have_count(4)

    viewer.open(node="a")
    viewer.panel.get_by_role("combobox").fill("d")
    viewer.panel.get_by_role("option").click()
    expect(viewer.title).to_have_text("Affinity 0 · No shared text")


def test_an_address_that_makes_no_sense_gives_the_whole_map_and_says_so(sample, new_page):
    nonsense = dict.fromkeys(("graph", "colour", "at", "affinity", "from"), "__proto__")
    viewer = Viewer(new_page(**DESKTOP), sample[0]).open(node="<b>gone</b>", **nonsense)
    expect(viewer.panel).to_contain_text("“<b>gone</b>” is not in this graph.")
    expect(viewer.title).to_have_text("60 manuscripts")
    assert len(viewer.labels()) > 10


def test_what_users_wrote_stays_text(tmp_path, new_page):
    odd = """</script><img src=x onerror="alert(1)"> <!-- %s $& 📜 مخطوطة"""
    tei = write_catalogue(tmp_path / "tei", {"constructor": ["__proto__", "R"], "c": ["S"]})
    description = (
        f"<msIdentifier><idno>{escape(odd)}</idno></msIdentifier>"
        + contents_of(["__proto__", "<i>&amp;"]).replace("/>", f">{escape(odd)}</title>")
        + f"<history><origin><origPlace>{escape(odd)}</origPlace></origin></history>"
    )
    (tei / "odd.xml").write_text(tei_around(description), encoding="utf-8")
    address = build_folder(tei, tmp_path / "out", "--title", odd)
    viewer = Viewer(new_page(**DESKTOP), address).open()
    expect(viewer.page.locator("body > header")).to_contain_text(odd)
    viewer.find("مخطوطة").first.click()
    expect(viewer.title).to_have_text(odd)
    expect(viewer.panel.locator(".facts")).to_contain_text(odd)
    viewer.panel.get_by_text("Why?").first.click()
    viewer.button("Compare side by side").click()
    expect(viewer.panel.locator(".sides .common").first).to_contain_text(odd)
    expect(viewer.page.locator("img")).to_have_count(0)

    plain = new_page(java_script_enabled=False)
    plain.goto(address)
    expect(plain.locator("td", has_text=odd).first).to_be_attached()
    expect(plain.locator("img")).to_have_count(1)


def test_without_javascript_the_svg_and_the_lists_stand_in(sample, new_page):
    address, files = sample
    page = new_page(**PHONE, java_script_enabled=False)
    page.goto(address)
    expect(page.get_by_role("img", name="Kinship of manuscripts")).to_be_visible()
    for summary in page.locator("summary").all():
        summary.click()
    tables = page.locator("details")
    counts = files["manifest"]["counts"]
    for place, kind in enumerate(["manuscripts", "texts", "families", "collections"]):
        expect(tables.nth(place).locator("tr" if place < 2 else "h3")).to_have_count(
            counts[kind] + (place < 2)
        )
    node = next(iter(files.nodes().values()))
    closest, edge = files.relatives(node["id"])[0]
    cells = [node["label"], closest["label"], f"{edge[2]:.2f}"]
    expect(tables.first.locator("tr").nth(1).locator("td")).to_have_text(cells)


def test_the_lists_that_stand_in_are_accessible(sample, new_page):
    page = new_page(**PHONE)
    page.add_init_script(WITHOUT_VIEWER)
    page.goto(sample[0])
    for summary in page.locator("summary").all():
        summary.click()
    expect(page.get_by_role("img").first).not_to_have_js_property("naturalWidth", 0)
    assert accessibility_violations(page) == []


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_without_webgl_the_search_and_the_panel_work(sample, new_page, screen):
    address, files = sample
    viewer = Viewer(new_page(**screen), address)
    viewer.page.add_init_script(WITHOUT_WEBGL)
    assert viewer.open().labels()
    node = next(iter(files.nodes().values()))
    viewer.find(node["id"]).first.click()
    expect(viewer.title).to_have_text(node["label"])
    expect(viewer.panel).to_contain_text(files.relatives(node["id"])[0][0]["label"])
    assert accessibility_violations(viewer.page) == []


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_tally_of_a_filter_lies_outside_the_map(sample, new_page, screen):
    viewer = Viewer(new_page(**screen), sample[0]).open(from_="850")
    surface, tally = viewer.map.bounding_box(), viewer.root.locator(".tally").bounding_box()
    assert tally["y"] >= surface["y"] + surface["height"]


def test_in_german_and_in_the_dark(viewer_of):
    viewer = viewer_of(SMALL, "--language", "de")
    viewer.page.emulate_media(color_scheme="dark")
    viewer.open(node="a", with_="b")
    expect(viewer.title).to_have_text(re.compile(r"Affinität 0,\d\d · 4 gemeinsame Texte"))
    expect(viewer.root.locator(".frame")).to_have_css("background-color", "rgb(22, 24, 28)")
    assert accessibility_violations(viewer.page) == []


def test_the_wheel_is_left_to_a_page_that_scrolls(sample, new_page):
    viewer = Viewer(new_page(**DESKTOP), sample[0]).open()
    viewer.map.hover()
    assert viewer.camera_after(lambda: viewer.page.mouse.wheel(0, -100))[2] > 1
    before = viewer.view()
    viewer.page.evaluate("document.body.style.marginBottom = '2000px'")
    viewer.page.mouse.wheel(0, 100)
    viewer.page.wait_for_function("scrollY > 0")
    assert viewer.view() == before


def with_a_dot_in_each_corner(page, folder):
    address = build_folder(write_catalogue(folder / "tei", SMALL), folder / "out")
    viewer = Viewer(page, address).open()
    room = viewer.map.bounding_box()
    corners = json.dumps([[x, y] for x in (0, room["width"]) for y in (0, room["height"])])
    index = folder / "out/index.html"
    html, graphs = re.subn(r'(?<="positions":)\[\[.*?\]\]', corners, index.read_text("utf-8"))
    assert graphs == 3
    index.write_text(html, "utf-8")
    return viewer


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("way", ["at first", "by button", "by key"])
def test_the_whole_map_has_no_dot_under_the_zoom_buttons(tmp_path, new_page, screen, way):
    viewer = with_a_dot_in_each_corner(new_page(**screen), tmp_path)
    viewer.open(node="d" if way == "by button" else "")
    if way != "at first":
        viewer.camera_after(viewer.button("Zoom in").click)
        whole = viewer.button("Show the whole map").click
        viewer.camera_after(whole if way == "by button" else lambda: viewer.map.press("0"))
    viewer.labels()

    def has_dots(box):
        others = ".zoom, .hint, .tip, .regions, .surface > canvas"
        pictures = {
            viewer.page.screenshot(clip=box, style=f"{hidden} {{ opacity: 0 !important }}")
            for hidden in (others, f"{others}, .ground")
        }
        return len(pictures) == 2

    assert has_dots(viewer.map.bounding_box())
    assert not has_dots(viewer.root.locator(".zoom").bounding_box())


def test_the_camera_glides_back_to_its_address_while_the_map_changes_width(tmp_path, new_page):
    page = new_page(**DESKTOP | {"reduced_motion": "no-preference"})
    viewer = with_a_dot_in_each_corner(page, tmp_path).open(node="a", at="0.5,0.5,0.6")
    before = viewer.labels()[0]["x"]
    viewer.panel.get_by_role("combobox").fill("b")
    viewer.panel.get_by_role("option").click()
    viewer.until("painted => painted.labels[0].x < 80")
    page.go_back()
    viewer.until("(painted, x) => Math.abs(painted.labels[0].x - x) < 0.5", before)


def test_in_a_narrow_viewer_the_zoom_buttons_leave_the_hint_readable(sample, new_page):
    viewer = Viewer(new_page(**DESKTOP | {"viewport": PHONE["viewport"]}), sample[0]).open()
    viewer.map.press("Tab")
    viewer.page.keyboard.press("Shift+Tab")
    hint, buttons = (viewer.root.locator(name).bounding_box() for name in (".hint", ".zoom"))
    assert hint["y"] + hint["height"] <= buttons["y"]


def test_where_no_element_may_take_the_screen_it_fills_the_window(sample, new_page):
    page = new_page(**PHONE)
    page.add_init_script("Object.defineProperty(document, 'fullscreenEnabled', {value: false})")
    viewer = Viewer(page, sample[0]).open()
    viewer.button("Full screen").click()
    expect(viewer.button("Leave full screen")).to_be_visible()
    assert viewer.root.locator(".frame").bounding_box() == {"x": 0, "y": 0} | page.viewport_size
    page.keyboard.press("Escape")
    expect(viewer.button("Leave full screen")).to_have_count(0)


def test_a_viewer_that_starts_in_a_closed_tab_frames_its_choice_once_shown(sample, new_page):
    address, files = sample
    node = next(id for id, node in files.nodes().items() if "family" in node)
    shown = Viewer(new_page(**DESKTOP), address).open(node=node)
    hidden = Viewer(new_page(**DESKTOP), address)
    hidden.page.add_init_script(
        """document.adoptedStyleSheets = [new CSSStyleSheet()];
        document.adoptedStyleSheets[0].replaceSync("main { display: none }");"""
    )
    hidden.page.goto(shown.page.url)
    expect(hidden.title).to_have_text(files.nodes()[node]["label"])
    hidden.page.evaluate("document.adoptedStyleSheets = []")
    assert hidden.ready().labels()[0] == pytest.approx(shown.labels()[0], abs=0.5)
