"""Kept results and downloads, on the real stack."""

import io
import json
import shutil
import zipfile

import lxml.html
import pytest

from stack.service import wait_until
from tests.support.admin import AWKWARD, form_for, words
from tests.support.command import build, manifest_in
from tests.support.corpora import contents_of, tei_around
from tests.support.kept import fetch, keep, name_of, settle, status_of
from tests.support.loop import NO_SWEEP, all_bytes, contents
from tests.support.tables import Uploader

TYPED = {"aachen": "ABC", "bamberg": "ABD", "corbie": "CDE", "durham": "AE"}
TABLE = "Where,Work id,Place\nKöln 1,A,Fulda\n,B\nTrier Ms. 02,A,Tours\n,C\n".encode()


@pytest.fixture(scope="module")
def shared(make_module_site):
    site = make_module_site(worker=True, worker_environment=NO_SWEEP)
    site.add_page("graphs", "[affinitas]")
    site.add_page("downloads", "[affinitas_downloads]")
    yield site, Uploader(site)
    assert site.php_problems() == []


@pytest.fixture
def edition(shared):
    site, editor = shared
    site.sql("DELETE FROM wp_posts WHERE post_parent > 0")
    site.sql("DELETE FROM wp_options WHERE option_name REGEXP '^affinitas_(kept|table)'")
    site.configure(leave_out_manuscripts=[], editors="", doi="")
    posts = {id: site.add_manuscript(id, list(texts)) for id, texts in TYPED.items()}
    if not site.worker.running:
        site.worker.start()
    settle(site)
    return site, editor, posts


def set_status(site, post, status):
    site.php("wp_update_post( $change );", change={"ID": post, "post_status": status})


def test_it_outlasts_edits_and_the_loss_of_all_but_the_database(edition):
    site, editor, _ = edition
    manifest = site.published()
    files = {name: (site.output / name).read_bytes() for name in manifest["files"]}
    del files["relatives.tsv"]
    id = keep(editor, AWKWARD, f"One\r\n{AWKWARD}")
    assert manifest["citation"].endswith(f"{site.url}/?affinitas-result={id}")
    page = lxml.html.fromstring(fetch(site, id).text)
    assert page.findtext(".//h1/bdi") == AWKWARD
    assert page.find_class("affinitas-kept-note")[0].text == f"One\n{AWKWARD}"
    assert not page.find_class("affinitas-kept-newer")

    newcomer = site.add_manuscript("essen", ["A", "Z"])
    settle(site)
    assert "There is a newer result" in fetch(site, id).text
    assert f"affinitas-result={id}" in site.visit("/downloads/").text
    site.worker.stop()
    set_status(site, newcomer, "draft")
    site.deactivate()
    assert AWKWARD[-7:] not in fetch(site, id).text
    site.activate()
    site.redis.flushdb()
    shutil.rmtree(site.folder / "store/site-1")
    assert site.published() is None
    assert {name: fetch(site, id, name).body for name in files} == files
    assert fetch(site, id, "manifest.json").json == manifest
    assert "no-store" in fetch(site, id).headers["Cache-Control"]
    assert b"aachen" not in all_bytes(site.uploads)
    assert fetch(site, id, "../../../wp-config.php").status == 404


