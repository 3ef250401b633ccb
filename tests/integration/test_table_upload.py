"""Tables that editors upload, on the real stack."""

import json

import pytest

from stack.service import wait_until
from tests.support.admin import AWKWARD, Session, form_for, words
from tests.support.loop import (
    NO_SWEEP,
    Gates,
    all_bytes,
    contents,
    nodes,
    stored,
    wait_for_contents,
    wait_for_rest,
)
from tests.support.tables import Uploader

TABLE = """Shelfmark,Work id,Place,Price
Köln 1,A,Fulda,Confidential
,B
Trier 2,A,Tours
,C
Ṣanʿāʾ 3,B
,C
""".encode()
LISTED = {"Köln 1": ["A", "B"], "Trier 2": ["A", "C"], "Ṣanʿāʾ 3": ["B", "C"]}
OTHER = b"Shelfmark,Work id,Place\nMetz 4,A\nMetz 4,D\n"


def options(blog):
    query = f"SELECT option_name, autoload FROM {blog.table_prefix}options"
    return {n: load for n, load in blog.site.sql(query) if n.startswith("affinitas_table_")}


def without(*names):
    return {name: texts for name, texts in LISTED.items() if name not in names}


@pytest.fixture(scope="module")
def shared(make_module_site):
    site = make_module_site(worker_environment=NO_SWEEP)
    gates = Gates(site.worker)
    site.worker.start()
    yield site, Uploader(site), gates
    assert site.php_problems() == []


@pytest.fixture
def published(shared):
    site, editor, gates = shared
    gates.open()
    site.sql("DELETE FROM wp_posts WHERE post_parent > 0")
    site.sql("DELETE FROM wp_options WHERE option_name LIKE %s", "affinitas_table%")
    editor.upload("first.csv", TABLE)
    editor.confirm()
    wait_for_contents(site, LISTED)
    wait_for_rest(site)
    return shared


def test_only_confirmed_columns_of_confirmed_tables_are_published(published):
    site, editor, _ = published
    assert nodes(site)["Köln 1"]["place"] == "Fulda"
    editor.upload("second.csv", OTHER)
    assert "2 items in 1 manuscript" in words(editor.previewed())
    wait_for_rest(site)
    assert not any(word in all_bytes(site.uploads) for word in (b"Confidential", b"Metz"))
    assert set(options(site).values()) == {"no"}
    editor.act("tables", "remove_table")

    editor.act("tables", "revise_table")
    assert "Nothing is published yet" in words(editor.confirm(place=""))
    assert "Never published: Place , Price" in words(editor.previewed())
    editor.confirm()
    wait_until(lambda: site.published() and b"Fulda" not in all_bytes(site.uploads))
    wait_for_contents(site, LISTED)
    assert len(options(site)) == 1


@pytest.mark.parametrize(
    ("broken", "said"),
    [
        (b"PK\x03\x04 cut short", "it is damaged"),
        (b"", "it lists no items"),
        (TABLE.replace(b"Shelfmark", b"Where"), "no column is headed “Shelfmark”"),
    ],
)
def test_a_broken_replacement_leaves_the_good_table(published, broken, said):
    site, editor, _ = published
    before = site.published()
    editor.upload("new.csv", broken)
    page = editor.previewed()
    assert said in words(page)
    assert "--column" not in words(page)
    assert not page.xpath("//button[@name='publish']")
    if page.xpath("//form[@data-action='confirm_table']"):
        editor.confirm()
    wait_for_rest(site)
    assert site.published() == before


def test_removing_a_table_takes_its_rows_offline_at_once_even_during_a_build(published):
    site, editor, gates = published
    gates.close("layout")
    site.add_manuscript("aachen", ["A"])
    gates.wait_at("layout")
    editor.act("tables", "remove_table")
    assert b"Trier" not in all_bytes(site.uploads)
    assert options(site) == {}
    gates.open()
    seen = []
    wait_until(lambda: seen.append(contents(site)) or seen[-1])
    assert seen[-1] == {"aachen": ["A"]}


def test_a_table_that_sql_deleted_goes_offline_before_the_build(published):
    site, _, gates = published
    site.sql("DELETE FROM wp_options WHERE option_name = 'affinitas_tables'")
    gates.close("affinities")
    site.add_manuscript("aachen", ["A"])
    gates.wait_at("affinities")
    assert b"Trier" not in all_bytes(site.uploads)


