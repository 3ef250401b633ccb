"""Whatever a catalogue says stays text in every view, and a tiny edition has its views too."""

from xml.sax.saxutils import escape

import pytest

from tests.support.edition import publish

NAMES = [
    "<img src=x onerror=alert(1)><script>alert(2)</script> </svg></li>",
    "\"double\" 'single' &amp; &lt;b&gt; \\1 $1 %s %2$s",
    "[affinitas_downloads] [gallery] :) 8-) ;) :mrgreen: end",
    "مخطوطة كتاب الأغاني, כתב יד 12",
    "📜 Ge'ez መጽሐፈ ሄኖክ q\u0304",
    "Cod. 3x4 -- 12 - 13 ... Wordpress (tm) ``x",
    "W" * 150,
]
TEXTS = [f"T.{number}" for number in range(len(NAMES))]
BLOCKS = (
    '<!-- wp:affinitas/relatives {"manuscript":"ms-0","count":10} /-->'
    '<!-- wp:affinitas/relatives {"text":"T.0","count":10} /-->'
    '<!-- wp:affinitas/collections {"show":"all"} /-->'
    "<!-- wp:affinitas/viewer /--><!-- wp:affinitas/downloads /-->"
)
SHORTCODES = (
    "[affinitas_relatives manuscript=ms-0 count=10][affinitas_relatives text=T.0 count=10]"
    "[affinitas_collections show=all][affinitas][affinitas_downloads]"
)


def description(number, name):
    items = "".join(
        f'<msItem><locus>{escape(name)}</locus><title key="{text}">{escape(title)}</title></msItem>'
        for text, title in zip([*TEXTS, f"own-{number}"], [*NAMES, "Its own"], strict=True)
    )
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="ms-{number}"><msDesc>'
        f"<msIdentifier><idno>{escape(name)}</idno></msIdentifier><msContents>{items}</msContents>"
        f"<history><origin><origPlace>{escape(name)}</origPlace></origin></history></msDesc></TEI>"
    )


@pytest.fixture(scope="module")
def site(make_module_site, tmp_path_factory):
    tei = tmp_path_factory.mktemp("tei")
    site = make_module_site(tei=tei)
    for number, name in enumerate(NAMES):
        (tei / f"ms-{number}.xml").write_text(description(number, name), encoding="utf-8")
    site.add_page("blocks", BLOCKS)
    site.add_page("shortcodes", SHORTCODES)
    return site


def test_no_manuscript_and_then_one(site, new_page):
    page = new_page(java_script_enabled=False)
    publish(site)
    page.goto(f"{site.url}/blocks/")
    page.locator(".affinitas-block button").first.click()
    assert "None has been found" in page.inner_text("#affinitas-collections")
    site.add_manuscript("ms-0")
    publish(site)
    page.goto(f"{site.url}/blocks/")
    page.locator(".affinitas-block button").first.click()
    page.locator(".affinitas-site-notice").first.wait_for()
    assert "No relative has been found" in page.locator(".affinitas-block").first.inner_text()
    assert site.php_problems() == []


def test_markup_quotes_emoji_and_right_to_left_text_stay_text(site, new_page):
    for number in range(len(NAMES)):
        if not site.sql("SELECT 1 FROM wp_posts WHERE post_name = %s", f"ms-{number}"):
            site.add_manuscript(f"ms-{number}")
    site.add_manuscript("other", ["U.1"])
    publish(site)
    page = new_page(viewport={"width": 360, "height": 740}, java_script_enabled=False)
    for slug in ("blocks", "shortcodes"):
        page.goto(f"{site.url}/{slug}/")
        page.locator(".affinitas-block button").first.click()
        page.locator(".affinitas-site-kin").first.wait_for()
        blocks = page.locator(".affinitas-block")
        assert blocks.count() == 5
        manuscripts, texts = (
            blocks.nth(number)
            .locator(".affinitas-site-relative > :first-child")
            .all_text_contents()
            for number in (0, 1)
        )
        assert sorted(manuscripts) == sorted(NAMES[1:])
        assert set(texts) >= {f"{id} {name}" for id, name in zip(TEXTS[1:], NAMES[1:], strict=True)}
        assert blocks.first.locator("h2").text_content() == f"Closest relatives of {NAMES[0]}"
        assert sorted(blocks.first.locator("g > title").all_text_contents()) == sorted(NAMES[1:])
        places = page.locator("#affinitas-runs td").all_text_contents()
        assert places[0].startswith("items 1 … 7; <img src=x")
        assert set(page.locator("#affinitas-manuscripts th a").all_text_contents()) > set(NAMES)
        assert blocks.locator("script, b, img:not([src*='/uploads/affinitas/'])").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert site.php_problems() == []
