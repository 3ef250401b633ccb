"""The meta box in Chromium: completion, pasting, dragging and keys."""

import json

import pytest
from playwright.sync_api import expect

from stack.service import wait_until
from tests.support.admin import AWKWARD, meta_rows, stored_settings
from tests.support.admin_browser import CALM, check_widths, open_editor, rows_of, save
from tests.support.browser import accessibility_violations
from tests.support.edition import SAMPLE, TEXT, sample_edition
from tests.support.folding import FOLDED
from tests.support.loop import contents, nodes

CLASSIC_ON_REQUEST = """add_filter( 'use_block_editor_for_post',
    fn( $use, $post ) => ! str_starts_with( $post->post_name, 'classic' ), 10, 2 );"""


@pytest.fixture(scope="module")
def edition(make_module_site, tmp_path_factory):
    # In a block theme, WordPress 6.1 refuses editors its own template.
    edition = sample_edition(make_module_site, tmp_path_factory.mktemp("tei"), "classic")
    edition.site.add_mu_plugin("classic", CLASSIC_ON_REQUEST)
    edition.site.worker.start()
    wait_until(lambda: edition.site.redis.exists("affinitas:site:1:contents"))
    edition.site.worker.stop()
    yield edition
    assert edition.site.php_problems() == []


@pytest.fixture
def classic(edition, new_page):
    """Opens a new manuscript in the classic editor, which loads faster."""

    def open_new(texts, **context):
        post = edition.site.add_manuscript("classic", texts)
        return open_editor(
            new_page(edition.site, "editor", **CALM, **context), edition.site, post
        ), post

    return open_new


def update(page):
    with page.expect_navigation():
        page.locator("#publish").click()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_block_editor_saves_each_order_including_the_one_it_started_from(edition, new_page):
    site = edition.site
    post = site.add_manuscript("block", ["a", "b", "a", "c"])
    page = open_editor(new_page(site, "editor", **CALM), site, post)
    page.get_by_role("button", name="Move c", exact=True).press("Home")
    page.get_by_label("Leave out of the analysis").check()
    page.get_by_label("Place of origin").fill("Tours")
    save(page)
    assert meta_rows(site, post) == ["c", "a", "b", "a"]
    assert stored_settings(site)["leave_out_manuscripts"] == ["block"]
    check_widths(page, ".affinitas-box")

    page.get_by_role("button", name="Move c", exact=True).press("End")
    page.get_by_label("Leave out of the analysis").uncheck()
    page.get_by_label("Place of origin").clear()
    save(page)
    assert (meta_rows(site, post), meta_rows(site, post, "origPlace")) == (list("abac"), [])
    assert "leave_out_manuscripts" not in stored_settings(site)


def test_completion_by_id_and_by_title(edition, classic):
    page, post = classic([AWKWARD])
    title = edition.site.published("contents.json")["texts"][TEXT]
    adder, options = page.get_by_role("combobox", name="Add a text"), page.get_by_role("listbox")
    adder.fill(TEXT.lower().replace(".", " 0"))
    expect(options.get_by_role("option").first).to_have_text(f"{TEXT} {title}")
    assert accessibility_violations(page, ".affinitas-box") == []
    adder.press("Enter")
    adder.fill(title.upper().replace("A", "Á"))
    options.get_by_role("option", name=f"{TEXT} {title}").click()
    adder.fill("T.")
    expect(options.get_by_role("option")).to_have_count(8)
    adder.press("Escape")
    expect(options).to_be_hidden()
    adder.clear()

    expect(rows_of(page)).to_have_text([*AWKWARD.split(";"), TEXT, TEXT])
    expect(page.locator(".affinitas-title")).to_have_text(["Not in the graphs", title, title])
    update(page)
    assert meta_rows(edition.site, post) == [AWKWARD, TEXT, TEXT]


def test_typing_is_folded_as_the_worker_folds_it(classic):
    page, _ = classic([])
    folded = page.evaluate("(typed) => typed.map(affinitasCompletion.fold)", list(FOLDED))
    assert folded == list(FOLDED.values())


