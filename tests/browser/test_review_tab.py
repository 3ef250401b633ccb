"""The tab Texts in Chromium: deciding by keyboard, by mouse and in bulk."""

import json
import re

import pytest
from playwright.sync_api import expect

from stack.service import wait_until
from tests.support.admin import AWKWARD
from tests.support.admin_browser import CALM, check_widths, open_tab
from tests.support.loop import NO_SWEEP, contents
from tests.support.review import (
    VERSE,
    add_manuscripts,
    forget_decisions,
    review,
    steps,
    wait_for_texts,
)

CARDS = ".affinitas-cards > li"


@pytest.fixture(scope="module")
def shared(make_module_site):
    site = make_module_site(worker_environment=NO_SWEEP)
    site.posts = add_manuscripts(site)
    site.worker.start()
    yield site
    assert site.php_problems() == []


@pytest.fixture
def site(shared):
    forget_decisions(shared)
    return shared


@pytest.fixture
def open_review(site, new_page):
    def open_review(role="editor"):
        page = open_tab(new_page(site, role, **CALM), site, "texts")
        expect(page.locator(CARDS).first).to_be_focused()
        return page

    return open_review


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def actions(site):
    return [decision["action"] for step in steps(site) for decision in step["decisions"]]


def wait_until_saved(page):
    expect(page.locator(".affinitas-progress")).to_contain_text("All is saved")


def test_an_editor_decides_renames_and_undoes_by_keyboard(site, open_review):
    page = open_review()
    link = page.get_by_role("link", name="corbie").first
    assert link.get_attribute("href") == f"{site.url}/?p={site.posts['corbie']}"
    page.keyboard.type("1r")
    page.keyboard.type(AWKWARD + "\n")
    expect(page.locator(CARDS).nth(1).locator("strong").first).to_have_text(AWKWARD)
    page.keyboard.type("21z2")
    expect(page.locator(".is-settled .affinitas-badge")).to_have_text(["Merged", *["Parted"] * 2])
    wait_until_saved(page)
    assert actions(site) == ["merge", "rename", "split", "split"]
    texts = wait_for_texts(site, 7)
    assert (texts["aachen"], texts["exeter"][0]) == (texts["bern"], "lex-salica")
    titles = {text["id"]: text["title"] for text in review(site)["texts"]}
    assert (titles["w1"], titles["lex-salica"]) == (AWKWARD, "Lex Salica")
    press(page, "Show the new list")
    expect(page.get_by_text("Nothing is in doubt.")).to_be_visible()


def test_cases_are_filtered_searched_and_decided_in_bulk(site, open_review):
    page = open_review()
    page.get_by_role("combobox").select_option("join")
    expect(page.locator(CARDS)).to_contain_text([VERSE])
    page.get_by_role("combobox").select_option("")
    page.get_by_role("searchbox").fill("EXETER salica")
    expect(page.locator(CARDS)).to_have_count(1)
    page.get_by_role("searchbox").fill("")
    page.get_by_label("All shown").check()
    press(page, "Accept or merge")
    wait_for_texts(site, 5)
    assert (actions(site), review(site)["cases"]) == (["merge", "accept", "accept"], [])
    press(page, "Undo my last")
    wait_for_texts(site, 6)


def test_any_text_can_be_split_and_a_witness_moved_to_another(site, open_review):
    page = open_review()
    page.locator("[data-view=texts]").click()
    page.get_by_label(f"Tick Bede: {VERSE}").check()
    press(page, "Split off")
    page.get_by_role("searchbox").fill("salica")
    page.get_by_label("Tick Lex Salica").check()
    page.get_by_role("searchbox").fill("pactus")
    page.get_by_label("Tick Pactus").check()
    press(page, "Merge")
    wait_until(lambda: contents(site)["exeter"][0] == "w2")
    texts = wait_for_texts(site, 7)
    assert (texts["corbie"][0], texts["durham"][0]) == ("bede-vita-cuthberti-metrica", "w1")


@pytest.mark.parametrize("why", ["split off", "doubted"])
def test_a_merge_names_no_wording_that_is_in_doubt_or_just_split_off(site, open_review, why):
    page = open_review()
    join = next(case for case in review(site)["cases"] if case["kind"] == "join")
    rest, part = join["groups"]
    assert part["variants"][0]["doubted"]
    part["variants"][0]["doubted"] = why == "doubted"
    whole = rest | {"variants": rest["variants"] + part["variants"]}
    near = join | {"kind": "near-miss", "groups": [whole, review(site)["cases"][0]["groups"][0]]}
    script = """([near, ...split]) => affinitasChoices.answer(
        near, true, split.map((join) => affinitasChoices.answer(join, false, [])))"""
    (merge,) = page.evaluate(script, [near] if why == "doubted" else [near, join])["decisions"]
    assert len(merge["members"]) == 2
    assert VERSE not in json.dumps(merge)


def test_a_colleague_is_not_overruled_and_a_lost_request_is_sent_again(site, open_review):
    page, colleague = open_review(), open_review("administrator")
    route = re.compile("decisions")
    page.route(route, lambda request: request.fulfill(status=200, body="<p>Maintenance"))
    page.keyboard.type("22")
    expect(page.locator(".affinitas-trouble")).to_contain_text("not saved yet")
    press(colleague, "Merge")
    wait_until(lambda: actions(site) == ["merge"])
    page.unroute(route)
    expect(page.locator(".affinitas-trouble")).to_contain_text("has decided on the same text")
    expect(page.locator(".is-settled .affinitas-badge")).to_have_text(["Merged", "Parted"])
    assert actions(site) == ["merge", "split"]


def test_decisions_are_downloaded_undone_and_uploaded(site, open_review, tmp_path):
    page = open_review()
    page.keyboard.type("12")
    wait_until_saved(page)
    page.locator("[data-view=steps]").click()
    with page.expect_download() as download:
        press(page, "Download the decisions")
    file = tmp_path / download.value.suggested_filename
    file.write_text(download.value.path().read_text(), "utf-16")
    page.get_by_label("All shown").check()
    press(page, "Undo")
    wait_until(lambda: not steps(site))
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator(".affinitas-trouble")).to_contain_text("2 decisions are added")
    expect(page.locator(CARDS)).to_have_count(2)
    assert actions(site) == ["merge", "split"]


@pytest.mark.parametrize(("locale", "merged"), [("en_US", "Merged"), ("de_DE", "Vereint")])
def test_every_view_is_accessible_in_both_languages(make_site, new_page, locale, merged):
    site = make_site(locale=locale, worker_environment=NO_SWEEP)
    add_manuscripts(site)
    page = open_tab(new_page(site, "editor", **CALM), site, "texts")
    site.worker.start()
    page.locator("[data-key] [data-act=one]").first.click()
    expect(page.locator(".is-settled .affinitas-badge")).to_have_text(merged)
    page.keyboard.type("xr")
    check_widths(page)
    for view in "texts", "steps":
        page.locator(f"[data-view={view}]").click()
        expect(page.locator(CARDS).first).to_be_visible()
        check_widths(page)
    assert site.php_problems() == []
