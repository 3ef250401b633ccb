"""Nothing that is typed into the meta box gets lost, and nothing that is not undoes a colleague."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.admin import meta_rows
from tests.support.admin_browser import CALM, EDITOR_IS_READY, open_editor, rows_of, save

SETUP = """add_filter( 'use_block_editor_for_post',
    fn( $use, $post ) => ! str_starts_with( $post->post_name, 'classic' ), 10, 2 );
register_post_meta( 'page', 'note', [ 'single' => true, 'show_in_rest' => true ] );"""
IS_DIRTY = "wp.data.select('core/editor').isEditedPostDirty()"
WOULD_WARN = """() => {
  const event = new Event("beforeunload", {cancelable: true});
  dispatchEvent(Object.defineProperty(event, "returnValue", {value: "", writable: true}));
  return event.defaultPrevented || Boolean(event.returnValue);
}"""


@pytest.fixture(scope="module")
def site(make_module_site):
    # In a block theme, WordPress 6.1 refuses editors its own template.
    site = make_module_site(theme="classic")
    site.add_mu_plugin("setup", SETUP)
    yield site
    assert site.php_problems() == []


@pytest.fixture
def page(site, new_page):
    return new_page(site, "editor", **CALM)


def adder(page):
    return page.get_by_role("combobox", name="Add a text")


def fail_to_save(page):
    page.evaluate("wp.data.dispatch('core/editor').savePost()")
    assert page.evaluate("wp.data.select('core/editor').didPostSaveRequestFail()")
    assert (page.evaluate(IS_DIRTY), page.evaluate(WOULD_WARN)) == (True, True)


def log_in_again(page, site):
    user = site.user("editor")
    form = {"log": user.login, "pwd": user.password}
    page.request.post(f"{site.url}/wp-login.php", form=form, max_redirects=0)


def update(page):
    with page.expect_navigation():
        page.locator("#publish").click()


def test_the_block_editor_keeps_the_box_unsaved_until_its_own_request_succeeds(
    site, page, new_page
):
    new_page.allow("ERR_FAILED|status of 40[013]")
    post = site.add_manuscript("block", ["a"])
    open_editor(page, site, post).wait_for_function(EDITOR_IS_READY)
    assert not page.evaluate(IS_DIRTY)
    adder(page).fill("typed-1")

    page.route(f"**/pages/{post}?*", lambda route: route.abort(), times=1)
    fail_to_save(page)
    page.context.clear_cookies()
    fail_to_save(page)
    log_in_again(page, site)
    adder(page).fill("t" * 201)
    fail_to_save(page)
    expect(page.locator(".components-notice")).to_contain_text("at most 200 characters")
    assert meta_rows(site, post) == ["a"]

    page.get_by_role("button", name="Remove ttt").click()
    page.get_by_label("Title", exact=True).and_(page.locator(".affinitas-box *")).fill("De anima")
    page.route("**/post.php?*meta-box-loader*", lambda route: route.abort())
    save(page)
    assert meta_rows(site, post) == ["a", "typed-1", '{"title":"De anima"}']
    page.wait_for_function(f"!{IS_DIRTY}")
    expect(page.locator(".affinitas-texts li")).to_have_count(3)


def test_a_stale_tab_undoes_nothing_before_or_after_a_save_of_its_own(site, page):
    post = site.add_manuscript("stale", ["a"], {"origPlace": "Tours"})
    open_editor(page, site, post)

    def colleague(*texts):
        meta = {"msitem-corresp": texts, "origPlace": texts[0]}
        site.rest("POST", f"wp/v2/pages/{post}", {"meta": meta}, "administrator")

    colleague("b")
    adder(page).fill("looked for")
    adder(page).clear()
    page.get_by_label("Not after").fill("900")
    save(page, meta={"note": "a footnote, say"})
    stored = [meta_rows(site, post, key) for key in ("origPlace", "origDate-notAfter", "note")]
    assert [meta_rows(site, post), *stored] == [["b"], ["b"], ["900"], ["a footnote, say"]]

    adder(page).fill("c")
    save(page)
    colleague("d")
    save(page, title="Later", meta={"msitem-corresp": ["a"], "note": "as an undo sends it"})
    assert meta_rows(site, post) == ["d"]


def test_a_page_becomes_a_manuscript_and_is_told_of_a_twin_and_of_redis(site, page):
    site.add_manuscript("taken", post_title="The older one")
    post = site.add_page("loose")
    open_editor(page, site, post).wait_for_function(EDITOR_IS_READY)
    page.evaluate(
        "wp.data.dispatch('core/preferences').set('core/edit-post', 'metaBoxesMainIsOpen', true)"
    )
    page.get_by_text("Describe this page as a manuscript").click()
    page.get_by_label("Make this page a manuscript").check()
    warnings = page.locator(".affinitas-warnings")
    page.get_by_label("Id", exact=True).fill("taken")
    expect(warnings).to_contain_text("The id taken is also that of “The older one”")
    page.get_by_label("Id", exact=True).fill("free")
    expect(warnings).to_be_empty()
    site.servers.redis.stop()
    try:
        save(page)
        expect(warnings).to_contain_text("Your changes are saved with the page all the same")
    finally:
        site.servers.redis.start()
    assert site.link(post).endswith("/mss/loose/")
    assert meta_rows(site, post, "tei-xml-id") == ["free"]
    expect(page.get_by_label("Make this page a manuscript")).to_have_count(0)


def test_the_classic_editor_warns_and_offers_what_an_expired_login_swallowed(site, page):
    post = site.add_manuscript("classic", ["a"])
    open_editor(page, site, post)
    assert not page.evaluate(WOULD_WARN)
    adder(page).fill("b")
    page.get_by_label("Place of origin").fill("Metz")
    assert page.evaluate(WOULD_WARN)
    page.context.clear_cookies()
    update(page)
    assert "wp-login.php" in page.url

    log_in_again(page, site)
    open_editor(page, site, post).get_by_role("button", name="Restore them").click()
    expect(rows_of(page)).to_have_text(["a", "b"])
    adder(page).fill("c")
    update(page)
    assert (meta_rows(site, post), meta_rows(site, post, "origPlace")) == (list("abc"), ["Metz"])
    expect(page.locator(".affinitas-unsaved")).to_be_hidden()


def test_the_classic_editor_saves_after_a_new_login_in_the_same_screen(site, page):
    post = site.add_manuscript("classic-login", ["a"])
    open_editor(page, site, post)
    adder(page).fill("b")
    nonce = page.locator("#_wpnonce").input_value()
    page.context.clear_cookies()
    page.evaluate("wp.heartbeat.connectNow()")
    dialog = page.frame_locator("#wp-auth-check-frame")
    expect(dialog.locator("#user_login")).to_be_focused()
    dialog.locator("#user_login").fill(site.user("editor").login)
    dialog.locator("#user_pass").fill(site.user("editor").password)
    dialog.locator("#wp-submit").click()
    expect(page.locator("#_wpnonce")).not_to_have_value(nonce)
    update(page)
    assert meta_rows(site, post) == ["a", "b"]


def test_what_is_shown_as_one_is_stored_as_one_and_old_rows_stay_as_they_are(site, page):
    old = ["one two", "BK 44"]
    post = site.add_manuscript("classic-rows", old)
    open_editor(page, site, post)
    expect(rows_of(page)).to_have_text(["one", "two", "BK", "44"])
    typed = {
        "BK 44": [{"id": "BK 44"}],
        "De civitate Dei": [{"title": "De civitate Dei"}],
        "Beda, Historia": [{"title": "Beda, Historia"}],
        "كتاب الشفاء": [{"title": "كتاب الشفاء"}],
        "Sermo 1 in Psalmum 23": [{"title": "Sermo 1 in Psalmum 23"}],
        "BK.1 BK.2;W_x": ["BK.1", "BK.2", "W_x"],
        "https://example.org/a,b": [{"id": "https://example.org/a,b"}],
        '"Liber X"': [{"id": "Liber X"}],
        "Beda | De temporibus": [{"author": "Beda", "title": "De temporibus"}],
    }
    for line in typed:
        adder(page).fill(line)
        adder(page).press("Enter")
    page.get_by_role("textbox", name="Author").fill("Isidor")
    page.keyboard.press("Enter")
    page.keyboard.type("Etymologiae | I\n")
    page.get_by_role("button", name="Move Isidor: Etymologiae | I", exact=True).press("Home")
    page.get_by_role("button", name="Edit as plain text").click()
    plain = page.get_by_label("One text a line")
    plain.fill(plain.input_value() + "\nAlcuin\tDe virtutibus")
    update(page)
    assert [json.loads(row) if row[0] == "{" else row for row in meta_rows(site, post)] == [
        {"author": "Isidor", "title": "Etymologiae | I"},
        *old,
        *(item for items in typed.values() for item in items),
        {"author": "Alcuin", "title": "De virtutibus"},
    ]
