"""The worker is killed or paused. A network has one site for each point of a build, so that one
signal meets a build at every point."""

import os
import signal

import pytest

from stack.service import wait_until
from tests.support.loop import Edition, Gates, all_bytes, history, key_of, stored, watched

POINTS = (
    *("querying", "reading", "storing", "affinities", "grouping", "layout", "files"),
    *("publishing", "staging", "renaming", "manifest", "tidying"),
)


@pytest.fixture(scope="module")
def network(make_module_site, tmp_path_factory):
    tei = tmp_path_factory.mktemp("tei")
    environment = {f"AFFINITAS_TEI_{n}": str(tei / str(n)) for n in range(1, len(POINTS) + 1)}
    environment |= {"AFFINITAS_CONCURRENCY": str(len(POINTS) + 1), "AFFINITAS_SWEEP_SECONDS": "4"}
    site = make_module_site(multisite=True, worker_environment=environment)
    blogs = [site, *(site.add_blog(point) for point in POINTS[1:])]
    editions = [Edition(blog, tei / str(blog.blog_id)) for blog in blogs]
    return site, Gates(site.worker), editions


@pytest.fixture
def held(network):
    """Each site's build is held at its point, having read one change."""
    site, gates, editions = network
    site.worker.start()
    with watched(*editions):
        for edition in editions:
            edition.wait_until_mended()
        site.worker.stop()
        for point, edition in zip(POINTS, editions, strict=True):
            gates.close(point, edition.blog.blog_id)
            edition.edit_file()
            edition.edit()
        site.worker.start()
        for point, edition in zip(POINTS, editions, strict=True):
            gates.wait_at(point, edition.blog.blog_id)
        yield site, gates, editions


def test_sigkill_at_each_point(held):
    site, gates, editions = held
    phases = [stored(edition.blog, "running")["phase"] for edition in editions]
    assert set(phases) == {"reading", "affinities", "grouping", "layout", "files", "publishing"}
    site.worker.kill()
    gates.open()
    assert all(edition.leftovers() for edition in editions)
    site.worker.start()


def test_a_build_paused_at_any_point_neither_undoes_a_change_nor_a_withdrawal(held):
    site, gates, editions = held
    site.worker.pause()
    gates.open()
    locks = [key_of(edition.blog, "lock") for edition in editions]
    wait_until(lambda: not site.redis.exists(*locks), "the locks to expire")
    for number, edition in enumerate(editions):
        edition.edit()
        edition.edit_file()
        del edition.truth["fulda"]
        edition.set_status("fulda", "draft", by_sql=number % 2)
    other = site.add_worker()
    other.start()
    newer = [edition.wait_until_mended() for edition in editions]
    other.stop()
    stores = [(edition.store / "files.msgpack").read_bytes() for edition in editions]

    def overtaken(edition):
        return any(job["outcome"] in ("superseded", "failed") for job in history(edition.blog))

    site.worker.resume()
    for edition, manifest, store in zip(editions, newer, stores, strict=True):
        wait_until(lambda edition=edition: overtaken(edition), "the paused build to end")
        assert edition.wait_until_mended() == manifest, history(edition.blog)
        assert (edition.store / "files.msgpack").read_bytes() == store
        assert b"fulda" not in all_bytes(edition.blog.output).lower()


def test_each_process_is_replaced_and_none_outlives_the_worker(make_site, tmp_path):
    site = make_site(tei=tmp_path)
    edition = Edition(site, tmp_path)
    site.worker.start()
    with watched(edition):
        edition.wait_until_mended()
        everyone = site.worker.processes()
        for pid in set(everyone) - {site.worker.pid}:
            os.kill(pid, signal.SIGKILL)
        edition.edit()
        wait_until(lambda: not site.redis.exists("affinitas:jobs"), "the queue to be served")
        edition.edit_file()
    os.kill(site.worker.pid, signal.SIGKILL)
    wait_until(lambda: not site.worker.processes(), "the orphans to end")
