"""What a visitor does with the viewer: from disk and in both kinds of theme, at both widths."""

import io
import itertools
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from sample.catalogue import invent
from sample.pages import install
from sample.tei import write_tei
from tests.support.browser import accessibility_violations
from tests.support.stack import build_plugin_in_place
from tests.support.viewer import DESKTOP, PHONE, Published, Viewer, build_folder


@pytest.fixture(scope="module", params=["disk", "block", "classic"])
def edition(request, tmp_path_factory):
    """The sample's address, and its files."""
    folder = tmp_path_factory.mktemp("viewer")
    if request.param == "disk":
        build_plugin_in_place()
        write_tei(folder / "tei", invent().manuscripts)
        yield build_folder(folder / "tei", folder / "out"), Published(folder / "out")
        return
    site = request.getfixturevalue("make_module_site")(theme=request.param, tei=folder)
    install(site, invent(), folder)
    content = "<!-- wp:affinitas/viewer /-->" if request.param == "block" else "[affinitas]"
    address = site.link(site.add_page("map", content))
    site.worker.start()
    site.wait_for_publication()
    site.worker.stop()
    yield address, Published(site.output)
    assert site.php_problems() == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def viewer(request, edition, new_page):
    return Viewer(new_page(**request.param), edition[0])


@pytest.fixture
def files(edition):
    return edition[1]


@pytest.fixture
def codex(files):
    """A manuscript that has a family, collections and many texts."""
    kin = [node for node in files.nodes().values() if "family" in node and "collections" in node]
    return max(kin, key=lambda node: node["count"])


def test_it_switches_graphs_and_colours_with_labels_that_never_overlap(viewer, files):
    viewer.open()
    for graph, name in [
        ("texts-tfidf", "by shared witnesses"),
        ("manuscripts-tfidf", "by shared texts"),
        ("manuscripts-csvs", "by kinship"),
    ]:
        viewer.button(name).click()
        expect(viewer.button(name)).to_have_attribute("aria-pressed", "true")
        expect(viewer.title).to_have_text(f"{len(files.nodes(graph))} {files[graph]['kind']}")
        assert viewer.view() == {"graph": graph, "result": files.name}
        labels, room = viewer.labels(), viewer.map.bounding_box()
        assert len(labels) >= max(8, room["width"] * room["height"] / 20_000)
        for a, b in itertools.combinations(labels, 2):
            apart = a["x"] + a["width"] <= b["x"] or b["x"] + b["width"] <= a["x"]
            assert apart or abs(a["y"] - b["y"]) >= 14

    pictures = set()
    for name, colouring in files["manuscripts-csvs"]["colourings"].items():
        viewer.root.get_by_label("Colour by").select_option(name)
        swatches = viewer.root.get_by_role("list", name="Legend").get_by_role("button")
        expect(swatches).to_have_count(len(colouring["legend"]))
        expect(swatches.first).to_have_attribute(
            "title", f"Show only: {colouring['legend'][0]['label']}"
        )
        pictures.add(viewer.map.screenshot())
    assert len(pictures) > 1
    swatches.first.click()
    viewer.expect_shown(colouring["of"].count(0), 60)
    assert viewer.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_it_pans_and_zooms_and_picks_by_mouse_or_by_touch(viewer):
    page = viewer.open().page
    touch = page.evaluate("navigator.maxTouchPoints > 0")
    viewer.map.scroll_into_view_if_needed()
    box = viewer.map.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def swipe(*fingers):
        """Each finger from one distance right of the centre to another."""
        device = page.context.new_cdp_session(page)
        for step in range(6):
            points = [{"x": x + a + (b - a) * step / 5, "y": y, "id": a + 100} for a, b in fingers]
            kind = "touchMove" if step else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def wheel():
        page.mouse.move(x, y)
        page.keyboard.down("Control")
        page.mouse.wheel(0, -100)
        page.keyboard.up("Control")

    def drag():
        page.mouse.down()
        page.mouse.move(x - 100, y, steps=3)
        page.mouse.up()

    zoomed = viewer.camera_after((lambda: swipe((-40, -90), (40, 90))) if touch else wheel)
    assert zoomed[2] > 1.3
    panned = viewer.camera_after((lambda: swipe((0, -100))) if touch else drag)
    assert panned[0] > zoomed[0] + 0.02
    assert panned[2] == zoomed[2]
    assert "node" not in viewer.view()
    assert viewer.camera_after(viewer.button("Zoom in").click)[2] > panned[2]
    assert viewer.camera_after(viewer.button("Show the whole map").click) == [0.5, 0.5, 1]

    label = viewer.labels()[0]
    position = {"x": label["x"] + label["width"] / 2, "y": label["y"]}
    (viewer.map.tap if touch else viewer.map.click)(position=position)
    expect(viewer.title).to_contain_text(label["text"].split()[-1])