def test_two_editors_do_not_undo_each_other(published):
    site, editor, _ = published
    colleague = Uploader(site, "administrator")
    removal = form_for(colleague.tab("tables"), "remove_table")
    colleague.upload("theirs.csv", TABLE + b"Ulm 5,A\n")
    theirs = form_for(colleague.previewed(), "confirm_table")
    editor.upload("mine.csv", OTHER, form_for(editor.tab("tables"), "upload_table"))
    editor.confirm()
    for form in (removal, theirs):
        assert "Nothing was changed" in words(colleague.send(form, {"publish": "1"}))
    wait_for_contents(site, {"Metz 4": ["A", "D"]})
    assert "It replaces the published table mine.csv" in words(colleague.previewed())


def test_a_page_that_is_not_public_withholds_its_rows(published):
    site, editor, gates = published
    post = site.add_manuscript("trier-2")
    wait_until(lambda: contents(site) == LISTED and nodes(site)["Trier 2"].get("page") == post)
    wait_for_rest(site)

    gates.close("layout")
    site.php("wp_trash_post( $post );", post=post)
    assert b"Trier" not in all_bytes(site.uploads)
    gates.open()
    wait_for_contents(site, without("Trier 2"))
    wait_for_rest(site)

    gates.close("layout")
    site.add_manuscript("k", post_title="Köln 1", post_status="draft")
    assert "Köln".encode() not in all_bytes(site.uploads)
    site.php("wp_delete_post( $post, true );", post=post)
    gates.open()
    wait_for_contents(site, without("Trier 2", "Köln 1"))
    wait_for_rest(site)
    assert b"Trier" not in all_bytes(site.uploads)
    assert {"deleted-page", "withheld-rows"} <= stored(site, "report")["counts"].keys()

    editor.act("tables", "revise_table")
    editor.confirm()
    wait_for_contents(site, without("Köln 1"))


@pytest.mark.parametrize("name", ["Trier 2", "Metz 4", "Worms 5"])
def test_a_draft_withholds_at_once_however_spelled_and_wherever_named(published, name):
    site, editor, gates = published
    site.configure(leave_out_manuscripts=["Worms 5"])
    editor.upload("first.csv", TABLE + b"Metz 4,,Metz\nWorms 5,A\nBonn 6,A\n")
    editor.confirm()
    wait_for_contents(site, LISTED | {"Bonn 6": ["A"]})
    wait_for_rest(site)
    gates.close("layout")
    site.add_page("plans", post_status="draft")
    assert name.encode() in all_bytes(site.uploads)
    site.add_page("hidden", post_title=name.lower().replace(" ", ", "), post_status="draft")
    assert name.encode() not in all_bytes(site.uploads)
    site.sql("DELETE FROM wp_posts WHERE post_status = 'draft'")
    site.configure(leave_out_manuscripts=[])


def test_a_page_and_the_rows_describe_one_manuscript(published):
    site, _, _ = published
    site.add_manuscript("t2", ["A", "C", "E"], post_title="Trier 2")
    wait_for_contents(site, without("Trier 2") | {"t2": ["A", "C", "E"]})


def test_the_tab_is_for_editors_and_prints_cells_as_text(published):
    site, editor, _ = published
    form = form_for(editor.tab("tables"), "remove_table")
    for role in ("author", None):
        Session(site, role).post(form.action, dict(form.form_values()))
    assert len(options(site)) == 1
    cell = '"' + AWKWARD.replace('"', '""') + '"'
    editor.upload("<b>.csv", f"Shelfmark,Work id,Place,{cell}\n{cell},A,,x\n".encode())
    page = editor.previewed()
    assert words(page).count(AWKWARD) >= 3
    assert not page.xpath("//*[contains(@class, 'affinitas-upload')]//b")
    assert "The file is larger than" in words(editor.upload("big.csv", b"x" * 33 * 2**20))


def test_a_network_with_latin1_tables_and_small_packets(make_site):
    site = make_site(multisite=True, worker_environment=NO_SWEEP)
    blog = site.add_blog("second")
    blog.activate()
    site.sql(f"ALTER TABLE {blog.table_prefix}options CONVERT TO CHARACTER SET latin1")
    ((packet,),) = site.sql("SELECT @@max_allowed_packet")
    site.sql("SET GLOBAL max_allowed_packet = %s", 2**20)
    try:
        site.worker.start()
        editor = Uploader(blog)
        editor.upload("مخطوطات.csv", TABLE + (b",,," + b"x" * 1000 + b"\n") * 1300)
        assert "مخطوطات.csv" in words(editor.confirm())
        wait_for_contents(blog, LISTED)
    finally:
        site.sql("SET GLOBAL max_allowed_packet = %s", packet)
    assert len(options(blog)) == 4
    assert "Trier" not in json.dumps(contents(site))

    blog.deactivate()
    site.php("return uninstall_plugin( 'affinitas/affinitas.php' );")
    query = f"SELECT option_name FROM {blog.table_prefix}options WHERE option_name LIKE %s"
    assert not site.sql(query, "affinitas%")
