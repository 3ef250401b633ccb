"""Nothing of a withdrawn manuscript stays on a page, or in a copy that someone keeps of one."""

import html

import pytest

from stack.web import request
from tests.support.edition import (
    CODICES,
    FORM,
    MEMBER,
    SAMPLE,
    VIEWS,
    parsed,
    publish,
    sample_edition,
    with_parts,
)

WITHDRAWN = CODICES[SAMPLE.families[0][1]]
CALM = "The results are not available at present."
EVERYTHING = (
    "[affinitas]"
    f'[affinitas_relatives manuscript="{WITHDRAWN.id}"]'
    f'[affinitas_relatives text="{WITHDRAWN.texts[0]}" count="10"]'
    '<!-- wp:affinitas/collections {"show":"all","count":50} /-->'
)
# As the common plugins do, it keeps a page for good unless the constant forbids it.
PAGE_CACHE = """
$cached = WP_CONTENT_DIR . '/cached-' . md5( $_SERVER['REQUEST_URI'] );
if ( PHP_SAPI === 'cli-server' && $_SERVER['REQUEST_METHOD'] === 'GET' ) {
    if ( is_file( $cached ) ) {
        header( 'X-Cache: hit' );
        exit( file_get_contents( $cached ) );
    }
    ob_start( function ( $page ) use ( $cached ) {
        defined( 'DONOTCACHEPAGE' ) || file_put_contents( $cached, $page );
        return $page;
    } );
}
"""


@pytest.fixture(scope="module")
def edition(make_module_site, tmp_path_factory):
    # The block theme's own menu lists every page, with or without a password.
    edition = sample_edition(make_module_site, tmp_path_factory.mktemp("tei"), "classic")
    edition.posts["everything"] = edition.site.add_page("everything", EVERYTHING)
    edition.site.add_mu_plugin("page-cache", PAGE_CACHE)
    return edition


@pytest.fixture
def site(edition):
    yield edition.site
    assert edition.site.php_problems() == []


def pages_that_name(edition, codex):
    rest = f"/?rest_route=/wp/v2/pages/{edition.posts['everything']}"
    addresses = ("/everything/", "/relatives/", edition.address(MEMBER))
    bodies = {to: with_parts(edition.site, to) + edition.site.visit(to).text for to in addresses}
    bodies["REST"] = edition.site.get(rest).json["content"]["rendered"]
    traces = (codex.id, codex.label, f"page_id={edition.posts[codex.id]}")
    return [to for to, body in bodies.items() if any(t in html.unescape(body) for t in traces)]


@pytest.mark.parametrize(
    "change",
    [
        "post_status = 'draft'",
        "post_status = 'private'",
        "post_status = 'future'",
        "post_status = 'trash'",
        "post_password = 'secret'",
        "post_parent = 0",
        "ID = ID + 5000",
    ],
)
def test_lists_forget_at_once_what_sql_withdraws_while_the_files_still_have_it(
    edition, site, change
):
    post = edition.posts[WITHDRAWN.id]
    (parent,) = site.sql("SELECT post_parent FROM wp_posts WHERE ID = %s", post)[0]
    assert len(pages_that_name(edition, WITHDRAWN)) == 4
    site.sql(f"UPDATE wp_posts SET {change} WHERE ID = %s", post)
    try:
        assert pages_that_name(edition, WITHDRAWN) == []
        pictures = parsed(site.visit("/everything/").text).xpath(
            "//img[contains(@src, 'pictures/')]"
        )
        assert pictures
        assert not any(WITHDRAWN.label in site.get(image.get("src")).text for image in pictures)
    finally:
        site.sql(
            "UPDATE wp_posts SET ID = %s, post_status = 'publish', post_password = '',"
            " post_parent = %s WHERE post_name = %s",
            *(post, parent, WITHDRAWN.id),
        )