def test_it_filters(viewer, files):
    nodes, edges = files.nodes().values(), files["manuscripts-csvs"]["edges"]
    place, group = next((node["place"], node["group"]) for node in nodes if "group" in node)

    def ends(passes):
        return {end for edge in edges if passes(edge) for end in edge[:2]}

    high = round(sorted(edge[2] for edge in edges)[-15], 2)
    dated = [node for node in nodes if node["not_after"] >= 900 and node["not_before"] <= 950]
    viewer.open().button(re.compile("^Filter")).click()
    for fields, kept in [
        ({"From the year": "900", "To the year": "950"}, dated),
        ({"Place": place.upper()}, [node for node in nodes if place in node.get("place", "")]),
        ({"Least affinity": str(high)}, ends(lambda edge: edge[2] >= high)),
        ({"Least shared texts": "6"}, ends(lambda edge: edge[3] >= 6)),
    ]:
        assert 0 < len(kept) < 60
        for label, value in fields.items():
            viewer.root.get_by_label(label).fill(value)
        viewer.expect_shown(len(kept), 60)
        viewer.button("Clear filters").click()
    viewer.root.get_by_role("combobox", name="Group").select_option(str(group))
    members = [node["label"] for node in nodes if node.get("group") == group]
    viewer.expect_shown(len(members), 60)
    assert 0 < len(viewer.labels()) <= len(members)
    viewer.panel.locator("summary", has_text="Manuscripts").click()
    expect(viewer.panel.locator("details").last.locator("li").first).to_be_visible()
    viewer.unfold_lists()
    assert sorted(viewer.panel.locator("details").last.locator("li").all_inner_texts()) == sorted(
        members
    )


