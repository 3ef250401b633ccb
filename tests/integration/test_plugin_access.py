"""Who may do what, how often, and what no page gives away."""

import pytest

from tests.support.admin import (
    CLASSIC_EDITOR,
    Session,
    meta_rows,
    stored_settings,
    take_nudges,
    words,
)

MANAGERS = ["editor", "administrator"]
OTHERS = [None, "subscriber", "contributor", "author"]
TABS = ["", "-report", "-texts", "-names", "-left-out", "-settings"]
FIELDS = {"profile": "capitularia", "ids": "a", "id": "b", "kind": "texts"}
# Gives each role a valid nonce of its own, so that only the capability stands in its way.
NONCES = """add_action( 'init', function () {
    if ( isset( $_GET['nonce_for'] ) ) { exit( wp_create_nonce( $_GET['nonce_for'] ) ); }
} );"""


@pytest.fixture(scope="module")
def site(make_module_site):
    site = make_module_site(settings={"leave_out_texts": ["b"]})
    site.add_mu_plugin("helpers", CLASSIC_EDITOR + NONCES)
    yield site
    assert site.php_problems() == []


def nonce(session, action):
    return session.get(f"../?nonce_for=affinitas_{action}").text


def state(site):
    posts = site.sql("SELECT ID FROM wp_posts WHERE post_type = 'page'")
    checklist = site.sql("SELECT * FROM wp_options WHERE option_name = 'affinitas_checklist'")
    return stored_settings(site), posts, checklist, site.redis.llen("affinitas:jobs")


@pytest.fixture(scope="module")
def actions(site):
    """By script, all that are registered, so that a new screen's are tried too."""
    hooks = site.php(
        """require WP_PLUGIN_DIR . '/affinitas/includes/admin/hooks.php';
        return array_values( preg_grep( '/^(admin_post|wp_ajax).*affinitas/',
            array_keys( $GLOBALS['wp_filter'] ) ) );"""
    )
    scripts = {"admin_post_": "admin-post", "wp_ajax_": "admin-ajax"}  # none is for visitors
    found = [(scripts[prefix], name) for prefix, name in (h.split("affinitas_") for h in hooks)]
    assert {("admin-post", "save_settings"), ("admin-ajax", "panel")} < set(found)
    return {script: [name for each, name in found if each == script] for script in scripts.values()}


@pytest.mark.parametrize("role", OTHERS)
def test_other_roles_are_refused_even_with_a_valid_nonce(site, actions, role):
    session, before = Session(site, role), state(site)
    for tab in TABS:
        assert session.get(f"admin.php?page=affinitas{tab}").status == (403 if role else 302)
    for script, names in actions.items():
        for action in names:
            fields = FIELDS | {"_wpnonce": nonce(session, action)}
            reply = session.post(f"{script}.php?action=affinitas_{action}", fields)
            assert reply.status == (403 if role else 400), action
    for method, route in ("GET", "status"), ("POST", "recompute"):
        assert site.rest(method, f"affinitas/v1/{route}", role=role).status == (
            403 if role else 401
        )
    assert 'id="affinitas"' not in session.get("index.php").text
    assert state(site) == before


@pytest.mark.parametrize("role", MANAGERS)
def test_editors_and_administrators_need_the_right_nonce(site, actions, role):
    session, before = Session(site, role), state(site)
    for wrong in ({}, {"_wpnonce": nonce(session, "other")}):
        for script, names in actions.items():
            for action in names:
                address = f"{script}.php?action=affinitas_{action}"
                assert session.post(address, FIELDS | wrong).status == 403, action
    route = "../?rest_route=/affinitas/v1/recompute"
    assert session.post(route, {}).status == 401
    assert session.post(route, {"_wpnonce": "0" * 10}).status == 403
    assert state(site) == before

    assert session.post(route, {"_wpnonce": session.rest_nonce()}).status == 200
    for tab in TABS:
        assert session.get(f"admin.php?page=affinitas{tab}").status == 200


def test_an_author_edits_only_his_own_manuscripts_and_leaves_none_out(make_site):
    site = make_site(settings={"post_type": "post", "parent": ""})
    site.add_mu_plugin("classic", CLASSIC_EDITOR)
    author, number = Session(site, "author"), site.user("author").id
    own, other = (
        site.add_manuscript(f"by-{who}", ["a"], post_type="post", post_parent=0, post_author=who)
        for who in (number, 1)
    )
    changes = {"affinitas[leave-out]": "1", "affinitas_was[leave-out]": ""}
    author.send(author.editor(own), changes | {"affinitas[msitem-corresp]": "b"})
    body = {"meta": {"msitem-corresp": ["b"]}}
    assert site.rest("POST", f"wp/v2/posts/{other}", body, "author").status == 403
    assert (meta_rows(site, own), meta_rows(site, other)) == (["b"], ["a"])
    assert "leave_out_manuscripts" not in stored_settings(site)


def test_recomputing_is_limited_to_twelve_times_a_minute(site):
    editor = Session(site)
    take_nudges(site)
    first = site.rest("POST", "affinitas/v1/recompute", role="editor")
    assert 0 < site.redis.ttl("affinitas:site:1:recomputes") <= 60
    site.redis.expire("affinitas:site:1:recomputes", 3600)  # however slow this machine is
    rest = [site.rest("POST", "affinitas/v1/recompute", role="editor") for _ in range(12)]
    assert [reply.status for reply in [first, *rest]] == [200] * 12 + [429]
    assert "12 times a minute" in words(editor.act("", "recompute"))
    assert site.redis.hget("affinitas:site:1:pending", "force") == "1"
    assert take_nudges(site) == [1] * 12


def test_the_publication_id_is_public_and_never_cached(site):
    reply = site.rest("GET", "affinitas/v1/current")
    assert reply.json == {"publication": None, "fingerprint": None}
    assert "no-store" in reply.headers["Cache-Control"]


def test_no_page_or_log_shows_a_credential(make_site):
    site = make_site()
    site.define(AFFINITAS_REDIS_URL=site.servers.redis.url().replace("//", "//me:wrong-secret@"))
    admin = Session(site, "administrator")
    post = site.add_manuscript("codex", ["a"])
    pages = [f"admin.php?page=affinitas{tab}" for tab in TABS]
    pages += ["index.php", "site-health.php", f"post.php?post={post}&action=edit"]
    shown = [admin.get(page).text for page in pages]
    refusal = site.rest("POST", "affinitas/v1/recompute", role="editor")
    shown += [refusal.text, site.rest("GET", "affinitas/v1/status", role="editor").text]
    assert refusal.status == 503
    assert "Redis cannot be reached" in shown[0]
    for secret in ("wrong-secret", site.constants["DB_PASSWORD"]):
        assert not any(secret in text for text in [*shown, site.debug_log()])
