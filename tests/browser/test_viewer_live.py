"""The viewer on a running site: new results, withdrawals, faults, German, the theme."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_violations
from tests.support.edition import MEMBER, SAMPLE, publish, sample_edition
from tests.support.viewer import DESKTOP, WITHOUT_WEBGL, Published, Viewer

PASSING_FAULT = r"Failed to load resource.*affinitas"


@pytest.fixture(scope="module")
def edition(make_module_site, tmp_path_factory):
    edition = sample_edition(make_module_site, tmp_path_factory.mktemp("tei"))
    edition.site.add_page("two", '[affinitas] [affinitas graph="texts-tfidf" height="400"]')
    yield edition
    assert edition.site.php_problems() == []


@pytest.fixture
def site(edition):
    return edition.site


@pytest.fixture
def viewer(site, new_page):
    return Viewer(new_page(**DESKTOP), f"{site.url}/graph/")


@pytest.mark.parametrize("theme", ["block", "classic"])
def test_two_viewers_keep_their_views_apart_and_share_their_files(edition, site, theme, new_page):
    edition.use_theme(theme)
    page, fetched = new_page(**DESKTOP), []
    page.on("request", lambda request: fetched.append(request.url))
    first, second = (Viewer(page, f"{site.url}/two/", number) for number in (1, 2))
    first.open()
    second.ready()
    first.find(MEMBER.id).first.click()
    second.find(MEMBER.texts[0]).first.click()
    expect(first.title).to_have_text(MEMBER.label)
    expect(second.title).to_contain_text(MEMBER.texts[0])
    expect(second.panel.locator(".why").first).to_be_visible()
    assert (first.view()["node"], second.view()["node"]) == (MEMBER.id, MEMBER.texts[0])
    assert second.root.bounding_box()["height"] == 400
    files = [address for address in fetched if "/uploads/affinitas/" in address]
    assert len(files) == len(set(files))
    assert not any(".svg" in address for address in files)
    assert accessibility_violations(page, ".affinitas-viewer") == []

    page.go_back()
    expect(second.title).to_have_text(re.compile(r"^\d+ texts$"))
    expect(first.title).to_have_text(MEMBER.label)


def test_an_open_page_takes_a_new_result_and_drops_a_withdrawn_one(site, viewer, new_page):
    files = Published(site.output)
    earlier = files.name
    page = viewer.open().page
    viewer.find(MEMBER.id).first.click()
    cited = page.url
    page.evaluate("window.neverReloaded = true")
    twin = site.add_manuscript("new-twin", MEMBER.texts, post_title="A new twin")
    viewer.button("by shared texts").click()
    publish(site)
    expect(viewer.panel.locator(".relatives")).to_contain_text("A new twin")
    expect(viewer.title).to_have_text(MEMBER.label)
    expect(viewer.root.locator(".notice")).to_contain_text(
        f"up to date: this is result {files.name}"
    )
    page.wait_for_url(re.compile(files.name))

    reader = Viewer(new_page(**DESKTOP), cited).open()
    expect(reader.root.locator(".notice")).to_contain_text(f"{earlier}, which has been superseded")
    reader.page.close()

    site.php("wp_update_post( array( 'ID' => $id, 'post_status' => 'draft' ) );", id=twin)
    expect(viewer.root.get_by_text("The map is not available")).to_be_visible()
    expect(page.get_by_text("A new twin")).to_have_count(0)
    publish(site)
    expect(viewer.title).to_have_text(MEMBER.label)
    expect(viewer.panel.locator(".relatives")).not_to_contain_text("A new twin")
    assert page.evaluate("window.neverReloaded")


def test_a_chosen_family_is_followed_when_its_id_changes(site, viewer):
    files = Published(site.output)
    first, family = files["groups"]["families"][:2]
    viewer.open(family=family["id"])
    viewer.expect_lit(len(family["manuscripts"]))
    member = next(each for each in family["manuscripts"] if each != family["medoid"])
    site.configure(leave_out_manuscripts=[*first["manuscripts"], member])
    publish(site)
    (now,) = (f for f in files["groups"]["families"] if family["medoid"] in f["manuscripts"])
    assert now["id"] != family["id"]
    expect(viewer.title).to_have_text(now["label"])
    site.configure(leave_out_manuscripts=[])
    publish(site)


def test_while_the_files_fail_the_lists_stand_in_and_then_it_recovers(viewer, new_page):
    new_page.allow(PASSING_FAULT)
    page = viewer.page
    page.route("**/uploads/affinitas/*.json*", lambda route: route.fulfill(status=503))
    page.goto(viewer.address)
    expect(viewer.root.locator(".affinitas-fallback table").first).to_be_visible()
    page.unroute("**/uploads/affinitas/*.json*")
    expect(viewer.title).to_have_text(f"{len(SAMPLE.manuscripts)} manuscripts")
    expect(viewer.root.locator(".affinitas-fallback")).to_have_count(0)

    page.route("**/affinitas/v1/current*", lambda route: route.fulfill(status=503))
    expect(viewer.root.locator(".notice")).to_contain_text("may be out of date")
    expect(viewer.map).to_be_visible()
    page.unroute("**/affinitas/v1/current*")
    expect(viewer.root.locator(".notice")).to_have_count(0)


def test_the_map_needs_no_webgl(viewer):
    viewer.page.add_init_script(WITHOUT_WEBGL)
    assert viewer.open().labels()
    expect(viewer.title).to_have_text(f"{len(SAMPLE.manuscripts)} manuscripts")


def test_it_wears_the_theme_even_when_that_turns_dark(edition, viewer):
    edition.use_theme("classic")
    page = viewer.open(node=MEMBER.id).page
    frame = viewer.root.locator(".frame")
    for name in ("background-color", "font-family"):
        own = page.evaluate("name => getComputedStyle(document.body).getPropertyValue(name)", name)
        expect(frame).to_have_css(name, own)
    page.evaluate("document.body.style = 'background: #101820; color: #f0e8d8'")
    expect(frame).to_have_css("background-color", "rgb(16, 24, 32)")
    expect(viewer.title).to_have_css("color", "rgb(240, 232, 216)")
    assert accessibility_violations(page, ".affinitas-viewer") == []


def test_on_a_german_site_it_is_german(site, viewer):
    site.php("update_option( 'WPLANG', 'de_DE' );")
    viewer.open(node=MEMBER.id)
    site.php("update_option( 'WPLANG', '' );")
    expect(viewer.button("Vollbild")).to_be_visible()
    expect(viewer.panel).to_contain_text("Nächste Verwandte")
    expect(viewer.panel.locator(".why").first).to_contain_text(re.compile(r"\d gemeinsame Texte"))
    expect(viewer.panel.locator(".weight").first).to_have_text(re.compile(r"^\d,\d\d$"))