def test_a_manuscript_shows_its_relatives_and_why_and_leads_to_a_comparison(viewer, files, codex):
    viewer.open().find(codex["label"].upper().replace(",", "")).first.click()
    expect(viewer.title).to_have_text(codex["label"])
    relatives = files.relatives(codex["id"])
    viewer.expect_lit(1 + len(relatives))
    expect(viewer.panel.locator(".chips button").first).to_be_visible()
    expect(viewer.panel.locator(".why").first).to_contain_text(":")
    viewer.unfold_lists()
    findings = files["groups"]["families"] + files["collections"]["collections"]
    names = [each["label"] for each in findings if codex["id"] in each["manuscripts"]]
    expect(viewer.panel.locator(".chips button")).to_have_text(names)
    rows = viewer.panel.locator(".relatives > li")
    expect(rows.locator("> .link")).to_have_text([node["label"] for node, _ in relatives])
    expect(rows.locator(".weight")).to_have_text([f"{edge[2]:.2f}" for _, edge in relatives])

    closest, edge = relatives[0]
    shared = set(files.texts(codex["id"])) & set(files.texts(closest["id"]))
    rows.first.get_by_text(f"Why? {len(shared)} shared texts").click()
    amounts = rows.first.locator(".parts td:last-child")
    expect(amounts).to_have_count(5)
    assert list(map(float, amounts.all_inner_texts())) == pytest.approx(edge[5:], abs=6e-4)
    viewer.unfold_lists()
    assert {
        name.split()[0] for name in rows.first.locator(".shared .link").all_inner_texts()
    } == shared
    assert accessibility_violations(viewer.page, ".affinitas-viewer") == []

    viewer.button("Compare side by side").click()
    viewer.expect_lit(2)
    for column, node in enumerate([codex, closest], 1):
        side = viewer.panel.locator(f".sides td:nth-child({column})")
        ids = {
            kind: [name.split()[0] for name in side.locator(f"{kind} .link").all_inner_texts()]
            for kind in (".line", ".common", ".run")
        }
        assert ids[".line"] == [text for text, _ in itertools.groupby(files.texts(node["id"]))]
        assert set(ids[".common"]) == shared
        assert len(ids[".run"]) > 1
    assert accessibility_violations(viewer.page, ".affinitas-viewer") == []

    viewer.button("Close").click()
    link = viewer.panel.get_by_role("link", name="Open its page")
    if "page" in codex:
        link.click()
        expect(viewer.page.get_by_role("heading", level=1).last).to_have_text(codex["label"])
    else:
        expect(viewer.title).to_have_text(codex["label"])
        expect(link).to_have_count(0)


def test_a_collection_lights_up_its_witnesses_or_its_texts(viewer, files):
    collection = files["collections"]["collections"][0]
    viewer.open().button(collection["label"]).click()
    viewer.expect_lit(len(collection["manuscripts"]))
    viewer.button(re.compile(f"^{len(collection['texts'])} texts$")).click()
    expect(viewer.button("by shared witnesses")).to_have_attribute("aria-pressed", "true")
    viewer.expect_lit(len(collection["texts"]))
    picture = viewer.panel.get_by_role("link", name="aligned")
    assert collection["picture"] in picture.get_attribute("href")
    assert accessibility_violations(viewer.page, ".affinitas-viewer") == []
    viewer.panel.locator(".section .link").first.click()
    expect(viewer.title).to_contain_text(collection["core"][0])


def test_the_address_holds_the_view_and_the_back_button_retraces_it(viewer, files, codex, new_page):
    page = viewer.open().page
    viewer.button("by shared texts").click()
    viewer.find(codex["id"]).first.click()
    viewer.root.get_by_label("Colour by").select_option("date")
    viewer.button(re.compile("^Filter")).click()
    for least in ("0.01", "0.03", "0.05"):
        viewer.root.get_by_label("Least affinity").fill(least)
    viewer.camera_after(viewer.button("Zoom in").click)
    viewer.button("Cite and download").click()
    cited = viewer.root.get_by_label("Cite this view").input_value()
    manifest, address = files["manifest"], cited.split()[-1]
    if page.url.startswith("file:"):
        assert cited == f"{manifest['citation']} {page.url}"
    else:
        assert cited.startswith(manifest["cite"]["en"]["line"] + "&af-")
    assert viewer.view().keys() == {"graph", "node", "colour", "affinity", "at", "result"}
    assert accessibility_violations(page, ".affinitas-viewer") == []
    viewer.button("Cite and download").click()

    reader = Viewer(new_page(**(PHONE if page.viewport_size["width"] < 500 else DESKTOP)), address)
    reader.open()
    expect(reader.panel).to_have_text(viewer.panel.text_content())
    expect(reader.root.locator(".notice")).to_have_count(0)
    for here, there in zip(viewer.labels()[:3], reader.labels()[:3], strict=True):
        assert here == pytest.approx(there, abs=0.5)

    page.go_back()
    expect(viewer.root.locator(".tally")).to_have_count(0)
    page.go_back()
    expect(viewer.root.get_by_label("Colour by")).to_have_value("group")
    page.go_back()
    expect(viewer.title).to_have_text("60 manuscripts")
    page.go_forward()
    expect(viewer.title).to_have_text(codex["label"])

    viewer.open(node=codex["id"], result="0123456789ab")
    notice = viewer.root.locator(".notice")
    expect(notice).to_contain_text(re.compile(f"0123456789ab.*superseded.*{files.name}"))
    viewer.camera_after(viewer.button("Zoom in").click)
    viewer.button("Dismiss").click()
    expect(notice).to_have_count(0)


