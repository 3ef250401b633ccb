"""Publishing on a real file system. The faults of a real worker are in the integration tests."""

import pytest

from affinitas.errors import AffinitasError
from affinitas.pipeline import build
from affinitas.publishing import folder as publishing
from affinitas.publishing.folder import publish, published, take_offline, tidy
from affinitas.publishing.result import Result
from affinitas.settings import Settings
from tests.support.corpora import assembly_of


@pytest.fixture(autouse=True)
def short_lock(monkeypatch):
    monkeypatch.setattr(publishing, "LOCK_SECONDS", 0.05)


def result(text, pictures=()):
    files = {"groups.json": text, **{f"pictures/{name}.svg": text for name in pictures}}
    return Result(build(assembly_of({}), Settings()).manifest, files)


def listing(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_each_publication_has_its_own_id(tmp_path):
    ids = set()
    for _ in range(3):
        assert publish(tmp_path, result(b"same"), "stamp")
        ids.add(published(tmp_path).publication)
    assert len(ids) == 3
    assert (published(tmp_path).sources, published(tmp_path).files) == ("stamp", {"groups.json": 4})


def test_obsolete_pictures_go_and_other_files_stay(tmp_path):
    publish(tmp_path, result(b"old", ["family-1", "family-2"]))
    (tmp_path / "own.svg").touch()
    publish(tmp_path, result(b"new", ["family-1"]))
    kept = ["groups.json", "manifest.json", "own.svg", "pictures/family-1.svg"]
    assert listing(tmp_path) == kept


def test_a_result_that_is_no_longer_current_changes_nothing(tmp_path):
    publish(tmp_path, result(b"good"))
    assert not publish(tmp_path, result(b"stale"), "", lambda: False)
    assert listing(tmp_path) == ["groups.json", "manifest.json"]
    assert (tmp_path / "groups.json").read_bytes() == b"good"


def test_a_run_paused_after_its_check_never_replaces_a_newer_one(tmp_path):
    def paused_while_another_publishes():
        return publish(tmp_path, result(b"newer", ["family-1"]))

    assert not publish(tmp_path, result(b"older"), "", paused_while_another_publishes)
    assert listing(tmp_path) == ["groups.json", "manifest.json", "pictures/family-1.svg"]
    assert (tmp_path / "groups.json").read_bytes() == b"newer"


def test_a_withdrawal_after_the_check_stops_the_run(tmp_path):
    publish(tmp_path, result(b"secret", ["family-1"]))
    assert not publish(tmp_path, result(b"secret"), "", lambda: take_offline(tmp_path) or True)
    assert listing(tmp_path) == []


@pytest.mark.parametrize("name", ["groups.json", "manifest.json"])
@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("{")])
def test_a_spoilt_file_means_that_nothing_is_published(tmp_path, name, spoil):
    publish(tmp_path, result(b"whole"))
    spoil(tmp_path / name)
    assert published(tmp_path) is None


def test_what_a_killed_run_left_is_removed(tmp_path):
    publish(tmp_path, result(b"good"))
    (staging := tmp_path / f".staging-{'dead' * 6}").mkdir()
    (staging / "groups.json").touch()
    (tmp_path / publishing.LOCK).touch()
    tidy(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["groups.json", "manifest.json"]


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(AffinitasError, match="file/out cannot be written"):
        publish(tmp_path / "file/out", result(b""))
