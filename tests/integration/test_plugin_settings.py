"""The settings form takes what the worker takes, and says what is wrong with the rest."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from affinitas.errors import AffinitasError
from affinitas.settings import Settings, check_settings
from stack import CHECKOUT
from tests.support.admin import (
    AWKWARD,
    Session,
    form_for,
    put_files_online,
    stored_settings,
    take_nudges,
    words,
)

DEFAULTS = msgspec.structs.asdict(Settings())
ELSEWHERE = {"version", "names", "leave_out_manuscripts", "leave_out_texts"}
ELSEWHERE |= {"address", "date"}  # of the command alone: a site knows its own


@pytest.fixture(scope="module")
def site(make_module_site):
    site = make_module_site()
    site.add_page("λ", post_parent="mss")
    site.add_page("childless")
    site.add_page("codex", post_parent=site.php("return get_page_by_path( 'mss/λ' )->ID;"))
    site.php("wp_insert_post( ['post_title' => 'News', 'post_status' => 'publish'] );")
    site.add_mu_plugin("types", "add_action( 'init', fn() => register_post_type( 'order' ) );")
    yield site
    assert site.php_problems() == []


@pytest.fixture(scope="module")
def editor(site):
    return Session(site)


@pytest.fixture
def form(site, editor):
    query = "UPDATE wp_options SET option_value = %s WHERE option_name = 'affinitas_settings'"
    site.sql(query, '{"version":2}')
    take_nudges(site)
    return form_for(editor.tab("settings"), "save_settings")


def test_every_setting_has_a_field_with_help_and_the_workers_default(form):
    for key in DEFAULTS.keys() - ELSEWHERE:
        field = form.inputs[key]
        assert form.get_element_by_id(field.get("aria-describedby")).text_content().endswith(".")
        assert field.label is not None
        if key != "language":
            assert type(DEFAULTS[key])(field.value or "") == DEFAULTS[key], key


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ({}, {}),
        ({"weight_terms": " 0,123 ", "groups": "050"}, {"weight_terms": 0.123, "groups": 50}),
        ({"weight_titles": "100", "weight_terms": "", "groups": ""}, {"weight_titles": 100}),
        ({"term_selection": "fixed", "term_selection_number": "10.000"}, {"term_selection": 10000}),
        (
            {"language": "de", "append_relatives": "on"},
            {"language": "de", "append_relatives": True},
        ),
        ({"profile": "capitularia"}, {"profile": "capitularia"}),
        ({"parent": "/MSS/λ/"}, {"parent": "mss/%ce%bb"}),
        ({"parent": "URL/mss/%CE%BB/"}, {"parent": "mss/%ce%bb"}),
        (
            {"post_type": "post"},
            {"post_type": "post", "parent": "", "former_parents": {"page": "mss"}},
        ),
        ({"weight_terms": "77", "groups": "4", "reset": "1"}, {"groups": 4}),
    ],
)
def test_what_differs_from_the_default_is_stored_and_recomputed(site, editor, form, typed, stored):
    page = editor.send(form, {key: value.replace("URL", site.url) for key, value in typed.items()})
    assert stored_settings(site) == {"version": 2} | stored
    check_settings(stored_settings(site))
    assert take_nudges(site) == [1] * bool(stored)
    editor.send(form_for(page, "save_settings"))
    assert stored_settings(site) == {"version": 2} | stored


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("weight_terms", value) for value in ("-1", "100.5", "1e999", AWKWARD)],
        *[
            ("groups", value)
            for value in ("51", "2.5", "0.005", "0,005", "00.005", "1.000", "1e1", "-0")
        ],
        ("term_selection", "fixed"),
        ("profile", "../../etc/passwd"),
        ("post_type", "order"),
        ("parent", "nowhere"),
    ],
)
def test_a_wrong_value_is_named_and_nothing_is_saved(site, editor, form, key, value):
    page = editor.send(form, {key: value, "language": "de"})
    again = form_for(page, "save_settings")
    assert [field.name for field in again.xpath(".//*[@aria-invalid]")] == [key]
    assert f"Please correct: {again.inputs[key].label.text}." in words(page, "notice")
    assert again.fields["language"] == "de"
    assert again.inputs[key].tag == "select" or again.fields[key] == value
    assert (stored_settings(site), take_nudges(site)) == ({"version": 2}, [])


def fresh(editor):
    return form_for(editor.tab("settings"), "save_settings")


def test_a_form_that_was_left_open_keeps_what_a_colleague_changed(site, editor, form):
    theirs = {"groups": 4, "weight_titles": 0.5, "append_relatives": True, "parent": ""}
    site.configure(**theirs, leave_out_texts=["a"])
    before = stored_settings(site)
    editor.send(form, {"language": "de", "groups": "4"})
    assert stored_settings(site) == before | {"language": "de"}


@pytest.mark.parametrize(
    ("theirs", "mine", "key"),
    [
        ({"groups": 4}, {"groups": "5"}, "groups"),
        ({"weight_titles": 0.5}, {"reset": "1"}, "weight_titles"),
        ({"parent": ""}, {"post_type": "post"}, "parent"),
    ],
)
def test_a_change_of_the_same_setting_is_shown_before_it_is_replaced(
    site, editor, form, theirs, mine, key
):
    site.configure(**theirs)
    before = stored_settings(site)
    again = form_for(editor.send(form, mine | {"language": "de"}), "save_settings")
    assert [field.name for field in again.xpath(".//*[@aria-invalid]")] == [key]
    assert f"changed this to “{theirs[key]}”" in words(again, "affinitas-error")
    assert stored_settings(site) == before
    assert "Saved." in words(editor.send(again))
    assert stored_settings(site)["language"] == "de"
    assert stored_settings(site).get(key) == {"groups": 5, "parent": ""}.get(key)


def test_a_mistyped_field_does_not_hide_a_colleagues_change(site, editor, form):
    site.configure(groups=4)
    page = editor.send(form, {"groups": "5", "weight_terms": "x"})
    assert "changed this to “4”" in words(page)


@pytest.mark.parametrize("parent", ["mss", "mss/%ce%bb", ""])
def test_changing_the_post_type_and_back_keeps_the_parent(site, editor, form, parent):
    site.configure(parent=parent)
    for post_type in ("post", "page"):
        editor.send(fresh(editor), {"post_type": post_type})
        assert check_settings(stored_settings(site)).post_type == post_type
    assert check_settings(stored_settings(site)).parent == parent


def test_a_post_type_whose_plugin_is_switched_off_outlasts_a_save(site, editor, form):
    site.configure(post_type="codex", parent="")
    editor.send(fresh(editor), {"groups": "3"})
    assert stored_settings(site).items() >= {"post_type": "codex", "groups": 3}.items()


@pytest.mark.parametrize(
    ("key", "value", "published"),
    [
        ("parent", "childless", 0),
        ("post_type", "post", 5),
        ("profile", "capitularia", 5),
        ("identify", "ids", 5),
    ],
)
def test_what_could_empty_the_graphs_is_asked_first(site, editor, form, key, value, published):
    put_files_online(site)
    manifest = site.output / "manifest.json"
    counts = {"counts": {"manuscripts": published}}
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | counts))
    before = stored_settings(site)
    page = editor.send(form, {key: value, "groups": "3"})
    assert "will be empty" in words(page, "notice")
    assert form_for(page, "save_settings").fields[key] == value
    assert (stored_settings(site), take_nudges(site)) == (before, [])
    editor.send(form_for(page, "confirm"))
    assert stored_settings(site).items() >= {key: value, "groups": 3}.items()
    manifest.unlink()


def test_without_a_worker_nothing_says_that_the_graphs_follow(editor, form):
    said = words(editor.send(form, {"groups": "3"}), "notice")
    assert "Saved. No worker is running" in said
    assert "follow" not in said


def test_form_and_worker_agree_on_which_weights_are_useless(editor, form):
    rest = {"weight_titles": 0, "weight_clusters": 0, "weight_cocitation": 0}
    keys = ("combination", "weight_terms", "weight_semantics", "weight_keywords")
    for values in itertools.product(["additive", "harmonic"], [0, 1], [0, 1], [0, 1]):
        chosen = rest | dict(zip(keys, values, strict=True))
        said = words(editor.send(fresh(editor), chosen))
        try:
            check_settings(chosen)
        except AffinitasError:
            assert "every affinity 0" in said, chosen
        else:
            assert "Saved." in said, chosen


@pytest.mark.parametrize(
    ("kind", "typed", "stored"),
    [
        ("manuscripts", "101 102;a b", ["101", "102", "a", "b"]),
        ("texts", "BK  44 BK.1\N{NO-BREAK SPACE}bk 2", ["BK.1", "bk 2", "BK 44"]),
    ],
)
def test_spaces_part_the_ids_to_leave_out_except_a_name_from_its_number(
    site, editor, form, kind, typed, stored
):
    leaving = editor.tab("left-out").xpath("//form[input/@value=$kind]", kind=kind)[0]
    editor.send(leaving, {"ids": typed})
    assert set(stored_settings(site)[f"leave_out_{kind}"]) == set(stored)


def test_changes_made_at_the_same_moment_are_all_kept(site, editor, form):
    leaving = editor.tab("left-out").xpath("//form[@data-action='leave_out']")[1]
    ids = [f"text-{number}" for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda each: editor.send(leaving, {"ids": each}, follow=False), ids))
    editor.send(form, {"groups": "3"})
    assert stored_settings(site) == {"version": 2, "groups": 3, "leave_out_texts": ids}


@pytest.mark.parametrize("spoilt", ["{", '{"parent": 5, "groups": [], "names": "x"}'])
def test_an_option_spoilt_by_hand_stops_no_save_and_the_form_mends_it(site, editor, form, spoilt):
    site.php("update_option( 'affinitas_settings', $spoilt );", spoilt=spoilt)
    site.add_manuscript("codex", ["a"])
    editor.tab("names")
    editor.act("settings", "save_settings")
    # Where the format is lost with the rest, the site may be one of 0.1.0.
    assert check_settings(stored_settings(site)) == Settings(identify="ids")


def test_a_new_site_identifies_by_titles_and_is_offered_nothing(make_site):
    site = make_site()
    assert check_settings(stored_settings(site)).identify == "titles"
    assert "keeps to its ids" not in words(Session(site).tab())


@pytest.mark.parametrize("file", ["option.json", "option-never-saved.json"])
@pytest.mark.parametrize("answer", ["titles", "ids"])
def test_a_site_of_0_1_0_keeps_to_its_ids_until_an_editor_chooses(site, editor, file, answer):
    option = (CHECKOUT / "tests/stored/0.1.0" / file).read_text()
    site.php("update_option( 'affinitas_settings', $option );", option=option)
    site.deactivate()
    site.activate()
    editor.act("left-out", "leave_out", {"ids": "other"})
    before = stored_settings(site)
    assert check_settings(before).identify == fresh(editor).fields["identify"] == "ids"
    (offer,) = editor.tab().xpath("//form[input[@name='identify']/@value=$answer]", answer=answer)
    assert "keeps to its ids" not in words(editor.send(offer))
    assert check_settings(stored_settings(site)).identify == answer
    assert stored_settings(site) == before | {"version": 2} | (
        {"identify": "ids"} if answer == "ids" else {}
    )
