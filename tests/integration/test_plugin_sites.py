"""The plugin on sites as they really are: networks, caches, any Redis or none, and its removal."""

import shutil

import pytest

from stack import CHECKOUT
from stack.servers import Redis
from stack.service import free_port, run
from tests.support.admin import (
    CLASSIC_EDITOR,
    Session,
    files_online,
    meta_rows,
    put_files_online,
    stored_settings,
    take_nudges,
    wait_for_state,
    words,
)

DRAFT = "wp_update_post( [ 'ID' => $post, 'post_status' => 'draft' ] );"
UNINSTALL = "uninstall_plugin( 'affinitas/affinitas.php' );"


def test_the_sites_of_a_network_are_kept_apart(make_site):
    main = make_site(multisite=True, table_prefix="net_")
    second = main.add_blog("second")
    assert "Five steps" in words(Session(second).tab())
    post = second.add_manuscript("codex", ["a"])
    assert set(take_nudges(main)) == {1, 2}

    Session(second).act("settings", "save_settings", {"groups": "3"})
    assert (stored_settings(main), stored_settings(second)["groups"]) == ({"version": 2}, 3)
    assert take_nudges(main) == [2]
    main.user("editor")
    stranger = Session(main)
    assert stranger.get(f"{second.url}/wp-admin/admin.php?page=affinitas").status == 403

    for way in (
        f"switch_to_blog( 2 ); {DRAFT} restore_current_blog();",
        "update_archived( 2, 1 );",
    ):
        for blog in main, second:
            put_files_online(blog)
        main.php(way, post=post)
        assert (len(files_online(main)), files_online(second), take_nudges(main)) == (4, [], [2])

    put_files_online(second)
    main.deactivate()
    assert files_online(main) == files_online(second) == []
    main.php(UNINSTALL)
    assert main.sql("SELECT 1 FROM net_2_options WHERE option_name LIKE 'affinitas%%'") == []
    assert not second.output.exists()
    assert main.php_problems() == []


def test_deactivating_stops_everything_and_uninstalling_keeps_the_meta(site):
    post = site.add_manuscript("codex", ["b", "a", "b"])
    site.add_page("graphs", "[affinitas]")
    Session(site).act("settings", "save_settings", {"groups": "3"})
    site.worker.start()
    site.wait_for_publication()

    site.deactivate()
    assert site.published() is None
    site.php("update_post_meta( $post, 'origPlace', 'Metz' );", post=post)
    assert site.rest("GET", "affinitas/v1/current").status == 404
    assert not site.redis.exists("affinitas:site:1:pending")
    site.activate()
    assert site.wait_for_publication()["settings"]["groups"] == 3

    site.deactivate()
    site.worker.stop()
    site.redis.set("affinitas:someone-else", "kept")
    site.php(UNINSTALL)
    assert (
        site.sql("SELECT option_name FROM wp_options WHERE option_name LIKE '%%affinitas%%'") == []
    )
    assert site.sql("SELECT 1 FROM wp_postmeta WHERE meta_key LIKE '%%affinitas%%'") == []
    assert not site.output.exists()
    assert site.redis.keys("affinitas:site:*") == []
    assert site.redis.get("affinitas:someone-else") == "kept"
    assert meta_rows(site, post) == ["b", "a", "b"]
    assert site.php_problems() == []


def test_without_phpredis_the_page_says_so_and_the_sweep_does_the_job(make_site):
    site = make_site(phpredis=False, worker=True)
    post = site.add_manuscript("codex", ["a"])
    site.wait_for_publication(where=lambda manifest: manifest["counts"]["manuscripts"] == 1)
    said = words(Session(site).tab())
    assert "PHP lacks the extension for Redis" in said
    assert "Visitors see result" in said
    assert wait_for_state(site, "no-phpredis")["age"] >= 0
    site.worker.stop()
    site.php(DRAFT, post=post)
    assert files_online(site) == []
    assert site.php_problems() == []