def test_pages_with_a_view_are_cached_and_name_no_other_manuscript(edition, site):
    for address in [edition.address(MEMBER), "/everything/", *(f"/{slug}/" for slug in VIEWS)]:
        assert site.get(address).headers["Cache-Control"] is None
        cached = site.get(address)
        assert cached.headers["X-Cache"] == "hit"
        named = [each for each in CODICES.values() if each.id in cached.text]
        named += [each for each in CODICES.values() if each.label in html.unescape(cached.text)]
        assert {each.id for each in named} <= {MEMBER.id}
        assert "no-cache" in site.visit(address).headers["Cache-Control"]


def test_a_site_can_have_its_views_in_pages_that_are_never_cached(site):
    site.add_mu_plugin(
        "in-page", "isset( $_GET['in-page'] ) && define( 'AFFINITAS_VIEWS_IN_PAGE', true );"
    )
    for reply in site.get("/relatives/?in-page"), site.get("/relatives/?in-page"):
        assert WITHDRAWN.label in html.unescape(reply.text)
        assert (reply.headers["X-Cache"], "no-cache" in reply.headers["Cache-Control"]) == (
            None,
            True,
        )


@pytest.mark.parametrize("form", ["=", "=xyz", "[]=1", "=" + "00" * 80])
def test_a_part_that_the_site_did_not_seal_is_refused(site, form):
    assert (
        request("POST", f"{site.url}/relatives/", f"affinitas-part{form}".encode(), FORM).status
        == 400
    )


def test_a_list_in_the_footer_of_a_classic_theme_still_sends_its_headers(site):
    footer = "isset( $_GET['footer'] ) && print do_shortcode( '[affinitas_collections]' )"
    site.add_mu_plugin("footer", f"add_action( 'wp_footer', fn() => {footer} );")
    reply = site.visit("/mss/?footer")
    assert "Core texts" in reply.text
    assert "no-cache" in reply.headers["Cache-Control"]


def test_feeds_excerpts_embeds_and_search_indexes_get_no_list(site):
    index = "update_option( 'index', apply_filters( 'the_content', $post->post_content ) )"
    site.add_mu_plugin("index", f"add_action( 'save_post', fn( $id, $post ) => {index}, 10, 2 );")
    post = site.add_page("news", f"<p>Tidings</p>{EVERYTHING}", post_type="post")
    assert WITHDRAWN.label in site.visit("/news/").text
    copies = [site.get(to).text for to in ("/feed/", "/feed/atom/", "/?s=tidings", "/news/embed/")]
    copies.append(site.rest("GET", f"wp/v2/posts/{post}").json["excerpt"]["rendered"])
    copies.append(site.php("return get_option( 'index' );"))
    for copy in copies:
        assert "Tidings" in copy
        assert not any(codex.label in html.unescape(copy) for codex in SAMPLE.manuscripts)


def test_a_page_survives_the_files_going_offline_while_it_is_rendered(site):
    site.add_mu_plugin(
        "meanwhile",
        """isset( $_GET['meanwhile'] ) && add_filter( 'gettext_affinitas', function ( $text ) {
            $text === 'Closest relative (CS-VS)' && Affinitas\\take_offline();
            return $text;
        } );""",
    )
    reply = site.visit("/everything/?meanwhile")
    assert site.published() is None
    assert (reply.status, "Core texts" in reply.text) == (200, True)
    publish(site)


def test_after_a_withdrawal_pages_are_calm_until_the_next_result(edition, site):
    route = f"wp/v2/pages/{edition.posts[WITHDRAWN.id]}"
    assert len(pages_that_name(edition, WITHDRAWN)) == 4
    site.rest("POST", route, {"status": "draft"}, "editor")
    assert pages_that_name(edition, WITHDRAWN) == []
    addresses = [edition.address(MEMBER), *(f"/{slug}/" for slug in VIEWS)]
    for address in addresses:
        (block,) = parsed(site.visit(address).text).find_class("affinitas-block")
        assert block.text_content().startswith(CALM)
        assert CALM in with_parts(site, address)
        assert block.xpath(".//a | .//img") == []

    publish(site)
    assert pages_that_name(edition, WITHDRAWN) == []
    assert not any(CALM in with_parts(site, address) for address in addresses)

    site.rest("POST", route, {"status": "publish"}, "editor")
    publish(site)
    assert len(pages_that_name(edition, WITHDRAWN)) == 4
