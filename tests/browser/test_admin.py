"""The admin page in Chromium, and the whole loop from an editor's hand to a visitor's eye."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.admin import stored_settings, wait_for_state
from tests.support.admin_browser import CALM, check_widths, open_editor, open_tab, rows_of, save
from tests.support.edition import SAMPLE, TEXT, sample_edition
from tests.support.viewer import Viewer

# WordPress's own checks would ask wordpress.org.
ONLY_OUR_HEALTH = """add_filter( 'site_status_tests',
    fn( $tests ) => array( 'direct' => array( $tests['direct']['affinitas'] ) ), 99 );"""
TYPED = next(codex for codex in SAMPLE.manuscripts if not codex.in_tei)


@pytest.fixture(scope="module")
def edition(make_module_site, tmp_path_factory):
    # In a block theme, WordPress 6.1 refuses editors its own template.
    edition = sample_edition(make_module_site, tmp_path_factory.mktemp("tei"), "classic")
    site = edition.site
    # Without the sweep, only a nudge can bring a change.
    site.worker.environment["AFFINITAS_SWEEP_SECONDS"] = "3600"
    site.worker.start()
    site.add_mu_plugin("health", ONLY_OUR_HEALTH)
    yield edition
    assert site.php_problems() == []


def headline(page):
    return page.locator(".affinitas-headline")


def test_a_visitor_sees_what_an_editor_saves_or_recomputes(edition, new_page):
    site, post = edition.site, edition.posts[TYPED.id]
    viewer = Viewer(new_page(), f"{site.url}/text-graph/").open()
    texts = wait_for_state(site, "current")["counts"]["texts"]
    expect(viewer.title).to_have_text(f"{texts} texts")

    page = open_editor(new_page(site, "editor", **CALM), site, post)
    page.get_by_role("combobox", name="Add a text").fill("Novum.1")
    page.keyboard.press("Enter")
    save(page)
    expect(viewer.title).to_have_text(f"{texts + 1} texts")

    wait_for_state(site, "current")
    row = "INSERT INTO wp_postmeta (post_id, meta_key, meta_value) VALUES (%s, %s, %s)"
    site.sql(row, post, "msitem-corresp", "Novum.2")
    open_tab(page, site)
    page.get_by_role("button", name="Recompute now").press("Enter")
    expect(viewer.title).to_have_text(f"{texts + 2} texts")
    expect(viewer.find("Novum.2").first).to_contain_text("Novum.2")
    expect(page.locator(".affinitas-history tbody tr").first).to_contain_text("An editor asked")
    expect(page.get_by_role("button", name="Recompute now")).to_be_focused()


def test_the_status_updates_itself_and_keeps_the_readers_place(edition, new_page):
    site = edition.site
    page = open_tab(new_page(site, "editor", **CALM), site)
    expect(headline(page)).to_have_text("The graphs are current")
    site.add_manuscript("newcomer", TYPED.texts)
    came = page.locator("summary", has_text="1 manuscript added")
    came.press("Enter")

    site.configure(profile="lost")
    expect(headline(page)).to_have_text("The last build failed")
    expect(page.locator("#a11y-speak-polite")).to_contain_text("The last build failed")
    site.configure(profile="tei")
    expect(headline(page)).to_have_text("The graphs are current")
    expect(came).to_be_focused()
    expect(page.get_by_role("link", name="newcomer")).to_be_visible()

    new_page.allow("429|ERR_INTERNET_DISCONNECTED")
    site.redis.set("affinitas:site:1:recomputes", 12)
    page.get_by_role("button", name="Recompute now").click()
    expect(page.locator(".affinitas-trouble")).to_contain_text("12 times a minute")
    site.redis.delete("affinitas:site:1:recomputes")
    page.context.set_offline(True)
    expect(page.locator(".affinitas-trouble")).to_contain_text("cannot update itself")
    page.context.set_offline(False)
    expect(page.locator(".affinitas-trouble")).to_be_empty()


def test_settings_names_and_leaving_out_by_keyboard(edition, new_page):
    site = edition.site
    page = open_tab(new_page(site, "editor", **CALM), site, "settings")
    page.locator("summary", has_text="Advanced").press("Enter")
    page.get_by_label("Words that count").select_option("fixed")
    page.get_by_label("Words that count").press("Tab")
    page.keyboard.type("many\n")
    expect(page.locator(".affinitas-error")).to_have_text("Enter a whole number from 1 to 10000.")
    check_widths(page)
    page.get_by_role("textbox", name="Fixed number").fill("40")
    page.keyboard.press("Enter")
    site.wait_for_publication(where=lambda now: now["settings"]["term_selection"] == 40)

    subject = site.published("collections.json")["collections"][0]["subject"]
    open_tab(page, site, "names").get_by_label(subject, exact=True).fill("Collectio prima")
    with page.expect_event("dialog") as leaving:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="Families").click()
    assert leaving.value.type == "beforeunload"
    page.get_by_label(subject, exact=True).press("Enter")
    site.wait_for_publication(where=lambda now: now["settings"]["names"])
    assert "Collectio prima" in site.visit("/lists/").text

    open_tab(page, site, "left-out").get_by_role("combobox", name="Id of a text").fill(TEXT.lower())
    expect(page.get_by_role("option").first).to_contain_text(TEXT)
    for key in ("ArrowDown", "ArrowUp", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name=f"Put back {TEXT}")).to_be_visible()
    assert stored_settings(site)["leave_out_texts"] == [TEXT]


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        (
            "en_US",
            ["Recent builds", "without a TEI file", "Save the names", "Leave out", "Profile"],
        ),
        (
            "de_DE",
            ["Letzte Berechnungen", "ohne TEI-Datei", "Namen speichern", "Ausnehmen", "Profil"],
        ),
    ],
)
def test_every_screen_is_accessible_and_fits_in_both_languages(edition, new_page, locale, expected):
    site = edition.site
    wait_for_state(site, "current")
    user = site.user("administrator").id
    site.php("update_user_meta( $user, 'locale', $locale );", user=user, locale=locale)
    page = new_page(site, "administrator", **CALM)
    for tab, phrase in zip(["", "report", "names", "left-out", "settings"], expected, strict=True):
        expect(open_tab(page, site, tab).locator(".affinitas-admin")).to_contain_text(phrase)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        check_widths(page)
    page.goto(f"{site.url}/wp-admin/")
    check_widths(page, "#affinitas .inside")
    assert page.locator("script[id^=affinitas]").count() == 0

    page.goto(f"{site.url}/wp-admin/site-health.php")
    expect(page.locator("#health-check-accordion-block-affinitas")).to_contain_text(
        "Besucher sehen" if locale == "de_DE" else "Visitors see"
    )


def test_the_checklist_leads_from_activation_to_the_first_graph(make_site, new_page):
    site = make_site(activate=False, theme="classic")
    site.php("wp_delete_post( get_page_by_path( 'mss' )->ID, true );")
    page = new_page(site, "administrator", **CALM)
    page.goto(f"{site.url}/wp-admin/plugins.php")
    page.get_by_role("link", name="Activate Affinitas").click()
    page.get_by_role("link", name="Five steps to your first graph").click()
    done = page.locator(".affinitas-checklist .is-done")
    expect(done).to_have_text([re.compile("Connect Redis")])

    page.get_by_role("button", name="Create that page").click()
    page.locator(".affinitas-checklist").get_by_role("link", name="Add a manuscript").click()
    page.get_by_role("combobox", name="Add a text").fill("a, b")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(rows_of(page)).to_have_text(["a", "b"])
    save(page, title="Codex primus", status="publish")

    expect(open_tab(page, site).locator("details[open]")).to_contain_text(
        f"AFFINITAS_UPLOADS={site.uploads}"
    )
    site.worker.start()
    expect(done).to_have_count(4)
    page.get_by_role("button", name="Create a draft").click()
    save(page, status="publish")

    open_tab(page, site).get_by_role("link", name="View the graphs").click()
    expect(page.locator(".affinitas-viewer .panel h2")).to_have_text("1 manuscript")
    open_tab(page, site).get_by_role("button", name="Hide this list").click()
    expect(page.locator(".affinitas-checklist")).to_have_count(0)
    assert site.php_problems() == []
