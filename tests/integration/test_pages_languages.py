"""One site with German and English visitors at once, and with pages for its texts."""

import html
import re

import pytest

from tests.support.edition import parsed, publish, texts_of, with_parts

# As qTranslate, Polylang and WPML do, by the address.
LANGUAGES = """
add_filter( 'locale', fn ( $locale ) => isset( $_GET['de'] ) ? 'de_DE' : $locale );
add_filter( 'wpml_object_id', fn ( $id ) =>
    ( isset( $_GET['de'] ) ? get_post_meta( $id, 'german', true ) : 0 ) ?: $id );
"""
CONTENTS = {
    "sens": ["BK.20a", "BK.139", "Mordek.27"],
    "tours": ["BK.20a", "BK.139", "Mordek.27"],
    "fulda": ["BK.139", "BK.40"],
}


@pytest.fixture(scope="module")
def edition(make_module_site):
    site = make_module_site(theme="classic", settings={"profile": "capitularia"})
    site.configure(append_relatives=True)
    site.add_mu_plugin("languages", LANGUAGES)
    for id, texts in CONTENTS.items():
        site.add_manuscript(id, texts)
    site.add_page("graph", '[affinitas graph="texts-tfidf"]')
    site.add_page("downloads", "[affinitas_downloads]")
    publish(site)
    return site


@pytest.fixture
def site(edition):
    yield edition
    edition.php(
        "foreach ( get_posts( [ 'post_type' => 'page', 'post_status' => 'any', 's' => 'relatives',"
        " 'numberposts' => -1 ] ) as $page ) wp_delete_post( $page->ID, true );"
    )
    assert edition.php_problems() == []


def add_text(site, slug, id=None, **fields):
    post = site.add_page(slug, "[affinitas_relatives]", **fields)
    site.php("add_post_meta( $post, 'tei-xml-id', $id );", post=post, id=id or slug)
    return post


def linked(site, address="/mss/sens/"):
    links = parsed(with_parts(site, address).replace("</html>", "")).xpath(
        "//a[bdi[@class='affinitas-site-id']]"
    )
    return {link[0].text: link.get("href").removeprefix(site.url) for link in links}


def test_texts_link_to_their_public_pages_however_the_ids_are_typed(site):
    assert linked(site) == {}
    add_text(site, "bk-nr-139")
    add_text(site, "herstal", " BK-Nr-020a ")
    add_text(site, "mordek-nr-27", post_status="draft")
    add_text(site, "bk-nr-13")
    assert linked(site) == {"BK.139": "/bk-nr-139/", "BK.20a": "/herstal/"}
    assert sorted(site.rest("POST", "affinitas/v1/text-pages").json["texts"]) == [
        "BK.139",
        "BK.20a",
    ]
    assert site.get("/?affinitas-text=BK.20a").headers["Location"] == f"{site.url}/herstal/"
    assert site.get("/?affinitas-text=Mordek.27").status == 404


@pytest.mark.parametrize("change", ["post_status = 'private'", "post_password = ' '"])
def test_a_text_s_page_is_followed_as_it_goes_and_is_made_anew(site, change):
    publication = site.published()["publication"]
    post = add_text(site, "bk-nr-139")
    assert linked(site) == {"BK.139": "/bk-nr-139/"}
    site.sql(f"UPDATE wp_posts SET {change} WHERE ID = %s", post)
    assert linked(site) == {}
    site.php("wp_delete_post( $post, true );", post=post)
    add_text(site, "anew", "bk-nr-139")
    assert linked(site) == {"BK.139": "/anew/"}
    assert site.published()["publication"] == publication


def test_a_text_s_page_shows_its_own_relatives(site):
    add_text(site, "bk-nr-020a")
    page = parsed(site.visit("/bk-nr-020a/").text)
    assert texts_of(page.find_class("affinitas-site-id")) == ["Mordek.27", "BK.139"]
    assert "Texts that travel with this one" in with_parts(site, "/bk-nr-020a/")


def test_a_page_that_is_only_a_list_among_the_manuscripts_shows_nothing_of_ours(site):
    parent = site.php("return get_page_by_path( 'mss' )->ID;")
    site.add_page("table", "A table of relatives", post_parent=parent)
    site.add_page("key", "[affinitas_relatives]", post_parent=parent)
    for address in "/mss/table/", "/mss/key/":
        blocks = parsed(site.visit(address).text).find_class("affinitas-block")
        assert "".join(texts_of(blocks)) == ""
    assert "<button" not in site.get("/mss/table/").text.partition("affinitas-block")[2][:600]
    # Their going would take the result offline for the tests that follow.
    site.sql("DELETE FROM wp_posts WHERE post_name IN ('table', 'key')")


def test_a_link_leads_to_the_page_in_the_visitor_s_language(site):
    english, german = add_text(site, "bk-nr-139"), add_text(site, "deutsch", "bk-nr-139")
    site.php("add_post_meta( $english, 'german', $german );", english=english, german=german)
    assert linked(site) == {"BK.139": "/bk-nr-139/"}
    assert linked(site, "/mss/sens/?de") == {"BK.139": "/deutsch/"}


@pytest.mark.parametrize(
    ("address", "english", "german"),
    [
        (
            "/mss/sens/",
            r"Closest relatives.*>\d\.\d\d<.*3 shared",
            r"Nächste V.*>\d,\d\d<.*3 gemeinsame",
        ),
        ("/graph/", r'tfidf\.svg\?v=\w+#en".*Collections', r'tfidf\.svg\?v=\w+#de".*Sammlungen'),
        (
            "/downloads/",
            "The whole result.*Cite as.*Affinities of",
            "Das ganze.*Zitiervorschlag.*Verwandtschaft von",
        ),
    ],
)
def test_each_visitor_gets_their_own_language(site, address, english, german):
    pages = [html.unescape(with_parts(site, address + query)) for query in ("", "?de")]
    found = [[bool(re.search(words, page)) for words in (english, german)] for page in pages]
    assert found == [[True, False], [False, True]]