def test_a_persistent_object_cache_hides_no_change(site):
    shutil.copy(CHECKOUT / "tests/support/object-cache.php", site.root / "wp-content")
    site.add_mu_plugin("classic", CLASSIC_EDITOR)
    editor, post = Session(site), site.add_manuscript("codex", ["a", "b"])
    route = f"wp/v2/pages/{post}"
    assert site.rest("GET", route).json["meta"]["msitem-corresp"] == ["a", "b"]
    editor.send(editor.editor(post), {"affinitas[msitem-corresp]": "b\na\nb"})
    assert site.rest("GET", route).json["meta"]["msitem-corresp"] == ["b", "a", "b"]

    query = "UPDATE wp_options SET option_value = %s WHERE option_name = 'affinitas_settings'"
    site.sql(query, '{"version":2,"leave_out_texts":["a"]}')
    assert site.php("return get_option( 'affinitas_settings' );") == '{"version":2}'
    assert "Saved." in words(editor.act("settings", "save_settings", {"groups": "3"}))
    assert stored_settings(site) == {"version": 2, "leave_out_texts": ["a"], "groups": 3}

    site.worker.start()
    status = wait_for_state(site, "current")
    assert site.rest("GET", "affinitas/v1/current").json["publication"] == status["publication"]
    site.worker.stop()
    site.php("get_post( $post ); set_post_type( $post, 'post' );", post=post)
    assert files_online(site) == []
    assert site.php_problems() == []


def test_a_withdrawal_empties_page_caches_once_and_follows_a_moved_uploads_folder(make_site):
    site = make_site(constants={"UPLOADS": "media"})
    site.uploads = site.root / "media"
    purges = site.folder / "purges"
    site.add_mu_plugin(
        "caches",
        f"""function wp_cache_clear_cache() {{ file_put_contents( '{purges}', 'a', FILE_APPEND ); }}
        add_action( 'litespeed_purge_all', 'wp_cache_clear_cache' );
        add_action( 'affinitas_taken_offline', 'wp_cache_clear_cache' );""",
    )
    posts = [site.add_manuscript(name, ["a"]) for name in "xyz"]
    put_files_online(site)
    assert not purges.exists()
    site.php(f"foreach ( $posts as $post ) {{ {DRAFT} }}", posts=posts)
    assert (files_online(site), purges.read_text()) == ([], "aaa")


@pytest.fixture
def guarded_redis(tmp_path_factory):
    """With a password that needs quoting, on a port, a socket and a port with TLS."""
    folder, port = tmp_path_factory.mktemp("r"), free_port()
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    run("openssl", *request.split(), "-keyout", key, "-out", certificate)
    tls = f"--tls-port {port} --tls-auth-clients no --tls-key-file {key}"
    server = Redis(folder, "p@ss/w:rd#", [*tls.split(), "--tls-cert-file", str(certificate)])
    server.start()
    yield server, port, certificate
    server.stop()


def test_redis_with_a_password_a_socket_or_tls_and_a_prefix(site, guarded_redis):
    server, port, certificate = guarded_redis
    login = "p%40ss%2Fw%3Ard%23@"
    for url, arrives in [
        (server.url(5), True),
        (server.url(5).replace("//:", "//default:"), True),
        (f"unix://:{login}{server.socket}?db=5", True),
        (f"rediss://:{login}127.0.0.1:{port}/5?ssl_ca_certs={certificate}", True),
        (f"rediss://:{login}127.0.0.1:{port}/5", False),  # a certificate that nobody vouches for
        (f"redis://127.0.0.1:{server.port}/5", False),
        ("nonsense", False),
    ]:
        site.define(AFFINITAS_REDIS_URL=url, AFFINITAS_REDIS_PREFIX="edition:")
        site.add_manuscript("codex", ["a"])
        with server.client(5) as client:
            assert client.llen("edition:jobs") == arrives, url
            client.flushdb()
        state = site.rest("GET", "affinitas/v1/status", role="editor").json["state"]
        assert state == ("no-worker" if arrives else "no-redis"), url
    assert site.php_problems() == []