def test_it_is_offline_while_a_page_is_not_public(edition):
    site, editor, posts = edition
    site.configure(leave_out_manuscripts=["durham"])  # the result names it as left out
    settle(site)
    id = keep(editor, "Aachen and its kin")
    site.worker.stop()
    for change in ["post_status = 'draft'", "post_password = 'x'", "post_parent = 0"]:
        for post in posts["aachen"], posts["durham"]:
            ((parent,),) = site.sql("SELECT post_parent FROM wp_posts WHERE ID = %s", post)
            site.sql(f"UPDATE wp_posts SET {change} WHERE ID = %s", post)
            assert status_of(site, id) == 503
            site.sql(
                "UPDATE wp_posts SET post_status = 'publish', post_password = '', post_parent = %s"
                " WHERE ID = %s",
                parent,
                post,
            )
            assert status_of(site, id) == 200

    site.php("wp_delete_post( $post, true );", post=posts["aachen"])
    for file in "", "affinitas.zip", "manifest.json", "contents.csv", "citation.bib":
        reply = fetch(site, id, file)
        assert (reply.status, "aachen" in reply.text.lower()) == (503, False)
    assert fetch(site, id, "current").json == {"publication": None}
    assert "public again: aachen" in words(editor.tab("kept"))
    site.add_manuscript("another-slug", ["Q"], {"tei-xml-id": "aachen"})
    site.configure(leave_out_manuscripts=["bamberg"])
    assert status_of(site, id) == 200


def test_it_follows_the_rows_of_a_table(edition, tmp_path):
    site, editor, _ = edition

    def publish(table):
        editor.upload("private name.csv", table)
        editor.confirm(manuscript="Where", place="")
        if editor.previewed().xpath("//form[@data-action='confirm_table']"):
            editor.confirm()
        settle(site)

    publish(TABLE)
    assert "Köln 1" in contents(site)
    assert b"private name" not in all_bytes(site.uploads)
    id = keep(editor)
    site.worker.stop()
    site.add_page("plans", post_status="draft")
    assert status_of(site, id) == 200
    for title in "Köln 1", "trier, MS 2":
        post = site.add_page("hidden", post_title=title, post_status="draft")
        assert status_of(site, id) == 503
        site.sql("DELETE FROM wp_posts WHERE ID = %s", post)
        assert status_of(site, id) == 200

    site.worker.start()
    publish(TABLE.split(b"Trier")[0])
    assert status_of(site, id) == 503
    publish(TABLE + b",D\n")
    assert status_of(site, id) == 200
    site.worker.stop()
    shutil.rmtree(site.output)
    assert status_of(site, id) == 200
    editor.act("tables", "remove_table")
    assert status_of(site, id) == 503

    site.worker.start()
    site.sql("DELETE FROM wp_posts WHERE post_parent > 0")
    publish(TABLE)
    (table := tmp_path / "renamed.csv").write_bytes(TABLE)
    done = build(table, tmp_path / "out", "--settings", site.output / "affinitas.zip")
    assert done.returncode == 0, done.stderr
    assert manifest_in(tmp_path / "out")["fingerprint"] == site.published()["fingerprint"]


def test_it_follows_the_rows_that_it_names_as_left_out(edition):
    site, editor, _ = edition
    site.configure(leave_out_manuscripts=["Worms 5", "durham"])
    editor.upload("one.csv", b"Shelfmark,Work id\nWorms 5,A\n")
    editor.confirm()
    assert settle(site)["left_out"]["manuscripts"] == ["Worms 5", "durham"]
    id = keep(editor)
    assert status_of(site, id) == 200
    post = site.add_page("hidden", post_title="Worms 5", post_status="draft")
    assert status_of(site, id) == 503
    site.sql("DELETE FROM wp_posts WHERE ID = %s", post)
    assert status_of(site, id) == 200
    editor.act("tables", "remove_table")
    assert "public again: Worms 5 " in words(editor.tab("kept")) + " "


