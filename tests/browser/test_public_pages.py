"""The public views in Chromium: two themes, phone and desktop, with and without scripts."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_violations
from tests.support.edition import CODICES, MEMBER, VIEWS, sample_edition
from tests.support.viewer import WITHOUT_VIEWER

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}
# The theme's menu may be wider than a phone, so only what we put on the page is measured.
STICKING_OUT = """() => [...document.querySelectorAll(".affinitas-block, .affinitas-block *")]
  .filter((element) => !element.closest(".affinitas-site-frame *, .affinitas-site-unseen"))
  .filter((element) => {
    const { left, right } = element.getBoundingClientRect();
    return left < -1 || right > document.documentElement.clientWidth + 1;
  })
  .map((element) => element.outerHTML.slice(0, 100))"""
OPEN_ALL = "document.querySelectorAll('.affinitas-block details').forEach((d) => (d.open = true))"


@pytest.fixture(scope="module")
def edition(make_module_site, tmp_path_factory):
    edition = sample_edition(make_module_site, tmp_path_factory.mktemp("tei"))
    edition.site.add_page("two", VIEWS["graph"] + VIEWS["text-graph"] + VIEWS["lists"])
    return edition


@pytest.fixture
def site(edition):
    yield edition.site
    assert edition.site.php_problems() == []


@pytest.fixture(scope="module", params=["classic", "block"])
def theme(edition, request):
    edition.use_theme(request.param)


def fetch_all(page):
    for placeholder in page.locator(".affinitas-site-placeholder").element_handles():
        placeholder.evaluate("(element) => element.scrollIntoView()")
        page.wait_for_function("(element) => !element.className", arg=placeholder)


def expect_loaded(image):
    image.scroll_into_view_if_needed()
    expect(image).to_be_visible()
    expect(image).not_to_have_js_property("naturalWidth", 0)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_view_fits_the_screen_and_is_accessible(edition, site, theme, new_page, viewport):
    page = new_page(viewport=viewport)
    page.add_init_script(WITHOUT_VIEWER)
    addresses = [f"{site.url}/{slug}/" for slug in ("text", "two", "downloads")]
    for address in [edition.address(MEMBER), *addresses]:
        page.goto(address)
        for fallback in page.locator(".affinitas-fallback").all():
            expect(fallback).to_be_visible()
        fetch_all(page)
        page.evaluate(OPEN_ALL)
        assert page.evaluate(STICKING_OUT) == []
        assert accessibility_violations(page, ".affinitas-block") == []
        ids = page.eval_on_selector_all(".affinitas-block [id]", "all => all.map((e) => e.id)")
        assert len(ids) == len(set(ids))


def test_the_neighbourhood_s_labels_are_apart_and_inside_it(site, theme, page):
    for slug in ("relatives", "text"):
        page.goto(f"{site.url}/{slug}/")
        fetch_all(page)
        frame, *labels = page.eval_on_selector_all(
            ".affinitas-site-neighbourhood :is(svg, text)",
            "all => all.map((element) => element.getBoundingClientRect().toJSON())",
        )
        assert len(labels) > 20
        assert all(frame["left"] <= box["left"] < box["right"] <= frame["right"] for box in labels)
        for one, other in itertools.combinations(labels, 2):
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) < 1


def test_without_scripts_a_visitor_gets_the_map_and_can_walk_the_lists(site, theme, new_page):
    page = new_page(java_script_enabled=False, viewport=PHONE)
    page.goto(f"{site.url}/graph/")
    page.get_by_role("button", name="Show the map and its lists").click()
    expect_loaded(page.get_by_role("img", name="Manuscripts by kinship"))
    family = site.published("groups.json")["families"][0]
    expect(page.get_by_role("heading", name=family["label"]).first).to_be_visible()
    index = page.locator("#affinitas-manuscripts")
    index.get_by_role("button", name="Next").click()
    expect(index).to_contain_text(f"21–40 of {len(CODICES)}")
    codex = CODICES[sorted(CODICES)[20]]
    index.get_by_role("rowheader").first.get_by_role("link", name=codex.label).click()
    page.get_by_role("button", name="Show the closest relatives").click()
    expect(page.get_by_role("heading", name="Closest relatives")).to_be_visible()
    expect(page.get_by_role("img", name="Graph of the relatives")).to_be_visible()
    expect(page.get_by_role("link", name="Explore in the graph")).to_be_hidden()


def test_the_map_stands_in_when_the_viewer_s_script_never_runs(site, page):
    page.route(
        "**/dist/viewer.js*", lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    page.goto(f"{site.url}/graph/")
    expect_loaded(page.get_by_role("img", name="Manuscripts by kinship"))


def test_a_relative_opens_side_by_side_in_the_viewer_by_keyboard(edition, site, theme, page):
    page.goto(edition.address(MEMBER))
    first = page.locator(".affinitas-site-kin > ol > li").first
    label = first.get_by_role("link").inner_text()
    first.get_by_role("link").focus()
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    expect(first.get_by_role("listitem").first).to_be_visible()
    page.keyboard.press("Tab")
    expect(first.get_by_role("link", name="Compare side by side")).to_be_focused()
    page.keyboard.press("Enter")
    viewer = page.locator("#affinitas-viewer")
    expect(viewer.locator(".affinitas-fallback")).to_have_count(0)
    expect(viewer).to_contain_text(MEMBER.label)
    expect(viewer).to_contain_text(label)


def test_the_next_page_of_a_list_comes_into_view(site, page):
    page.goto(f"{site.url}/lists/")
    page.locator("#affinitas-runs").get_by_role("link", name="Next").click()
    expect(page.get_by_role("heading", name="Run 3")).to_be_in_viewport()


def test_the_button_stands_in_when_a_part_cannot_be_fetched(edition, site, page):
    page.add_init_script("window.fetch = () => Promise.reject(new Error('blocked'))")
    page.goto(edition.address(MEMBER))
    page.get_by_role("button", name="Show the closest relatives").click()
    expect(page.get_by_role("heading", name="Closest relatives")).to_be_visible()


def test_a_page_that_was_cached_before_the_site_s_keys_changed_is_still_filled(
    edition, site, new_page
):
    new_page.allow("status of 400")
    page, cached = new_page(), site.get(edition.address(MEMBER)).text
    site.add_mu_plugin("keys", "add_filter( 'salt', fn ( $salt ) => $salt . 'new' );")
    page.route(
        edition.address(MEMBER),
        lambda route: route.fulfill(body=cached, content_type="text/html"),
        times=1,
    )
    with page.expect_response(lambda response: response.status == 400):
        page.goto(edition.address(MEMBER))
    expect(page.get_by_role("heading", name="Closest relatives")).to_be_visible()


def test_a_wide_picture_scrolls_by_keyboard(site, new_page):
    page = new_page(viewport={"width": 600, "height": 900})
    page.goto(f"{site.url}/lists/")
    fetch_all(page)
    frames = page.locator(".affinitas-site-frame").all()
    frame = max(frames, key=lambda one: int(one.get_by_role("img").get_attribute("width")))
    expect_loaded(frame.get_by_role("img"))
    frame.press("ArrowRight")
    expect(frame).not_to_have_js_property("scrollLeft", 0)


def test_a_download_saves_the_file(site, page):
    page.goto(f"{site.url}/downloads/")
    with page.expect_download() as download:
        page.get_by_role("link", name=re.compile("whole result.* ZIP")).press("Enter")
    assert (
        download.value.suggested_filename == f"affinitas-{site.published()['fingerprint'][:12]}.zip"
    )
    assert download.value.path().read_bytes() == (site.output / "affinitas.zip").read_bytes()
