"""A manuscript's meta, through REST and through the meta box's form."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.admin import (
    AWKWARD,
    CLASSIC_EDITOR,
    Session,
    meta_rows,
    stored_settings,
    words,
)

TEXTS = "affinitas[msitem-corresp]"
KEYS = {"msitem-corresp", "tei-xml-id", "head-title-main", "origPlace"}
KEYS |= {"origDate-notBefore", "origDate-notAfter"}
TITLED = r'{"author":"Beda","title":"De \"orthographia\""}'
ROWS = st.lists(
    st.sampled_from(["a", "b", "A", "0", "bk 44", "a b", "i:1;", AWKWARD, TITLED]), max_size=7
)


@pytest.fixture(scope="module")
def site(make_module_site):
    site = make_module_site()
    site.add_mu_plugin("classic", CLASSIC_EDITOR)
    yield site
    assert site.php_problems() == []


@pytest.fixture(scope="module")
def editor(site):
    return Session(site)


@pytest.fixture(scope="module")
def kept(site):
    return site.add_manuscript("kept", ["a", "b"])


def write(site, post, meta):
    return site.rest("POST", f"wp/v2/pages/{post}", {"meta": meta}, "editor")


def read(site, post):
    return site.rest("GET", f"wp/v2/pages/{post}").json["meta"]


@settings(max_examples=20)
@given(rows=ROWS)
def test_any_list_written_over_another_through_rest_reads_back(site, kept, rows):
    assert write(site, kept, {"msitem-corresp": rows}).json["meta"]["msitem-corresp"] == rows
    assert read(site, kept)["msitem-corresp"] == rows


@settings(max_examples=10)
@given(rows=ROWS)
def test_any_list_written_through_the_box_reads_back(site, editor, kept, rows):
    typed = {TEXTS: "\r\n".join(rows) + "\r\n \r\n", "affinitas_scripted": "1"}
    page = editor.send(editor.editor(kept), typed)
    assert page.get_element_by_id("affinitas-plain").value.splitlines() == rows
    assert read(site, kept)["msitem-corresp"] == rows


def test_without_scripts_a_new_line_is_one_id_and_an_old_one_keeps_its_meaning(site, editor):
    post = site.add_manuscript("unscripted", ["a b\nc, d"])
    editor.send(editor.editor(post), {TEXTS: 'a b\r\nc, d\r\nBK 44\r\n{"title":"A b"}'})
    assert meta_rows(site, post) == ["a b", "c, d", '{"id":"BK 44"}', '{"title":"A b"}']


def test_a_page_is_created_with_its_meta(site):
    meta = dict.fromkeys(KEYS, AWKWARD) | {"msitem-corresp": ["b", "a", "b"]}
    made = site.rest("POST", "wp/v2/pages", {"status": "publish", "meta": meta}, "editor").json
    assert {key: read(site, made["id"])[key] for key in KEYS} == meta


def test_meta_sent_back_as_it_was_read_loses_nothing(site):
    meta = {"msitem-corresp": [["a", "b"], "c"], "origPlace": ["Tours", "Metz"]}
    post = site.add_manuscript("serialised", meta=meta)
    assert read(site, post)["msitem-corresp"] == ["a", "b", "c"]
    before = {key: meta_rows(site, post, key) for key in KEYS}
    assert write(site, post, read(site, post)).status == 200
    assert {key: meta_rows(site, post, key) for key in KEYS} == before


@pytest.mark.parametrize(
    ("meta", "reason"),
    [
        ({"msitem-corresp": ["t"] * 20_001}, "at most 20,000 texts"),
        ({"msitem-corresp": ["t " * 20_001]}, "at most 20,000 texts"),
        ({"msitem-corresp": [f'{{"title":"{"t " * 501}"}}']}, "at most 1,000 characters"),
        ({"msitem-corresp": ["t" * 201]}, "at most 200 characters"),
        ({"tei-xml-id": "t" * 201}, "at most 200 characters"),
        ({"msitem-corresp": "a"}, "list of strings"),
        ({"msitem-corresp": [["a"]]}, "list of strings"),
    ],
)
def test_rest_refuses_clearly_and_changes_nothing(site, kept, meta, reason):
    before = read(site, kept)
    reply = write(site, kept, meta | {"origPlace": "Nowhere"})
    assert (reply.status, reason in reply.json["message"]) == (400, True)
    assert read(site, kept) == before


def test_the_box_takes_the_longest_list_and_hands_back_a_longer_one(site, editor):
    post, rows = site.add_manuscript("long"), [f"t{n % 77}" for n in range(20_001)]
    editor.send(editor.editor(post), {TEXTS: "\n".join(rows[1:])})
    page = editor.send(editor.editor(post), {TEXTS: "\n".join(rows)})
    assert meta_rows(site, post) == rows[1:]
    assert "not saved. A manuscript can list at most 20,000 texts." in words(page, "affinitas-box")
    assert page.get_element_by_id("affinitas-plain").value.split() == rows
    page = editor.send(page.get_element_by_id("post"), {TEXTS: "\n".join(rows[1:])})
    assert "not saved" not in words(page, "affinitas-box")


def test_visitors_see_no_meta_of_a_page_that_is_not_public(site):
    secret = dict.fromkeys(KEYS, "arcanum")
    posts = [
        site.add_manuscript(f"hidden-{number}", meta=secret, **fields)
        for number, fields in enumerate(
            [{"post_status": status} for status in ("draft", "pending", "private", "trash")]
            + [{"post_date": "2999-01-01 00:00:00"}, {"post_password": "open"}]
        )
    ]
    routes = ["pages?per_page=100", "pages?_fields=meta", "pages?_embed=1", "search?_embed=1"]
    routes += [
        f"pages/{post}{query}" for post in posts for query in ("", "?_fields=meta.origPlace")
    ]
    for role in (None, "subscriber"):
        for route in [*routes, f"pages/{posts[-1]}?password=open"]:
            assert "arcanum" not in site.rest("GET", f"wp/v2/{route}", role=role).text, route
    assert "arcanum" in site.rest("GET", f"wp/v2/pages/{posts[-1]}", role="editor").text


def test_an_open_editor_does_not_undo_what_changed_meanwhile(site, editor):
    post = site.add_manuscript("shared", ["a"], {"origPlace": "Tours"})
    form = editor.editor(post)
    write(site, post, {"msitem-corresp": ["b"], "origPlace": "Metz"})
    editor.send(form, {"affinitas[origDate-notAfter]": " 900 "})
    now = read(site, post)
    assert (now["msitem-corresp"], now["origPlace"]) == (["b"], "Metz")
    assert now["origDate-notAfter"] == "900"


def test_the_box_needs_its_nonce(site, editor):
    post = site.add_manuscript("guarded", ["a"])
    form = editor.editor(post)
    editor.post(form.action, dict(form.form_values()) | {TEXTS: "b", "_wpnonce": "0" * 10})
    assert meta_rows(site, post) == ["a"]


def test_awkward_facts_stay_text(site, editor):
    post = site.add_manuscript("awkward")
    page = editor.send(editor.editor(post), {"affinitas[origPlace]": AWKWARD})
    assert page.get_element_by_id("affinitas-origPlace").value == AWKWARD
    assert meta_rows(site, post, "origPlace") == [AWKWARD]


def test_leaving_out_survives_a_new_slug_and_a_new_id(site, editor):
    post = site.add_page("copy", post_parent="mss")
    for changes, expected in [
        ({"affinitas[leave-out]": "1"}, ["copy"]),
        ({"post_name": "renamed"}, ["copy"]),
        ({"affinitas[tei-xml-id]": "Copy-2"}, ["Copy-2"]),
        ({"affinitas[leave-out]": None}, None),
    ]:
        editor.send(editor.editor(post), changes)
        assert stored_settings(site).get("leave_out_manuscripts") == expected


def test_a_new_manuscript_starts_below_the_parent_with_its_id(site, editor):
    form = editor.open("post-new.php?post_type=page&affinitas_id=Codex-N").get_element_by_id("post")
    editor.send(form, {TEXTS: "a", "publish": "Publish"})
    assert site.get("/mss/codex-n/").status == 200
    assert meta_rows(site, form.fields["post_ID"], "tei-xml-id") == ["Codex-N"]


def test_any_page_but_the_parent_can_become_a_manuscript(site, editor):
    post = site.add_page("stray")
    editor.send(editor.editor(post))
    assert site.get("/stray/").status == 200
    page = editor.send(editor.editor(post), {"affinitas[adopt]": "1", TEXTS: "a"})
    assert (site.link(post), meta_rows(site, post)) == (f"{site.url}/mss/stray/", ["a"])
    assert len(page.xpath("//*[@id='adminmenu']//a[contains(@href, 'affinitas_id')]")) == 2
    parent = site.php("return get_page_by_path( 'mss' )->ID;")
    assert editor.editor(parent).find_class("affinitas-box") == []


def test_warnings_are_for_those_who_may_edit_the_page(site, kept):
    route = f"affinitas/v1/warnings/{site.add_manuscript('second')}?id=kept"
    assert f"post={kept}" in site.rest("GET", route, role="editor").json["html"]
    assert [site.rest("GET", route, role=role).status for role in (None, "author")] == [401, 403]


def test_a_list_that_an_old_table_cannot_hold_is_refused_whole(make_site):
    site = make_site()
    post = site.add_manuscript("old", ["a", "b"])
    site.sql("ALTER TABLE wp_postmeta CONVERT TO CHARACTER SET utf8mb3, ENGINE = MyISAM")
    reply = write(site, post, {"msitem-corresp": ["c", "📜"]})
    assert (reply.status, reply.json["code"]) == (500, "affinitas_not_stored")
    assert meta_rows(site, post) == ["a", "b"]
