"""An editor inserts the four blocks, sees their previews and sets them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import accessibility_violations
from tests.support.edition import MEMBER, TEXT, sample_edition


@pytest.fixture(scope="module")
def edition(make_module_site, tmp_path_factory):
    return sample_edition(make_module_site, tmp_path_factory.mktemp("tei"))


def open_editor(page, site, post):
    """Gives the canvas, which newer versions of WordPress keep in a frame."""
    page.goto(f"{site.url}/wp-admin/post.php?post={post}&action=edit")
    page.wait_for_function("window.wp?.data?.select('core/editor')?.getCurrentPostId()")
    page.evaluate("""() => {
      const preferences = wp.data.dispatch("core/preferences");
      preferences.set("core/edit-post", "welcomeGuide", false);
      preferences.set("core", "enableChoosePatternModal", false);
    }""")
    frame = page.locator("iframe[name=editor-canvas]")
    expect(frame.or_(page.locator(".is-root-container"))).to_be_attached()
    return frame.content_frame if frame.count() else page


def insert(page, canvas, view):
    page.evaluate(
        "(name) => wp.data.dispatch('core/block-editor').insertBlock(wp.blocks.createBlock(name))",
        f"affinitas/{view}",
    )
    page.evaluate("wp.data.dispatch('core/edit-post').openGeneralSidebar('edit-post/block')")
    return canvas.locator(f"[data-type='affinitas/{view}']")


@pytest.mark.parametrize("theme", ["classic", "block"])
def test_each_block_has_a_preview_that_follows_its_controls(edition, new_page, theme):
    site = edition.site
    edition.use_theme(theme)
    post = site.add_page(
        f"made-in-{theme}", "<!-- wp:paragraph --><p>Hello</p><!-- /wp:paragraph -->"
    )
    page = new_page(site, "editor")
    new_page.allow("403.*/wp/v2/templates/")  # WordPress 6.1 asks for what editors may not read
    canvas = open_editor(page, site, post)
    controls = page.locator(".block-editor-block-inspector")

    viewer = insert(page, canvas, "viewer")
    expect(viewer.locator("img[src*='manuscripts-csvs.svg']")).to_be_visible()
    controls.get_by_label("Texts by shared witnesses").check()
    expect(viewer.locator("img[src*='texts-tfidf.svg']")).to_be_visible()
    expect(viewer.locator("table")).to_be_hidden()

    relatives = insert(page, canvas, "relatives")
    expect(relatives).to_contain_text("This is not a manuscript’s page")
    controls.get_by_role("combobox", name="Text").fill(TEXT.lower())
    page.get_by_role("option", name=TEXT).first.click()
    expect(relatives).to_contain_text(f"Texts that travel with {TEXT} ")
    controls.get_by_role("combobox", name="Manuscript").fill(f"{MEMBER.shelfmark} {MEMBER.town}")
    page.get_by_role("option", name=MEMBER.label).click()
    expect(relatives).to_contain_text(f"Closest relatives of {MEMBER.label}")
    controls.get_by_role("spinbutton", name="Number of relatives").fill("3")
    expect(relatives.locator("ol > li")).to_have_count(3)
    assert accessibility_violations(page, ".affinitas-site-controls") == []

    collections = insert(page, canvas, "collections")
    expect(collections).to_contain_text("Core texts")
    controls.get_by_label("Families").check()
    controls.get_by_label("Collections", exact=True).uncheck()
    expect(collections).not_to_contain_text("Core texts")
    expect(collections).to_contain_text("Marked by")

    downloads = insert(page, canvas, "downloads")
    controls.get_by_label("Heading").fill("Our data")
    expect(downloads.locator("h2")).to_have_text("Our data")

    page.evaluate("wp.data.dispatch('core/editor').savePost()")
    visitor = new_page(java_script_enabled=False)
    visitor.goto(site.link(post))
    visitor.locator(".affinitas-site-placeholder button").first.click()
    expect(visitor.locator(".affinitas-block h2")).to_contain_text(
        ["Texts by shared witnesses", MEMBER.label, "Families", "Our data"]
    )
    assert site.php_problems() == []


def test_a_german_editor_finds_the_blocks_and_previews_a_manuscript_s_own(edition, new_page):
    site = edition.site
    author = site.user("administrator").id
    site.php("update_user_meta( $author, 'locale', 'de_DE' );", author=author)
    page = new_page(site, "administrator")
    canvas = open_editor(page, site, edition.posts[MEMBER.id])
    page.locator("button[class*='inserter-toggle']").click()
    page.locator(".block-editor-inserter__search input").fill("Affinitas")
    offered = page.locator("[class*='editor-block-list-item-affinitas']")
    expect(offered).to_have_count(4)
    offered.get_by_text("Affinitas-Verwandte").click()
    expect(canvas.locator("[data-type='affinitas/relatives'] ol > li")).to_have_count(5)
    page.evaluate("wp.data.dispatch('core/edit-post').openGeneralSidebar('edit-post/block')")
    expect(page.get_by_role("spinbutton", name="Zahl der Verwandten")).to_have_value("5")
    assert site.php_problems() == []