def test_it_offers_the_files_and_goes_full_screen(viewer, files):
    page = viewer.open(graph="texts-tfidf").page
    viewer.button("Cite and download").click()
    links = viewer.root.locator(".cite li a")
    names = [re.search(r"[\w-]+\.[a-z]+(?=&|$)", a.get_attribute("href"))[0] for a in links.all()]
    graph = [f"texts-tfidf.{kind}" for kind in ("gexf", "svg", "csv")]
    tables = "contents", "manuscripts", "texts", "families", "collections", "runs"
    assert names == [*graph, *(f"{table}.csv" for table in tables), "affinitas.zip"]
    with page.expect_download() as download:
        links.last.click()
    archive = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes()))
    assert json.loads(archive.read("settings.json"))["fingerprint"].startswith(files.name)
    assert files["manifest"]["citation"] in archive.read("CITATION.txt").decode()
    viewer.button("Copy").click()
    expect(viewer.button("Copied")).to_be_visible()

    viewer.button("Full screen").click()
    expect(viewer.button("Leave full screen")).to_be_visible()
    assert page.evaluate("document.fullscreenElement !== null")
    assert viewer.root.locator(".frame").bounding_box() == {"x": 0, "y": 0} | page.viewport_size
    viewer.button("Leave full screen").click()
    page.wait_for_function("document.fullscreenElement === null")


def test_the_keyboard_is_enough(edition, new_page, codex):
    viewer = Viewer(new_page(**DESKTOP), edition[0]).open()
    press = viewer.page.keyboard.press

    def tab_to(control):
        for _ in range(80):
            if control.evaluate("control => control.matches(':focus-visible')"):
                return
            press("Tab")
        pytest.fail(f"Tab does not reach {control}")

    tab_to(viewer.root.get_by_role("combobox", name="Find"))
    viewer.page.keyboard.type(codex["id"])
    expect(viewer.root.get_by_role("option", selected=True).first).to_contain_text(codex["label"])
    assert accessibility_violations(viewer.page, ".affinitas-viewer") == []
    press("Enter")
    expect(viewer.title).to_be_focused()
    tab_to(viewer.panel.locator(".why summary").first)
    press("Enter")
    tab_to(viewer.button("Compare side by side"))
    press("Enter")
    expect(viewer.title).to_contain_text("Affinity")
    expect(viewer.title).to_be_focused()
    press("Escape")
    expect(viewer.title).to_have_text(codex["label"])
    press("Escape")
    expect(viewer.title).to_have_text("60 manuscripts")

    tab_to(viewer.button(re.compile("^Filter")))
    press("Enter")
    tab_to(viewer.root.get_by_label("Least affinity"))
    press("ArrowRight")
    expect(viewer.root.locator(".tally")).to_be_visible()
    assert accessibility_violations(viewer.page, ".affinitas-viewer") == []
    press("Escape")
    expect(viewer.button(re.compile("^Filter"))).to_be_focused()

    tab_to(viewer.map)
    assert viewer.camera_after(lambda: press("+")) == [0.5, 0.5, 1.6]
    assert viewer.camera_after(lambda: press("ArrowRight"))[0] > 0.5
    named = viewer.root.locator(".tip bdi").inner_text()
    press("Enter")
    expect(viewer.title).to_have_text(named)
    for _ in range(4):
        viewer.camera_after(lambda: press("ArrowLeft"))
    press("Shift+Enter")
    expect(viewer.panel).to_contain_text("Side by side")
