"""From an editor's spreadsheet to a visitor's graphs, in Chromium, on a site without any page."""

import pytest
from playwright.sync_api import expect

from tests.support.admin import wait_for_state
from tests.support.admin_browser import CALM, check_widths, open_tab
from tests.support.loop import NO_SWEEP, all_bytes
from tests.support.tables import EXAMPLE, rows_of, write_table
from tests.support.viewer import Viewer

WORDS = {
    "en_US": ("Upload a table", "Upload and preview", "Confirm and publish", "26 manuscripts"),
    "de_DE": ("Tabelle hochladen", "Hochladen und", "Bestätigen und", "26 Handschriften"),
}


@pytest.mark.parametrize("locale", WORDS)
def test_an_editor_uploads_a_table_and_a_visitor_sees_its_graphs(
    make_site, new_page, tmp_path, locale
):
    invitation, upload, confirm, count = WORDS[locale]
    site = make_site(locale=locale, theme="classic", worker_environment=NO_SWEEP)
    site.php("wp_delete_post( get_page_by_path( 'mss' )->ID, true );")
    site.worker.start()
    header, *rows = rows_of(EXAMPLE)
    rows = [["Our survey"], [], [*header, "Price"], *([*row, "Confidential"] for row in rows)]
    table = write_table(tmp_path / "survey.xlsx", rows)

    page = open_tab(new_page(site, "editor", **CALM), site)
    page.get_by_role("link", name=invitation).click()
    page.locator("[type=file]").set_input_files(table)
    page.get_by_role("button", name=upload).click()
    expect(page.locator(".is-waiting h3").last).to_contain_text(count)
    expect(page.locator("[name='columns[manuscript]']")).to_have_value("Shelfmark")
    check_widths(page)
    page.get_by_role("button", name=confirm).click()
    expect(page.locator(".is-published")).to_contain_text(count)
    check_widths(page)

    site.wait_for_publication(where=lambda manifest: manifest["counts"]["manuscripts"] == 26)
    wait_for_state(site, "current")
    address = site.link(site.add_page("graphs", '[affinitas graph="manuscripts-csvs"]'))
    expect(Viewer(new_page(), address).open().title).to_contain_text(count)
    assert b"Confidential" not in all_bytes(site.uploads)
    assert site.php_problems() == []