def test_a_pasted_list_and_plain_text(edition, classic):
    page, post = classic(["first"], permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", "a, b;c\r\nbk 44\ta\n\nd e\n")
    page.get_by_role("combobox", name="Add a text").press("Control+V")
    pasted = ["first", "a", "b", "c", "bk 44", "a", "d", "e"]
    expect(rows_of(page)).to_have_text(pasted)

    page.get_by_role("button", name="Edit as plain text").click()
    plain = page.get_by_label("One text a line")
    expect(plain).to_have_value("\n".join(pasted).replace("bk 44", '"bk 44"'))
    plain.evaluate("(field, text) => field.value = text", "t\n" * 20_001)
    page.get_by_role("button", name="Edit as a list").click()
    expect(page.locator(".affinitas-error")).to_contain_text("at most 20000 texts")
    plain.fill("z\n\n y \nz")
    page.get_by_role("button", name="Edit as a list").click()
    expect(rows_of(page)).to_have_text(["z", "y", "z"])
    update(page)
    assert meta_rows(edition.site, post) == ["z", "y", "z"]


def test_keys_and_mouse_reorder_a_long_list(edition, classic):
    texts = [f"t{number}" for number in range(30)]
    page, post = classic(texts)
    handle = page.get_by_role("button", name="Move t0", exact=True)
    for key in ("ArrowUp", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"):
        handle.press(key)
    expect(page.locator("#a11y-speak-polite")).to_contain_text("t0 is now number 3 of 30")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Remove t3", exact=True)).to_be_focused()

    handle = page.get_by_role("button", name="Move t1", exact=True)
    page.locator(".affinitas-texts").evaluate("(list) => list.scrollIntoView({block: 'center'})")
    # A frame after a scroll, WordPress pins the editor's toolbar, which shifts the page.
    page.evaluate(
        "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))"
    )
    handle.hover()
    x, y = centre(handle)
    page.mouse.down()
    page.mouse.move(*centre(page.get_by_role("button", name="Move t4", exact=True)), steps=4)
    expect(rows_of(page).nth(3)).to_have_text("t1")
    page.mouse.move(x, y + 480)  # below the list, which scrolls on by itself
    expect(rows_of(page).last).to_have_text("t1")
    page.mouse.up()
    update(page)
    assert meta_rows(edition.site, post) == [*texts[2:], "t1"]


def test_a_finger_reorders_on_a_phone(classic):
    phone = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
    page, _ = classic(["a", "b", "c"], **phone)
    page.locator(".affinitas-texts").scroll_into_view_if_needed()
    points = [centre(page.get_by_role("button", name=f"Move {text}", exact=True)) for text in "abc"]
    screen = page.context.new_cdp_session(page)
    for kind, (x, y) in zip(["touchStart", "touchMove", "touchMove"], points, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("[name='affinitas[msitem-corresp]']")).to_have_value("b\nc\na")


def test_texts_from_a_tei_file_are_read_only_and_the_box_speaks_german(edition, new_page):
    site, codex = edition.site, next(codex for codex in SAMPLE.manuscripts if codex.in_tei)
    user = site.user("administrator").id
    site.php("update_user_meta( $user, 'locale', 'de_DE' );", user=user)
    site.sql("UPDATE wp_posts SET post_name = 'classic-tei' WHERE ID = %s", edition.posts[codex.id])
    page = open_editor(new_page(site, "administrator", **CALM), site, edition.posts[codex.id])
    expect(rows_of(page)).to_have_text(list(codex.texts))
    expect(page.locator(".affinitas-box")).to_contain_text(f"TEI-Datei {codex.id}.xml")
    expect(page.locator(".affinitas-box").get_by_role("button")).to_have_count(0)
    check_widths(page, ".affinitas-box")

    open_editor(page, site, site.add_manuscript("classic", ["a"]))
    expect(page.get_by_role("button", name="a verschieben")).to_be_visible()


def test_titles_and_centuries_typed_in_the_box_reach_the_graphs(edition, classic):
    site = edition.site
    site.configure(version=2, identify="titles")
    city = {"author": "Augustinus", "title": "De civitate Dei"}
    site.add_manuscript("by-title", ["first-1", json.dumps(city)])
    site.worker.start()
    site.wait_for_publication(
        where=lambda _: "by-title" in (site.published("contents.json") or {}).get("manuscripts", ())
    )
    page, post = classic(["first-1"])
    adder = page.get_by_role("combobox", name="Add a text")
    adder.fill("august civit")
    page.get_by_role("option", name="Augustinus: De civitate Dei").click()
    adder.fill("Psalm 23")
    page.get_by_label("Id", exact=True).fill("typed-in")
    page.get_by_label("Not before").fill("9. Jh.")
    update(page)
    assert json.loads(meta_rows(site, post)[1]) == city
    node = wait_until(lambda: site.published() and nodes(site).get("typed-in"))
    site.worker.stop()
    assert contents(site)["typed-in"] == [*contents(site)["by-title"], "Psalm 23"]
    assert (node["not_before"], node["not_after"]) == (801, 900)
