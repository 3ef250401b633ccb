"""The whole loop on what real hosts run, in place of PHP's own server and MariaDB."""

import shutil
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from affinitas.sources.wordpress.pages import TEXTS
from stack import CHECKOUT
from stack.options import Options
from stack.servers import MariaDB, Servers
from stack.service import run, wait_until
from tests.support.hosts import MySQL, apache, nginx, php_fpm
from tests.support.loop import NO_SWEEP, Edition, wait_for_contents, watched
from tests.support.stack import Sites

pytestmark = pytest.mark.slow

MANIFEST = "/wp-content/uploads/affinitas/manifest.json"
OFFLOADING = """add_filter( 'upload_dir', fn ( $uploads ) => array_merge( $uploads, [
    'basedir' => %s, 'baseurl' => 'https://bucket.example.org/uploads' ] ) );"""


@pytest.fixture
def ending():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(params=[(apache, MariaDB), (nginx, MySQL)], ids=["apache-mariadb", "nginx-mysql"])
def hosted(request, tmp_path, ending):
    """A site with the plugin from its zip, behind PHP-FPM."""
    web_server, database = request.param
    if database is MySQL and not Path(MySQL.server).exists():
        pytest.skip("needs MySQL, which tests/run fetches where there is micromamba")
    run(CHECKOUT / "wp-plugin/build", tmp_path / "affinitas.zip")
    folder = Path(tempfile.mkdtemp(prefix="affinitas-"))
    ending.callback(shutil.rmtree, folder)
    folder.chmod(0o755)  # started as root, the web servers change to another user
    servers = Servers(folder, sql=database)
    ending.callback(servers.stop)
    site = Sites(servers, Options().wordpress).create(
        plugin=tmp_path / "affinitas.zip", tei=tmp_path / "tei", worker_environment=NO_SWEEP
    )
    ending.callback(site.stop)
    fpm, port = php_fpm(site.folder)
    ending.callback(fpm.stop)
    fpm.start()
    site.web.command = web_server(site.folder, site.root, site.port, port)
    site.web.restart()
    return site


def test_a_save_and_a_withdrawal_reach_a_visitor_with_two_workers(hosted, tmp_path, page):
    site, edition = hosted, Edition(hosted, tmp_path / "tei")

    def save(id, **fields):
        reply = site.rest("POST", f"wp/v2/pages/{edition.posts[id]}", fields, "editor")
        assert reply.status == 200

    # MySQL asks more of a user's first login than of later ones.
    site.sql("FLUSH PRIVILEGES")
    workers = [site.worker, site.add_worker()]
    for worker in workers:
        worker.start()
    with watched(edition):
        edition.wait_until_right()
        for number in range(6):
            edition.truth["fulda"] = ["A", f"Ä.{number}"]
            save("fulda", meta={"msitem-corresp": edition.truth["fulda"]})
            if number == 3:
                workers[0].stop()
        edition.wait_until_right()

        page.goto(site.link(site.add_page("graphs", "[affinitas]")))
        page.locator(".affinitas-viewer canvas").first.wait_for()
        page.goto("about:blank")
        assert site.get(MANIFEST).headers["Cache-Control"] == "private, no-store"

        workers[1].stop()
        del edition.truth["fulda"]
        save("fulda", status="draft")
        assert site.get(MANIFEST).status == 404
        workers[0].start()
    assert site.get(MANIFEST).json["counts"]["manuscripts"] == len(edition.truth)
    assert site.php_problems() == []
    assert not any("Traceback" in worker.log() for worker in workers)


@pytest.mark.parametrize(
    "hosted", [(partial(nginx, cache=True), MariaDB)], indirect=True, ids=["nginx"]
)
def test_edits_and_withdrawals_pass_a_cache_that_nobody_can_purge(hosted, tmp_path, new_page):
    site = hosted
    (tmp_path / "tei").mkdir(exist_ok=True)
    site.configure(append_relatives=True)
    contents = {"own": "AB", "sister": "AB", "cousin": "AC", "stranger": "D"}
    posts = {id: site.add_manuscript(id, list(texts)) for id, texts in contents.items()}
    site.worker.start()
    site.wait_for_publication()

    def relatives(scripts):
        page = new_page(java_script_enabled=scripts)
        assert page.goto(f"{site.url}/mss/own/").headers["x-cache"] == "HIT"
        if not scripts:
            page.get_by_role("button", name="Show the closest relatives").click()
        page.locator(".affinitas-site-kin, .affinitas-site-notice").wait_for()
        return page.locator(".affinitas-block").inner_text().lower()

    site.get("/mss/own/")
    site.get("/wp-json/affinitas/v1/current")
    assert all(
        "sister" in seen and "stranger" not in seen for seen in map(relatives, (True, False))
    )

    before = site.published()
    site.rest("POST", f"wp/v2/pages/{posts['stranger']}", {"meta": {TEXTS: ["A", "B"]}}, "editor")
    after = site.wait_for_publication(after=before)
    assert all("stranger" in seen for seen in map(relatives, (True, False)))
    assert site.rest("POST", "affinitas/v1/current").json["publication"] == after["publication"]

    site.worker.stop()
    site.sql("UPDATE wp_posts SET post_status = 'draft' WHERE ID = %s", posts["sister"])
    assert all(
        "stranger" in seen and "sister" not in seen for seen in map(relatives, (True, False))
    )
    site.rest("POST", f"wp/v2/pages/{posts['stranger']}", {"status": "draft"}, "editor")
    assert all("not available" in seen for seen in map(relatives, (True, False)))
    assert site.php_problems() == []


@pytest.mark.parametrize("basedir", ["'s3://bucket/uploads'", "$uploads['basedir']"])
def test_a_plugin_that_offloads_the_uploads_leaves_the_graphs_alone(make_site, basedir):
    site = make_site(worker=True)
    post = site.add_manuscript("a", ["A"])
    wait_for_contents(site, {"a": ["A"]})
    site.worker.stop()
    site.add_mu_plugin("offloading", OFFLOADING % basedir)
    address = site.php(r"return Affinitas\output_url( 'manifest.json' );")
    assert address.startswith(site.url + MANIFEST)
    site.rest("POST", f"wp/v2/pages/{post}", {"status": "draft"}, "editor")
    assert site.get(address).status == 404


def test_a_plugin_that_moves_the_uploads_takes_the_graphs_along(make_site, tmp_path):
    site = make_site(worker=True, worker_environment={"AFFINITAS_UPLOADS": str(tmp_path)})
    site.add_mu_plugin("moving", OFFLOADING % f"'{tmp_path}'")
    site.add_manuscript("a", ["A"])
    wait_until(lambda: site.rest("GET", "affinitas/v1/status", role="editor").json["publication"])
