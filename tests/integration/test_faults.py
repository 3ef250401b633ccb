"""Redis, MariaDB, the disk, the TEI folder and the queue fail. `watched` checks the aftermath."""

import base64
import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pytest

from affinitas.jobs.messages import REFRESH, message
from stack.service import wait_until
from tests.support.corpora import write_catalogue
from tests.support.loop import (
    NO_SWEEP,
    Edition,
    Gates,
    all_bytes,
    history,
    key_of,
    remarks,
    stored,
    wait_for_failure,
    wait_for_rest,
    watched,
)


@pytest.fixture(scope="module")
def installation(make_module_site, tmp_path_factory):
    tei = tmp_path_factory.mktemp("catalogue") / "tei"
    site = make_module_site(tei=tei, worker_environment={"AFFINITAS_SWEEP_SECONDS": "1"})
    return Edition(site, tei), Gates(site.worker)


@pytest.fixture
def gates(installation):
    return installation[1]


@pytest.fixture
def edition(installation):
    edition, gates = installation
    site = edition.blog
    gates.open()
    site.servers.start()
    site.worker.start()
    edition.wait_until_mended()
    with watched(edition):
        yield edition
    assert "Traceback" not in site.worker.log()


@pytest.fixture
def site(edition):
    return edition.blog


@contextmanager
def without_sweep(site):
    """So that only the queue can do the work."""
    usual = site.worker.environment
    site.worker.environment = usual | NO_SWEEP
    site.worker.restart()
    wait_for_rest(site)
    try:
        yield
    finally:
        site.worker.environment = usual
        site.worker.restart()


@pytest.mark.parametrize("fault", ["stop", "pause"])
def test_the_sweep_works_while_redis_is_down_or_hung(edition, site, fault):
    getattr(site.servers.redis, fault)()
    edition.edit()
    edition.wait_until_right()
    with edition.withdrawn("fulda"):
        assert b"fulda" not in all_bytes(site.output)
        edition.wait_until_right()
        site.servers.redis.start()


def test_the_worker_starts_without_redis(edition, site):
    site.worker.stop()
    site.servers.redis.stop()
    edition.edit()
    site.worker.start(wait=False)
    edition.wait_until_right()
    site.servers.redis.start()
    wait_until(lambda: "Redis answers again." in site.worker.log(), "the log to say so")


def test_the_queue_works_again_after_redis_restarts_hangs_or_is_flushed(edition, site, gates):
    redis = site.servers.redis

    def hang():
        told = site.worker.log().count("Redis cannot be reached")
        redis.pause()
        wait_until(lambda: site.worker.log().count("Redis cannot be reached") > told)
        redis.resume()

    with without_sweep(site):
        for fault in (redis.restart, hang, site.redis.flushdb):
            gates.close("layout")
            edition.edit()
            gates.wait_at("layout")
            fault()
            edition.edit()
            gates.open()
            edition.wait_until_right()
            wait_for_rest(site)


def test_report_and_heartbeat_return_after_a_flush_without_a_new_publication(edition, site):
    before, report = site.published(), stored(site, "report")
    site.redis.flushdb()
    wait_until(lambda: site.redis.exists("affinitas:worker", key_of(site, "contents")) == 2)
    assert stored(site, "report")["remarks"] == report["remarks"]
    assert site.published() == before


def test_mariadb_is_down(edition, site):
    before = site.published()
    site.servers.mariadb.stop()
    edition.edit_file()
    assert "AFFINITAS_DB_HOST" in wait_for_failure(site, "database")["remedy"]
    assert site.published() == before
    site.servers.mariadb.start()


@pytest.mark.parametrize("point", ["querying", "staging"])
def test_mariadb_goes_during_a_read(edition, site, gates, point):
    before = site.published()
    gates.close(point)
    edition.edit()
    gates.wait_at(point)
    site.servers.mariadb.stop()
    gates.open()
    wait_until(lambda: history(site)[0]["code"] == "database", "the build to fail")
    assert site.published() == before
    site.servers.mariadb.start()


@contextmanager
def on_a_small_disk(folder):
    aside = shutil.copytree(folder, folder.with_name("aside"))
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "small", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        shutil.rmtree(aside)
        pytest.skip("needs the right to mount a small disk")
    try:
        shutil.copytree(aside, folder, dirs_exist_ok=True)
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
        shutil.rmtree(aside)


@contextmanager
def full(folder):
    with (folder / "ballast").open("wb", buffering=0) as ballast:
        ballast.write(bytes(2**22))
    yield
    (folder / "ballast").unlink()


@contextmanager
def read_only(folder):
    subprocess.run(["mount", "-o", "remount,ro", folder], check=True)
    yield
    subprocess.run(["mount", "-o", "remount,rw", folder], check=True)


@pytest.mark.parametrize("code", ["output-folder", "store"])
def test_the_disk_is_full_or_read_only(make_site, tmp_path, code):
    site = make_site(tei=tmp_path, worker_environment={"AFFINITAS_SWEEP_SECONDS": "1"})
    edition = Edition(site, tmp_path)
    folder = edition.store.parent if code == "store" else site.uploads
    with on_a_small_disk(folder):
        site.worker.start()
        for fault, reason in ((full, "No space left"), (read_only, "Read-only")):
            before = edition.wait_until_mended()
            with watched(edition), fault(folder):
                edition.edit()
                assert reason in wait_for_failure(site, code)["reason"]
                assert site.published()["publication"] == before.publication
        with watched(edition), full(folder):
            edition.edit()
            wait_for_failure(site, code)
            edition.set_status("fulda", "private", by_sql=True)
            del edition.truth["fulda"]
            wait_until(lambda: b"fulda" not in all_bytes(site.output), "the withdrawal")
        site.worker.stop()


