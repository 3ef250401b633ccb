"""The throwaway stack is what other tests take it for."""

import pymysql
import pytest

from stack.importing import Page, import_pages
from stack.service import StackError, free_port, listens


def test_pages_are_served_and_rest_knows_roles(make_site):
    site = make_site(plugin=None)
    post = site.add_manuscript("Codex-A", ["b", "a", "b"], post_title="Codex Ä")
    assert "Codex Ä" in site.get("/mss/codex-a/").text
    assert site.php("return get_post_meta( $post, 'msitem-corresp' );", post=post) == list("bab")
    assert site.rest("GET", "wp/v2/users/me").status == 401
    assert site.rest("GET", "wp/v2/users/me?context=edit", role="editor").json["roles"] == [
        "editor"
    ]
    assert site.get("/wp-json/").json["name"] == "Test edition"
    assert site.php_problems() == []
    site.php("trigger_error( 'noticed' );")
    assert "noticed" in site.php_problems()[0]
    with pytest.raises(StackError, match="undefined function"):
        site.php("nonsense();")


def test_the_worker_can_only_read(make_site):
    site = make_site(plugin=None)
    with pymysql.connect(
        host="127.0.0.1",
        port=site.servers.mariadb.port,
        user=site.worker_environment["AFFINITAS_DB_USER"],
        password=site.worker_environment["AFFINITAS_DB_PASSWORD"],
        database=site.database,
    ) as connection:
        assert connection.cursor().execute("SELECT * FROM wp_posts") == 1
        with pytest.raises(pymysql.OperationalError, match="denied"):
            connection.cursor().execute("DELETE FROM wp_posts")


def test_options_take_effect(make_site):
    site = make_site(
        plugin=None, phpredis=False, locale="de_DE", theme="classic", table_prefix="x_"
    )
    facts = "return [ class_exists( 'Redis' ), __( 'Pages' ), wp_is_block_theme(), $wpdb->posts ];"
    assert site.php(facts) == [False, "Seiten", False, "x_posts"]


def test_a_network_has_separate_sites(make_site, new_page):
    site = make_site(plugin=None, multisite=True)
    second = site.add_blog("second")
    posts = import_pages(second, [Page("A.1", "Codex <A>"), Page("a.1", "Its namesake")])
    assert second.link(posts["a.1"]) == f"{site.url}/second/mss/a-1-2/"
    assert "Codex &lt;A&gt;" in second.get("/mss/a-1/").text
    assert site.get("/mss/a-1/").status == 404
    assert second.php("return wp_upload_dir()['basedir'];") == str(second.uploads)
    assert second.rest("GET", "wp/v2/users/me", role="editor").status == 200
    page = new_page(second, "editor")
    page.goto(f"{second.url}/wp-admin/post.php?action=edit&post={posts['A.1']}")
    page.get_by_role("button", name="Update").or_(
        page.get_by_role("button", name="Save", exact=True)
    ).wait_for()
    assert site.php_problems() == []


def test_each_service_stops_and_starts_alone(make_site):
    site = make_site(plugin=None)
    for service, port in [
        (site.web, site.port),
        (site.servers.redis, site.servers.redis.port),
        (site.servers.mariadb, site.servers.mariadb.port),
    ]:
        service.pause()
        service.stop()
        assert not listens(port)
        service.start()
    assert site.get().status == 200
    assert site.redis.ping()


def test_no_port_is_given_out_twice():
    def holder():
        """Its ports are free again after the test."""

    ports = [free_port(holder) for _ in range(600)]  # by chance alone, a dozen would repeat
    assert len(set(ports)) == len(ports)
    assert not listens(ports[0])
