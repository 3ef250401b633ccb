"""`affinitas build` loses nothing of the user's in OUT."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support.command import AFFINITAS, SMALL, build, files_in, manifest_in
from tests.support.corpora import write_catalogue

pytestmark = pytest.mark.slow

TWINS = {"secret-codex": "ABCDEFGH", "twin": "ABCDEFGH"} | SMALL
TWINS |= {f"lone-{number}": [f"L{number}", f"M{number}"] for number in range(20)}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    assert build(write_catalogue(folder / "mss", TWINS), folder / "out").returncode == 0
    assert any((folder / "out/pictures").iterdir())
    return folder


@pytest.fixture
def folder(first, tmp_path):
    return shutil.copytree(first / "mss", tmp_path / "mss")


@pytest.fixture
def out(first, tmp_path):
    """A copy, so its files have new times."""
    return shutil.copytree(first / "out", tmp_path / "out", copy_function=shutil.copy)


def own(path, text="Mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize("name", ["index.html", "manifest.json", "collections.csv", "pictures"])
def test_a_clash_changes_nothing(folder, tmp_path, name):
    own(tmp_path / "new" / name, '{"files": {}}')
    done = build(folder, tmp_path / "new")
    assert (done.returncode, files_in(tmp_path / "new")) == (2, {name: b'{"files": {}}'})
    assert name in done.stderr


def test_a_link_is_a_clash_even_where_a_listed_file_was(folder, out, tmp_path):
    own(tmp_path / "notes.csv")
    (out / "runs.csv").unlink()
    (out / "runs.csv").symlink_to(tmp_path / "notes.csv")
    assert build(folder, out).returncode == 2
    assert (out / "runs.csv").read_text() == "Mine"


def test_only_listed_files_go(folder, out, tmp_path):
    mine = ["pictures/family-99.svg", ".lock", ".staging-area/notes.txt", "../outside.txt"]
    for name in mine:
        own(out / name)
    manifest = manifest_in(out)
    manifest["files"] |= {"../outside.txt": 4, str(tmp_path / "outside.txt"): 4}
    (out / "manifest.json").write_text(json.dumps(manifest))
    (folder / "twin.xml").unlink()
    assert build(folder, out).returncode == 0
    assert {(out / name).read_text() for name in mine} == {"Mine"}
    assert files_in(out).keys() == {*manifest_in(out)["files"], "manifest.json", *mine[:3]}


def test_a_file_of_the_result_that_was_edited_is_kept_beside_the_new_one(folder, out):
    fresh = (out / "runs.csv").read_bytes()
    (out / "runs.csv").write_bytes(edited := fresh.replace(b"twin", b"TWIN"))
    done = build(folder, out)
    (kept,) = out.rglob("*.edited-*")
    assert (kept.read_bytes(), (out / "runs.csv").read_bytes()) == (edited, fresh)
    assert done.returncode == 0
    assert str(kept) in done.stdout


def test_a_whole_build_can_follow_builds_of_single_graphs(folder, out):
    before = files_in(out)
    for graph in "texts-tfidf", "manuscripts-tfidf":
        assert build(folder, out, "--only", graph).returncode == 0
    assert files_in(out).keys() == before.keys()
    assert build(folder, out).returncode == 0
    assert files_in(out).keys() == before.keys()


def test_older_files_do_not_name_who_is_now_left_out(folder, out):
    build(folder, out, "--only", "texts-tfidf", "--leave-out-manuscripts", "secret-codex")
    naming = {name for name, contents in files_in(out).items() if b"secret-codex" in contents}
    assert naming <= {"manifest.json", "index.html"}  # among the settings
    assert "affinitas.zip" not in files_in(out)


def test_a_killed_build_is_finished_by_the_next(folder, out):
    (staging := out / f".staging-{'ab' * 12}").mkdir()
    for name in "manifest.json", "runs.csv":
        (out / name).rename(staging / name)
    assert build(folder, out).returncode == 0
    assert files_in(out).keys() == {*manifest_in(out)["files"], "manifest.json"}


@pytest.mark.parametrize("contents", [{}, {"a": ""}], ids=["no file", "no text"])
def test_a_source_without_texts_leaves_the_result(out, tmp_path, contents):
    before = files_in(out)
    done = build(write_catalogue(tmp_path / "empty", contents), out)
    assert (done.returncode, files_in(out)) == (2, before)
    assert "names a text" in done.stderr


@pytest.mark.parametrize("error", ["ZeroDivisionError", "MemoryError"])
def test_a_crash_is_not_taken_for_a_result(folder, out, error):
    before = files_in(out)
    script = f"""
import sys
from affinitas import pipeline
from affinitas.cli.main import main
def fail(*arguments): raise {error}
pipeline.find_runs = fail
sys.exit(main())"""
    command = [sys.executable, "-c", script, "build", folder, "--out", out]
    assert subprocess.run(command, capture_output=True).returncode == 2
    assert files_in(out) == before


def test_a_reader_who_stops_early_does_not_change_the_status(folder, out):
    command = [AFFINITAS, "build", folder, "--out", out]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 0
