"""A page that is deleted and made anew in one request was not withdrawn. A codex with two pages
is withdrawn by either."""

import pytest

from affinitas.jobs.build import Request, build_site
from affinitas.jobs.environment import read_environment
from affinitas.jobs.link import Link
from affinitas.jobs.sweep import look
from stack.service import StackError, wait_until
from tests.support.loop import all_bytes, nodes

INSERT = """$new = wp_insert_post( [ 'post_type' => 'page', 'post_status' => 'publish',
    'post_name' => $slug, 'post_title' => $slug,
    'post_parent' => get_page_by_path( 'mss' )->ID ] );
add_post_meta( $new, 'tei-xml-id', $slug );
add_post_meta( $new, 'msitem-corresp', 'a b' );"""
DELETE = "wp_delete_post( $post, true );"
STATUS = "wp_update_post( [ 'ID' => $post, 'post_status' => '{}' ] );".format
REFRESHES = {
    "deleted": DELETE + INSERT,
    "trashed": "wp_trash_post( $post );" + INSERT,
    "made first": INSERT + DELETE,
    "twice": f"{DELETE}{INSERT} $post = $new; {DELETE}{INSERT}",
    "drafted and published": STATUS("draft") + STATUS("publish") + "$new = $post;",
}
WITHDRAWALS = {
    "another id": DELETE + "$slug = 'another';" + INSERT,
    "back as a draft": DELETE + INSERT.replace("'publish'", "'draft'"),
    "back and gone": f"{DELETE}{INSERT} $post = $new; {DELETE}",
}
CODEX = """<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="{}"><teiHeader><msDesc><msIdentifier>
<settlement>Metz</settlement><repository>BM</repository><idno>MS 5</idno></msIdentifier>
<msContents>{}</msContents></msDesc></teiHeader></TEI>"""


def build(site, **variables):
    environment = read_environment(site.worker_environment | variables)
    return build_site(environment, Request(1), lambda *progress: None).kind


def look_for_withdrawals(site):
    environment = read_environment(site.worker_environment)
    look(environment, Link(environment), 1)


@pytest.fixture
def site(module_site):
    module_site.sql("DELETE FROM wp_posts WHERE post_name <> 'mss'")
    module_site.sql("DELETE FROM wp_options WHERE option_name LIKE %s", "affinitas_leaving%")
    yield module_site
    assert module_site.php_problems() == []


@pytest.fixture
def post(site):
    site.add_manuscript("kin", ["a", "b"])
    site.add_manuscript("stranger", ["c"])
    post = site.add_manuscript("codex", ["a", "b"])
    build(site)
    return post


def relatives_on(site, post):
    show = "$GLOBALS['post'] = get_post( $post ); return do_shortcode( '[affinitas_relatives]' );"
    return site.php(show, post=post)


@pytest.mark.parametrize("way", REFRESHES)
def test_a_refreshed_manuscript_stays_online_and_linked(site, post, way):
    before = site.published()
    new = site.php(REFRESHES[way] + "return $new;", post=post, slug="codex")
    assert site.published() == before
    assert site.get(f"/?p={post}").headers["Location"] == site.link(new)
    assert site.link(new) in relatives_on(site, nodes(site)["kin"]["page"])
    assert "/mss/kin/" in relatives_on(site, new)

    look_for_withdrawals(site)
    assert site.published() == before
    build(site)
    assert nodes(site)["codex"]["page"] == new


@pytest.mark.parametrize("way", WITHDRAWALS)
def test_a_manuscript_that_is_not_back_is_withdrawn(site, post, way):
    site.php(WITHDRAWALS[way], post=post, slug="codex")
    assert site.published() is None


def test_an_older_page_with_the_same_id_is_no_heir(site, post):
    site.add_manuscript("codex", ["x"])
    site.php(DELETE, post=post)
    assert site.published() is None


def test_an_heir_is_withdrawn_before_any_build_has_seen_it(site, post):
    new = site.php(DELETE + INSERT + "return $new;", post=post, slug="codex")
    site.php("set_post_type( $post, 'post' );", post=new)
    assert site.published() is None
    assert site.get(f"/?p={post}").status == 404


def test_the_worker_awaits_a_request_under_way_but_not_one_that_died(site, post):
    before = site.published()
    with pytest.raises(StackError):
        site.php(DELETE + "exec( 'kill -9 ' . getmypid() );", post=post)
    assert (build(site), site.published()) == ("superseded", before)
    site.sql(
        "UPDATE wp_options SET option_value = CONCAT(UNIX_TIMESTAMP() - 31, %s)"
        " WHERE option_name = %s",
        *(f" {post}", f"affinitas_leaving_{post}"),
    )
    build(site)
    assert "codex" not in nodes(site)


def test_the_graphs_stay_online_through_many_refreshes_beside_a_worker(site):
    posts = {f"ms-{n}": site.add_manuscript(f"ms-{n}", ["a", "b"]) for n in range(4)}
    watch = "is_file( $manifest ) || throw new Exception( 'offline' );"
    refresh = f"{watch} {DELETE} usleep( 300000 ); {INSERT} {watch} return $new;"
    site.worker.start()
    try:
        site.wait_for_publication(where=lambda manifest: manifest["counts"]["manuscripts"] == 4)
        for slug in [*posts] * 3:
            manifest = str(site.output / "manifest.json")
            posts[slug] = site.php(refresh, post=posts[slug], slug=slug, manifest=manifest)
            assert site.published()["counts"]["manuscripts"] == 4
        wait_until(lambda: {id: node["page"] for id, node in nodes(site).items()} == posts)
    finally:
        site.worker.stop()


@pytest.mark.parametrize("gone", ["fuller", "shorter"])
def test_either_page_withdraws_a_codex_that_is_described_twice(site, tmp_path, gone):
    works = {"fuller": ["w1", "w2"], "shorter": ["w3"], "unpublished": ["w4", "w5", "arcanum"]}
    for name, keys in works.items():
        items = "".join(f'<msItem><title key="{key}">{key}</title></msItem>' for key in keys)
        (tmp_path / f"{name}.xml").write_text(CODEX.format(name, items))
    posts = {name: site.add_manuscript(name) for name in ("fuller", "shorter")}
    site.add_manuscript("unpublished", post_status="draft")
    build(site, AFFINITAS_TEI=str(tmp_path))
    assert list(nodes(site)) == ["fuller"]
    assert b"arcanum" not in all_bytes(site.output)

    site.sql("UPDATE wp_posts SET post_status = 'draft' WHERE ID = %s", posts[gone])
    assert "MS 5" not in site.php("return do_shortcode( '[affinitas]' );")
    look_for_withdrawals(site)
    assert site.published() is None
