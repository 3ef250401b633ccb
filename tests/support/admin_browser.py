"""WordPress's admin in Chromium, in the ways that all its supported versions share."""

from playwright.sync_api import expect

from tests.support.browser import accessibility_violations

# WordPress 7 animates the step between admin pages, and throws when a step leaves the admin.
CALM = {"reduced_motion": "reduce"}
EDITOR_IS_READY = """() => window.wp?.data?.select("core/editor")?.getCurrentPostId()
  && wp.data.select("core/edit-post").areMetaBoxesInitialized()"""
EDITOR_HAS_SAVED = """() => !wp.data.select("core/editor").isSavingPost()
  && !wp.data.select("core/edit-post").isSavingMetaBoxes()"""


def open_tab(page, site, name=""):
    page.goto(f"{site.url}/wp-admin/admin.php?page=affinitas{name and '-'}{name}")
    return page


def open_editor(page, site, post):
    page.goto(f"{site.url}/wp-admin/post.php?post={post}&action=edit")
    expect(page.locator(".affinitas-box")).to_be_attached()
    return page


def save(page, **edits):
    """In the block editor."""
    page.wait_for_function(EDITOR_IS_READY)
    with page.expect_response(lambda reply: reply.request.post_data and "/pages/" in reply.url):
        if edits:
            page.evaluate("(edits) => wp.data.dispatch('core/editor').editPost(edits)", edits)
            page.evaluate("void wp.data.dispatch('core/editor').savePost()")
        else:
            page.locator(".editor-post-publish-button").click()
    page.wait_for_function(EDITOR_HAS_SAVED)


def rows_of(page):
    return page.locator(".affinitas-texts code")


def check_widths(page, within=".affinitas-admin"):
    """On a phone and on a desktop nothing sticks out, and axe-core has no complaint."""
    for width in (375, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        assert accessibility_violations(page, within) == []
        assert page.locator(within).evaluate("(each) => each.scrollWidth - each.clientWidth") == 0
