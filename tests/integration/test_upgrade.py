"""What release 0.1.0 stored opens whole.

edition.tar.xz is what that release's plugin, worker and command made of an invented catalogue:
its options and post meta, the published files, the worker's store, and an output folder.
"""

import json
import shutil
import tarfile

import pytest

from stack import CHECKOUT
from tests.support.admin import Session, meta_rows, stored_settings, words
from tests.support.command import build, files_in, manifest_in
from tests.support.loop import NO_SWEEP, history, wait_for_rest

CHOSEN = "language", "weight_titles", "leave_out_manuscripts", "leave_out_texts", "names", "profile"
STATED = "id", "label", "count", "not_before", "not_after", "place", "period", "page"


@pytest.fixture
def old(tmp_path):
    with tarfile.open(CHECKOUT / "tests/stored/0.1.0/edition.tar.xz") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def assert_same_edition(before, after):
    def both(file, key):
        return [json.loads(files[file])[key] for files in (before, after)]

    was, now = both("manifest.json", "settings")
    assert {key: now[key] for key in CHOSEN} == {key: was[key] for key in CHOSEN}
    assert now["identify"] == "ids"
    assert before.keys() - after.keys() <= {name for name in before if "pictures/" in name}
    for graph in "manuscripts-tfidf", "texts-tfidf":
        was, now = both(f"{graph}.json", "nodes")
        stated = [[[node.get(key) for key in STATED] for node in nodes] for nodes in (was, now)]
        assert stated[0] == stated[1]
        assert before[f"{graph}.csv"] == after[f"{graph}.csv"]
    for file, kind, members in [
        ("groups.json", "families", "manuscripts"),
        ("collections.json", "collections", "core"),
    ]:
        was, now = both(file, kind)
        heirs = {id: found for found in now for id in found["earlier_ids"]}
        assert len(was) == 4
        for found in was:
            heir = heirs[found["id"]]
            assert (heir["name"], heir[members]) == (found["name"], found[members])


@pytest.mark.slow
def test_the_command_builds_into_its_folder_with_its_settings_and_profile(old):
    out, before = old / "out", files_in(old / "out")
    (out / "notes.txt").write_text("mine")
    settings = "--settings", out / "manifest.json"
    done = build(old / "tei", out, *settings, cwd=old / "profiles")
    assert done.returncode == 0, done.stderr
    after = files_in(out)
    assert_same_edition(before, after)
    assert after.keys() - manifest_in(out)["files"].keys() == {"manifest.json", "notes.txt"}

    shutil.rmtree(old / "profiles")
    assert build(old / "tei", out, *settings).returncode == 0
    assert_same_edition(before, files_in(out))


def test_a_site_goes_on_from_its_database_files_and_store(old, make_site):
    environment = NO_SWEEP | {"AFFINITAS_PROFILES": str(old / "profiles")}
    site = make_site(tei=old / "tei", worker_environment=environment)
    database = json.loads((old / "database.json").read_text())
    site.sql("DELETE FROM wp_posts")
    site.sql("DELETE FROM wp_postmeta")
    for row in database["posts"]:
        site.sql(
            "INSERT INTO wp_posts (ID, post_name, post_title, post_content, post_parent, post_type,"
            " post_excerpt, to_ping, pinged, post_content_filtered, post_date, post_date_gmt,"
            " post_modified, post_modified_gmt)"
            " VALUES (%s, %s, %s, %s, %s, 'page', '', '', '', '', NOW(), NOW(), NOW(), NOW())",
            *row,
        )
    for row in database["postmeta"]:
        site.sql("INSERT INTO wp_postmeta (post_id, meta_key, meta_value) VALUES (%s,%s,%s)", *row)
    for option in database["options"].items():
        site.sql("REPLACE INTO wp_options (option_name, option_value) VALUES (%s, %s)", *option)
    shutil.copytree(old / "uploads", site.output, dirs_exist_ok=True)
    shutil.copytree(old / "store", site.folder / "store", dirs_exist_ok=True)
    site.add_page("downloads", "[affinitas_downloads]")
    site.add_page("lists", '[affinitas_collections show="all"] [affinitas_relatives text="CPL.31"]')
    before, editor = files_in(site.output), Session(site)

    # The plugin is often upgraded some time before the worker.
    name = site.published()["fingerprint"][:12]
    assert site.get(f"/?affinitas-result={name}&affinitas-file=runs.csv").body == before["runs.csv"]
    for path in "/graphs/", "/downloads/", "/mss/aachen-1/":
        assert site.visit(path).status == 200
    assert "no result to keep" in words(editor.tab("kept"))
    for tab in "", "report", "texts", "tables", "left-out", "settings":
        assert editor.tab(tab).find_class("affinitas-admin")
    assert editor.tab("names", "&kind=family").xpath("//input[@value='Zürcher Gruppe']")
    assert site.visit("/lists/").status == 200
    assert site.php_problems() == []

    site.worker.start()
    site.wait_for_publication(json.loads(before["manifest.json"]))
    wait_for_rest(site)
    assert_same_edition(before, files_in(site.output))
    assert not [job for job in history(site) if job.get("error")]
    assert files_in(site.output).keys() == {"manifest.json", *site.published()["files"]}

    assert stored_settings(site) == json.loads(database["options"]["affinitas_settings"])
    assert meta_rows(site, 21)[:2] == ["cpl 041, cpl 042, cpl 043", "CPL.44"]
    assert editor.tab("names", "&kind=family").xpath("//input[@value='Zürcher Gruppe']")
    assert all(id in words(editor.tab("left-out")) for id in ("bamberg-5", "CPL.999"))
    assert "Zürcher Gruppe" in site.visit("/mss/aachen-1/").text
    assert site.php_problems() == []