@pytest.mark.parametrize("as_mount_point", [False, True])
def test_a_vanished_folder_holds_back_nothing_and_empties_nothing(edition, site, as_mount_point):
    away = edition.tei.rename(edition.tei.with_name("away"))
    if as_mount_point:
        edition.tei.mkdir()
    wait_for_failure(site, "tei-folder")
    assert remarks(site, "missing-folder")
    edition.edit()
    edition.wait_until_right()
    with edition.withdrawn("bamberg", by_sql=True):
        edition.wait_until_right()
        assert b"bamberg" not in all_bytes(site.output)
    edition.wait_until_right()
    away.rename(edition.tei)
    wait_until(lambda: not remarks(site, "missing-folder"), "the report to say so")


@pytest.mark.parametrize("as_mount_point", [False, True])
def test_without_folder_and_store_the_graphs_stay_until_a_withdrawal(edition, site, as_mount_point):
    before = site.published()
    site.worker.stop()
    away = edition.tei.rename(edition.tei.with_name("away"))
    if as_mount_point:
        edition.tei.mkdir()
    shutil.rmtree(edition.store)
    site.worker.start()
    wait_for_failure(site, "tei-folder")
    assert site.published() == before
    with edition.withdrawn("bamberg", by_sql=True):
        wait_until(lambda: b"bamberg" not in all_bytes(site.output), "the withdrawal")
        away.rename(edition.tei)


def test_a_half_written_file_keeps_its_last_good_contents(edition, site):
    file = edition.tei / "corbie.xml"
    file.write_bytes(file.read_bytes()[:200])
    (stale,) = wait_until(lambda: remarks(site, "stale-file"), "the report")
    assert (stale["file"], stale["line"], stale["page"]) == (
        "corbie.xml",
        6,
        edition.posts["corbie"],
    )
    site.worker.restart()
    site.rest("POST", "affinitas/v1/recompute", role="editor")
    edition.edit_file("aachen")
    edition.wait_until_right()
    with edition.withdrawn("corbie", by_sql=True):
        edition.wait_until_right()
    edition.wait_until_right()
    edition.edit_file("corbie")
    wait_until(lambda: not remarks(site, "stale-file"), "the report")


def test_a_deleted_file_counts_as_removed(edition, site):
    texts = edition.truth.pop("corbie")
    (edition.tei / "corbie.xml").unlink()
    edition.wait_until_mended()
    assert "corbie" in [each["manuscript"] for each in remarks(site, "page-without-file")]
    write_catalogue(edition.tei, {"corbie": texts})
    edition.truth["corbie"] = texts


def test_a_damaged_store_and_damaged_output_are_made_again(edition, site):
    for record in edition.store.glob("*.msgpack"):
        record.write_bytes(record.read_bytes()[:-7])
    (site.output / "texts-tfidf.gexf").unlink()
    wait_until((site.output / "texts-tfidf.gexf").exists, "the file to return")


def malformed_messages():
    good = json.loads(message(REFRESH, 1))

    def with_body(*body):
        return good | {"body": base64.b64encode(json.dumps(body).encode()).decode()}

    wrong = [{key: value for key, value in good.items() if key != lost} for lost in good]
    wrong += [good | {key: value} for key in good for value in (None, [], "?")]
    wrong += [good | {"headers": {"task": task}} for task in (REFRESH, "celery.chord", 1)]
    wrong += [good | {"headers": good["headers"] | {"eta": "never", "timelimit": [0.001, 0]}}]
    wrong += [with_body([site], {}, {}) for site in ("../..", "1", -1, 1.5, 7, 2**70, None, [1])]
    wrong += [with_body([], {}, {}), with_body([1, 2], [], []), with_body(), None, 1, []]
    return [*map(json.dumps, wrong), b"", b"{", b"\xff\xfe", b"[" * 5000, b"x" * 2**20]


def test_malformed_messages_neither_kill_nor_block_the_worker(edition, site):
    with without_sweep(site):
        site.redis.lpush("affinitas:jobs", *malformed_messages())
        edition.edit()
        edition.wait_until_mended()
        assert site.redis.llen("affinitas:jobs") == 0
    assert "started again" not in site.worker.log()
    assert [path.name for path in edition.store.parent.iterdir()] == ["site-1"]


def test_a_build_that_kills_its_process_is_reported_and_does_not_loop(edition, site, gates):
    with without_sweep(site):
        gates.close("layout", order="die")
        edition.edit()
        assert "memory" in wait_for_failure(site, "crash")["remedy"]
        wait_for_rest(site)
        gates.open()


def test_a_task_whose_own_process_is_killed_does_not_hold_the_site(edition, site, gates):
    with without_sweep(site):
        gates.close("layout")
        edition.edit()
        gates.wait_at("layout")
        build = int((gates.folder / "1-layout.reached").read_text())
        task = subprocess.check_output(["ps", "-o", "ppid=", "-p", str(build)])
        os.kill(int(task), signal.SIGKILL)
        gates.open()
        edition.edit()
        edition.wait_until_mended()


@pytest.mark.parametrize("with_redis", [True, False])
def test_two_workers_take_the_same_site(edition, site, gates, with_redis):
    other = site.add_worker()
    if not with_redis:
        site.servers.redis.stop()
    gates.close("publishing")
    edition.edit()
    gates.wait_at("publishing")
    other.start(wait=False)
    edition.edit()
    if with_redis:
        wait_until(
            lambda: "is watching" in other.log() and site.redis.exists(key_of(site, "waiting"))
        )
        assert stored(site, "running")["phase"] == "publishing"
    else:
        edition.wait_until_right()
    gates.open()
    for _ in range(3):
        edition.edit()
        edition.wait_until_right()
    site.servers.redis.start()
    edition.wait_until_mended()
    other.stop()
