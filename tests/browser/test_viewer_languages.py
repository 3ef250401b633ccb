"""The viewer on a site like Capitularia's: two languages at once, and pages for texts."""

import pytest
from playwright.sync_api import expect

from tests.support.edition import publish
from tests.support.viewer import Viewer

GERMAN = """
add_filter( 'locale', fn ( $locale ) => isset( $_GET['de'] ) ? 'de_DE' : $locale );
add_filter( 'language_attributes', fn () => 'lang="' . strtr( get_locale(), '_', '-' ) . '"' );
"""


@pytest.fixture(scope="module")
def site(make_module_site):
    site = make_module_site(theme="classic", settings={"profile": "capitularia"})
    site.add_mu_plugin("german", GERMAN)
    for id in "sens", "tours":
        site.add_manuscript(id, ["BK.20a", "BK.139"])
    site.add_page("graph", '[affinitas graph="texts-tfidf"]')
    site.add_page("bk-nr-139", meta={"tei-xml-id": "bk-nr-139"})
    publish(site)
    return site


@pytest.mark.parametrize(
    ("german", "period", "other"),
    [(False, "Louis the Pious", "Ludwig"), (True, "Ludwig der Fromme", "Louis")],
)
def test_periods_are_named_in_the_visitor_s_language(site, page, german, period, other):
    viewer = Viewer(page, f"{site.url}/graph/")
    page.goto(f"{viewer.address}?af-node=BK.139{'&de' * german}")
    expect(viewer.panel).to_contain_text(period)
    expect(viewer.root.locator(".legend")).to_contain_text(period)
    expect(viewer.root).not_to_contain_text(other)
    page.goto(f"{site.url}/wp-content/uploads/affinitas/texts-tfidf.svg{'#de' * german}")
    cited = page.locator("g.de" if german else "g.en").last
    expect(cited).to_contain_text("Ergebnis" if german else "result")
    drawn = (
        "all => all.filter((text) => text.getBoundingClientRect().width).map((t) => t.textContent)"
    )
    assert [
        each for each in page.eval_on_selector_all("text", drawn) if each[:2] in ("Lo", "Lu")
    ] == [period]


def test_a_text_links_to_its_page(site, page):
    viewer = Viewer(page, f"{site.url}/graph/").open(node="BK.139")
    viewer.panel.get_by_role("link", name="Open its page").click()
    expect(page).to_have_url(f"{site.url}/bk-nr-139/")