def test_only_the_result_that_was_seen_is_kept_and_nothing_typed_is_lost(edition):
    site, editor, _ = edition
    stale = form_for(editor.tab("kept"), "keep_result")
    site.configure(editors="Ubl, Karl")
    settle(site)
    page = editor.send(stale, {"title": "Mine", "note": "Long thought"})
    assert "has changed since" in words(page)
    form = form_for(page, "keep_result")
    assert (form.fields["title"], form.fields["note"]) == ("Mine", "Long thought")
    assert "Nothing was saved" in words(editor.send(form, {"title": " "}))
    editor.send(form)
    assert len(editor.send(form).xpath("//form[@data-action='discard_result']")) == 1

    first = name_of(site.published())
    site.configure(editors="Mordek, Hubert")
    settle(site)
    assert keep(editor) == f"{first}-2"
    assert "Ubl" in fetch(site, first, "citation.bib").text
    assert f"result={first}-2\r\n" in fetch(site, f"{first}-2", "citation.ris").text
    editor.act("kept", "discard_result")
    editor.act("kept", "amend_result", {"title": "Ours"})
    assert "Ours" in fetch(site, first).text
    assert not site.sql("SELECT 1 FROM wp_options WHERE option_name LIKE %s", f"%{first}-2%")


def test_a_download_is_never_that_of_a_newer_result(edition):
    site, editor, _ = edition

    def links():
        page = lxml.html.fromstring(site.visit("/downloads/").text)
        return page.xpath("//ul[@class='affinitas-site-downloads']//@href")

    (zipped, graph, *_), name = links(), name_of(site.published())
    said = site.get(graph).headers["Content-Disposition"]
    assert said == f'attachment; filename="affinitas-{name}-manuscripts-csvs.gexf"'
    before = site.get(zipped).body
    record = json.loads(zipfile.ZipFile(io.BytesIO(before)).read("settings.json"))
    assert record["fingerprint"].startswith(name)
    keep(editor)
    site.add_manuscript("essen", ["A", "Z"])
    settle(site)
    assert site.get(zipped).body == before

    (unkept, *_), name = links(), name_of(site.published())
    path = site.output / "affinitas.zip"
    path.write_bytes(path.read_bytes()[::-1])  # as between a newer file and its manifest
    assert site.get(unkept).status == 503
    site.add_manuscript("fulda", ["A", "Y"])
    wait_until(lambda: "fulda" in contents(site))
    settle(site)
    assert site.get(unkept).status == 404
    assert f"/graphs/?af-result={name}" in fetch(site, name).headers["Location"]


def test_each_page_of_a_codex_counts_and_damage_is_named(make_site, tmp_path):
    mark = "<msIdentifier><settlement>Metz</settlement><idno>MS 5</idno></msIdentifier>"
    for id, texts in {"metz": "ABC", "metz-again": "AB", "empty": ""}.items():
        described = mark * bool(texts) + contents_of(texts)
        (tmp_path / f"{id}.xml").write_text(tei_around(described))
    site = make_site(tei=tmp_path, worker_environment=NO_SWEEP)
    posts = [site.add_manuscript(id) for id in ("metz", "metz-again", "empty")]
    site.add_page("downloads", "[affinitas_downloads]")
    site.worker.start()
    assert site.wait_for_publication()["counts"]["manuscripts"] == 1
    site.worker.stop()
    editor = Uploader(site)
    id = keep(editor)
    for post in posts:
        for status, expected in ("private", 503), ("publish", 200):
            site.sql("UPDATE wp_posts SET post_status = %s WHERE ID = %s", status, post)
            assert status_of(site, id) == expected

    site.sql("DELETE FROM wp_options WHERE option_name LIKE %s", "affinitas_kept_%_manuscripts_0")
    assert (status_of(site, id), site.visit("/downloads/").status) == (500, 200)
    assert "is damaged" in words(editor.tab("kept"))


def test_a_doi_is_checked_and_cited(edition):
    site, editor, _ = edition
    assert "10.1234/abc" in words(editor.act("settings", "save_settings", {"doi": "zenodo.7"}))
    editor.act("settings", "save_settings", {"doi": "https://doi.org/10.5281/zenodo.7"})
    manifest = settle(site)
    assert " https://doi.org/10.5281/zenodo.7 " in manifest["cite"]["de"]["line"]
    assert f"date = {{{manifest['time'][:10]}}}" in manifest["cite"]["en"]["bibtex"]
