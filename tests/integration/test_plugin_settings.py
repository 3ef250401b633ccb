"""The settings form takes what the worker takes, and says what is wrong with the rest."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from affinitas.errors import AffinitasError
from affinitas.settings import Settings, check_settings
from tests.support.admin import AWKWARD, Session, form_for, stored_settings, take_nudges, words

DEFAULTS = msgspec.structs.asdict(Settings())
ELSEWHERE = {"version", "names", "leave_out_manuscripts", "leave_out_texts"}


@pytest.fixture(scope="module")
def site(make_module_site):
    site = make_module_site()
    site.add_page("λ", post_parent="mss")
    site.add_mu_plugin("types", "add_action( 'init', fn() => register_post_type( 'order' ) );")
    yield site
    assert site.php_problems() == []


@pytest.fixture(scope="module")
def editor(site):
    return Session(site)


@pytest.fixture
def form(site, editor):
    query = "UPDATE wp_options SET option_value = %s WHERE option_name = 'affinitas_settings'"
    site.sql(query, '{"version":1}')
    take_nudges(site)
    return form_for(editor.tab("settings"), "save_settings")


def test_every_setting_has_a_field_with_help_and_the_workers_default(form):
    for key in DEFAULTS.keys() - ELSEWHERE:
        field = form.inputs[key]
        assert form.get_element_by_id(field.get("aria-describedby")).text_content().endswith(".")
        assert field.label is not None
        if key != "language":
            assert type(DEFAULTS[key])(field.value) == DEFAULTS[key], key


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
        ({"post_type": "post"}, {"post_type": "post", "parent": ""}),
        ({"weight_terms": "77", "groups": "4", "reset": "1"}, {"groups": 4}),
    ],
)
def test_what_differs_from_the_default_is_stored_and_recomputed(site, editor, form, typed, stored):
    page = editor.send(form, {key: value.replace("URL", site.url) for key, value in typed.items()})
    assert stored_settings(site) == {"version": 1} | stored
    check_settings(stored_settings(site))
    assert take_nudges(site) == [1] * bool(stored)
    editor.send(form_for(page, "save_settings"))
    assert stored_settings(site) == {"version": 1} | stored


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("weight_terms", value) for value in ("-1", "100.5", "1e999", AWKWARD)],
        *[("groups", value) for value in ("51", "2.5")],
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
    assert (stored_settings(site), take_nudges(site)) == ({"version": 1}, [])


def test_form_and_worker_agree_on_which_weights_are_useless(editor, form):
    rest = {"weight_titles": 0, "weight_clusters": 0, "weight_cocitation": 0}
    keys = ("combination", "weight_terms", "weight_semantics", "weight_keywords")
    for values in itertools.product(["additive", "harmonic"], [0, 1], [0, 1], [0, 1]):
        chosen = rest | dict(zip(keys, values, strict=True))
        said = words(editor.send(form, chosen))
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
    assert stored_settings(site) == {"version": 1, "groups": 3, "leave_out_texts": ids}


@pytest.mark.parametrize("spoilt", ["{", '{"parent": 5, "groups": [], "names": "x"}'])
def test_an_option_spoilt_by_hand_stops_no_save_and_the_form_mends_it(site, editor, form, spoilt):
    site.php("update_option( 'affinitas_settings', $spoilt );", spoilt=spoilt)
    site.add_manuscript("codex", ["a"])
    editor.tab("names")
    editor.act("settings", "save_settings")
    assert check_settings(stored_settings(site)) == Settings()
