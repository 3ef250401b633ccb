"""From a change in WordPress or in a file to the published result."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from stack.importing import import_tei
from stack.service import wait_until
from tests.support.corpora import write_catalogue
from tests.support.loop import (
    NO_SWEEP,
    Edition,
    Gates,
    all_bytes,
    contents,
    history,
    key_of,
    nodes,
    stored,
    wait_for_contents,
    wait_for_failure,
    wait_for_rest,
    watched,
)
from tests.support.shared import CAPITULARIA, expected_weights, needs_shared, weights_in


@needs_shared
@pytest.mark.parametrize("source", ["tei", "meta"])
def test_capitularia_through_wordpress_has_the_expected_affinities(make_site, source):
    tei = CAPITULARIA if source == "tei" else None
    site = make_site(tei=tei, settings={"profile": "capitularia"})
    posts = import_tei(site, CAPITULARIA, "capitularia", as_meta=source == "meta")
    site.worker.start()
    site.wait_for_publication()
    for graph in ("manuscripts-tfidf", "texts-tfidf"):
        weights = weights_in(site.output / f"{graph}.csv")
        assert weights == pytest.approx(expected_weights(graph), abs=1e-6)
    paris = nodes(site)["paris-bn-lat-4760"]
    assert (paris["source"], paris["page"]) == (source, posts["paris-bn-lat-4760"])
    assert paris["label"].endswith("Lat. 4760")


@pytest.fixture(scope="module")
def nudged(make_module_site, tmp_path_factory):
    """A site without a sweep, so that only nudges start jobs."""
    tei = tmp_path_factory.mktemp("tei")
    site = make_module_site(tei=tei, worker_environment=NO_SWEEP)
    edition, gates = Edition(site, tei), Gates(site.worker)
    site.worker.start()
    return edition, gates


@pytest.fixture
def gates(nudged):
    return nudged[1]


@pytest.fixture
def edition(nudged):
    edition, gates = nudged
    edition.wait_until_mended()
    wait_for_rest(edition.blog)
    edition.blog.redis.delete(key_of(edition.blog, "history"))
    gates.take_reads()
    with watched(edition):
        yield edition
    gates.open()


@pytest.fixture
def site(edition):
    return edition.blog


def nudge(site):
    site.php(r"Affinitas\nudge( 'save' );")
    wait_for_rest(site)


def test_one_edit_reads_one_description(edition, site, gates):
    edition.edit()
    edition.wait_until_mended()
    assert gates.take_reads() == ["clock"]
    edition.edit_file("bamberg")
    nudge(site)
    assert gates.take_reads() == ["bamberg.xml"]


def test_a_change_that_alters_no_result_publishes_nothing(edition, site, gates):
    before = site.published()
    (edition.tei / "aachen.xml").touch()
    write_catalogue(edition.tei, {"unpublished": ["A"]})
    nudge(site)
    assert site.published() == before
    assert [job["outcome"] for job in history(site)] == ["unchanged"]
    (edition.tei / "unpublished.xml").unlink()


def test_recompute_now_reads_and_builds_everything(edition, site, gates):
    before = site.published()
    assert site.rest("POST", "affinitas/v1/recompute", role="editor").status < 300
    after = site.wait_for_publication(before)
    assert after["fingerprint"] == before["fingerprint"]
    assert len(gates.take_reads()) == 3 + 6
    wait_for_rest(site)
    assert [(job["cause"], job["outcome"]) for job in history(site)] == [("recompute", "published")]


@pytest.mark.parametrize("point", ["querying", "layout", "renaming"])
def test_a_change_during_a_build_is_not_lost(edition, site, gates, point):
    gates.close(point)
    edition.edit()
    gates.wait_at(point)
    edition.edit()
    gates.open()


@pytest.mark.parametrize("point", ["layout", "staging", "renaming"])
def test_a_build_that_read_a_withdrawn_manuscript_publishes_nothing(edition, site, gates, point):
    gates.close(point)
    edition.edit()
    gates.wait_at(point)
    with edition.withdrawn("fulda"):
        gates.close("affinities")
        (gates.folder / f"1-{point}").unlink()
        gates.wait_at("affinities")
        assert history(site)[0]["outcome"] == "superseded"
        assert b"fulda" not in all_bytes(site.output)
        gates.open()
        edition.wait_until_mended()


def test_500_saves_in_a_burst_cause_a_handful_of_builds(edition, site):
    route = f"wp/v2/pages/{edition.posts['echternach']}"
    site.user("editor")

    def save(number):
        texts = edition.truth["echternach"] = ["B", f"E{number}"]
        assert site.rest("POST", route, {"meta": {"msitem-corresp": texts}}, "editor").status == 200

    with ThreadPoolExecutor(3) as editors:
        list(editors.map(save, range(499)))
    save(499)
    edition.wait_until_mended()
    jobs = history(site)
    # However slow the machine, a burst that goes on gets a build every 20 seconds.
    assert len(jobs) <= 4 + (jobs[0]["time"] - jobs[-1]["time"]) / 20


def test_a_backlog_of_500_nudges_is_no_backlog_of_builds(edition, site):
    site.worker.stop()
    edition.edit()
    site.php(
        r"for ( $n = 0; $n < 500; $n++ ) { Affinitas\nudge( 'save' ); Affinitas\send_nudges(); }"
    )
    assert site.redis.llen("affinitas:jobs") == 501
    site.worker.start()
    edition.wait_until_mended()
    wait_for_rest(site)
    assert [job["outcome"] for job in history(site)] == ["published"]


def test_status_and_history_say_what_happens(edition, site, gates):
    def state():
        return site.rest("GET", "affinitas/v1/status", role="editor").json["state"]

    assert state() == "current"
    gates.close("layout")
    with edition.withdrawn("fulda"):
        gates.wait_at("layout")
        wait_until(lambda: stored(site, "running")["phase"] == "layout")
        assert (state(), stored(site, "running")["cause"]) == ("running", "withdrawal")
        gates.open()
        edition.wait_until_mended()
    edition.wait_until_mended()
    came, went = history(site)
    fulda = [{"id": "fulda", "label": "fulda", "page": edition.posts["fulda"]}]
    assert (went["removed"], went["added"], came["added"]) == (fulda, [], fulda)
    assert came["publication"] == site.published()["publication"]
    listed = json.loads(site.redis.hget(key_of(site, "contents"), "aachen"))
    assert listed == {"file": "aachen.xml", "texts": edition.truth["aachen"]}


def test_the_map_stays_familiar_after_the_files_were_offline(edition, site):
    def positions():
        graph = site.published("manuscripts-csvs.json")
        return graph["positions"], graph["colourings"]

    before, manifest = positions(), site.published()
    site.php(r"Affinitas\withdraw();")
    site.wait_for_publication(manifest)
    assert positions() == before


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"profile": "../../../etc/passwd"}, "profile"),
        ({"groups": "many"}, "settings"),
    ],
)
def test_a_wrong_setting_is_reported_and_holds_back_no_withdrawal(edition, site, settings, code):
    before = site.published()
    site.configure(**settings)
    wait_for_failure(site, code)
    assert site.published() == before
    with edition.withdrawn("fulda", by_sql=True):
        nudge(site)
        assert b"fulda" not in all_bytes(site.output)
    site.configure(profile="tei", groups=0)


def test_only_public_manuscripts_enter_a_result(make_site, tmp_path):
    site = make_site(tei=tmp_path, worker=True)
    site.wait_for_publication()
    public = {"one": ["A", "B"], "two": ["A", "C"], "three": ["D"]}
    for count, (id, texts) in enumerate(public.items(), 1):
        site.add_manuscript(id, texts)
        before = wait_for_contents(site, dict(list(public.items())[:count]))

    site.worker.stop()
    hidden = {
        "draft": {"post_status": "draft"},
        "pending": {"post_status": "pending"},
        "private": {"post_status": "private"},
        "scheduled": {"post_status": "future", "post_date": "2099-01-01 00:00:00"},
        "trashed": {"post_status": "trash"},
        "protected": {"post_password": "word"},
        "blank-password": {"post_password": " "},
        "elsewhere": {"post_parent": 0},
        "post": {"post_type": "post"},
    }
    for name, fields in hidden.items():
        site.add_manuscript(f"secret-{name}", ["A", "secret-text"], **fields)
    write_catalogue(tmp_path, {"secret-draft": ["A", "secret-text"], "secret-file": ["B"]})
    (tmp_path / "secret-broken.xml").write_text("<TEI>")
    site.configure(leave_out_manuscripts=["secret-draft"], leave_out_texts=["secret-text"])
    site.rest("POST", "affinitas/v1/recompute", role="editor")
    site.worker.start()
    after = site.wait_for_publication({"publication": before.publication})
    assert after["fingerprint"] == before.fingerprint  # so not even as a count
    assert contents(site) == public
    assert b"secret" not in all_bytes(site.output)
    assert not list(site.uploads.rglob("*.msgpack"))


def test_the_sweep_finds_files_and_sql_and_stops_with_the_plugin(make_site, tmp_path):
    site = make_site(tei=tmp_path, worker_environment={"AFFINITAS_SWEEP_SECONDS": "0.5"})
    edition = Edition(site, tmp_path)
    site.worker.start()
    edition.wait_until_mended()
    edition.edit_file()
    edition.wait_until_mended()
    # The same rows in another order, which leaves every count and sum as it was.
    site.sql(
        "UPDATE wp_postmeta SET meta_value = IF(meta_value = 'B', 'E', 'B')"
        " WHERE post_id = %s AND meta_key = 'msitem-corresp'",
        edition.posts["echternach"],
    )
    edition.truth["echternach"].reverse()
    edition.wait_until_mended()
    assert history(site)[0]["cause"] == "sweep"

    site.sql("UPDATE wp_options SET option_value = 'a:0:{}' WHERE option_name = 'active_plugins'")
    wait_until(lambda: not list(site.output.iterdir()), "the files to go")
    site.activate()
    edition.wait_until_mended()


def test_sites_are_kept_apart_and_a_large_one_starves_no_other(make_site, tmp_path):
    environment = NO_SWEEP | {
        "AFFINITAS_TEI_2": str(tmp_path / "2"),
        "AFFINITAS_TEI_3": str(tmp_path / "3"),
    }
    site = make_site(
        multisite=True, table_prefix="Ed1_", tei=tmp_path / "1", worker_environment=environment
    )
    blogs = [site, site.add_blog("second"), site.add_blog("third")]
    large, small, third = (Edition(blog, tmp_path / str(blog.blog_id)) for blog in blogs)
    gates = Gates(site.worker)
    site.worker.start()
    with watched(large, small, third):
        for edition in (large, small, third):
            edition.wait_until_mended()
            wait_for_rest(edition.blog)
        gates.close("layout", site=1)
        for _ in range(3):
            large.edit()
            gates.wait_at("layout", site=1)
            small.edit_file()
            small.edit()
            small.wait_until_mended()

        # This worker's processes are now all busy, and must leave the queue to another's.
        gates.close("layout", site=3)
        third.edit()
        gates.wait_at("layout", site=3)
        site.add_worker().start()
        for _ in range(3):
            large.edit()
            small.edit()
            small.wait_until_mended()
        gates.open()

    site.sql("UPDATE Ed1_blogs SET archived = 1 WHERE blog_id = 2")
    site.php(r"switch_to_blog( 2 ); Affinitas\nudge( 'save' );")
    wait_until(lambda: not list(small.blog.output.iterdir()), "the archived site's files to go")
    assert contents(third.blog) == third.truth
