"""An editor keeps a result, and a reader finds it again by its citation."""

import re
import shutil
import zipfile

from playwright.sync_api import expect

from stack import CHECKOUT
from tests.support.admin_browser import CALM, check_widths, open_tab
from tests.support.browser import accessibility_violations
from tests.support.kept import name_of, settle
from tests.support.loop import NO_SWEEP


def test_a_cited_view_opens_after_an_edit_and_an_upgrade(make_site, new_page, tmp_path):
    unneeded = shutil.ignore_patterns("node_modules")
    plugin = shutil.copytree(CHECKOUT / "wp-plugin", tmp_path / "plugin", ignore=unneeded)
    site = make_site(plugin=plugin, worker=True, worker_environment=NO_SWEEP)
    site.add_page("graphs", "[affinitas]")
    typed = {"aachen": "ABC", "bamberg": "ABD", "corbie": "CDE"}
    posts = {id: site.add_manuscript(id, list(texts)) for id, texts in typed.items()}
    name = name_of(settle(site))

    reader = new_page()
    reader.goto(f"{site.url}/graphs/?af-node=bamberg")
    reader.get_by_role("button", name="Cite and download").click()
    cited = reader.locator(".cite textarea").input_value().split()[-1]
    with reader.expect_download() as download:
        reader.get_by_role("link", name="BibTeX").click()
    assert download.value.suggested_filename == f"affinitas-{name}-citation.bib"
    assert download.value.path().read_text() == site.published()["cite"]["en"]["bibtex"]

    editor = open_tab(new_page(site, "editor", **CALM), site, "kept")
    editor.get_by_label("Title").fill("As printed")
    editor.get_by_role("button", name="Keep this result").click()
    expect(editor.get_by_role("heading", name="As printed")).to_be_visible()
    check_widths(editor)
    site.add_manuscript("durham", list("ABD"))
    settle(site)

    reader.goto(f"{site.url}/graphs/?af-node=bamberg&af-result={name}")
    link = reader.get_by_role("link", name="Open the cited result")
    expect(link).to_have_attribute("href", cited)
    (plugin / "dist/viewer.js").write_text("throw new Error('A later release')")
    reader.goto(cited)
    expect(reader.get_by_text("There is a newer result")).to_be_visible()
    expect(reader.locator(".panel")).to_contain_text("aachen")
    expect(reader.locator(".panel")).not_to_contain_text("durham")
    assert accessibility_violations(reader) == []
    reader.get_by_role("button", name="Cite and download").click()
    expect(reader.locator(".cite textarea")).to_have_value(re.compile(re.escape(cited) + "$"))
    with reader.expect_download() as download:
        reader.locator(".cite li a").last.click()
    assert download.value.suggested_filename == f"affinitas-{name}.zip"

    site.sql("UPDATE wp_posts SET post_status = 'draft' WHERE ID = %s", posts["aachen"])
    expect(reader.get_by_text("The map is not available")).to_be_visible()

    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "unpacked")
    reader.goto((tmp_path / "unpacked/index.html").as_uri() + "?af-node=bamberg")
    expect(reader.locator(".panel")).to_contain_text("aachen")
