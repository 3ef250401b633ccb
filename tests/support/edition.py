"""The invented sample on a site that has a page for each public view."""

from dataclasses import dataclass

import lxml.html
import pytest

from sample.catalogue import Codex, invent
from sample.pages import install
from stack.releases import THEMES
from stack.site import Site
from stack.web import request

SAMPLE = invent()
CODICES = {codex.id: codex for codex in SAMPLE.manuscripts}
MEMBER = CODICES[SAMPLE.families[0][0]]  # of the largest family
TEXT = next(iter(SAMPLE.collections.values()))[0]
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
VIEWS = {
    "graph": "[affinitas]",
    "text-graph": '[affinitas graph="texts-tfidf"]',
    "relatives": f'[affinitas_relatives manuscript="{MEMBER.id}" count="10"]',
    "text": f'[affinitas_relatives text="{TEXT}" count="10"]',
    "lists": '[affinitas_collections show="all" count="2"]',
    "downloads": "[affinitas_downloads]",
}


@dataclass(frozen=True)
class Edition:
    site: Site
    posts: dict[str, int]  # by a manuscript's id, or the slug of a view

    def address(self, codex: Codex):
        return f"{self.site.url}/mss/{codex.id}/"

    def use_theme(self, theme):
        if not (self.site.root / "wp-content/themes" / THEMES[theme]).exists():
            pytest.skip(f"needs the theme {THEMES[theme]}, which this distribution does not carry")
        self.site.php("switch_theme( $theme );", theme=THEMES[theme])


def sample_edition(make_site, tei, theme="block"):
    site = make_site(tei=tei, theme=theme, settings={"append_relatives": True})
    posts = install(site, SAMPLE, tei)
    posts |= {slug: site.add_page(slug, content) for slug, content in VIEWS.items()}
    publish(site)
    return Edition(site, posts)


def publish(site):
    """One run of the worker, which then stops, so that a test decides what happens next."""
    earlier = site.published()
    site.worker.start()
    site.wait_for_publication(after=earlier)
    site.worker.stop()


def rendered(site, contents, role=None):
    """What WordPress makes of each content, as parsed HTML."""
    code = "return array_map( fn( $one ) => apply_filters( 'the_content', $one ), $contents );"
    return [parsed(html) for html in site.php(code, role=role, contents=list(contents))]


def with_parts(site, path):
    """A page as it may be cached, followed by each part that its script would fetch."""
    page, address = site.get(path).text, site.url + path.removeprefix(site.url)
    forms = [f"affinitas-part={part}".encode() for part in parsed(page).xpath("//@data-part")]
    return page + "".join(request("POST", address, form, FORM).json["html"] for form in forms)


def parsed(html):
    return lxml.html.document_fromstring(html + "<!-- never empty --><br>")


def texts_of(elements):
    return [element.text_content() for element in elements]
