"""The shortcodes and blocks say what the published files say, however they are typed."""

import csv
import json
import re
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest

from tests.support.edition import (
    CODICES,
    MEMBER,
    SAMPLE,
    TEXT,
    parsed,
    publish,
    rendered,
    sample_edition,
    texts_of,
)
from tests.support.folding import FOLDED

RELATIVES = "//div[@class='affinitas-site-kin']/ol/li"
NEXT = "//form[starts-with(button, 'Next')]/@action"


@pytest.fixture(scope="module")
def edition(make_module_site, tmp_path_factory):
    return sample_edition(make_module_site, tmp_path_factory.mktemp("tei"))


@pytest.fixture
def site(edition):
    yield edition.site
    assert edition.site.php_problems() == []


def weights_from(site, graph, node):
    with (site.output / f"{graph}.csv").open(encoding="utf-8-sig", newline="") as file:
        edges = [row for row in csv.DictReader(file) if node in (row["source"], row["target"])]
    return {row["target" if row["source"] == node else "source"]: row["weight"] for row in edges}


def check_ranking(items, ids, weights, count):
    exact = [float(weights[one]) for one in ids]
    assert exact == pytest.approx(sorted(map(float, weights.values()))[::-1][:count], abs=1e-6)
    shown = [item.find_class("affinitas-site-affinity")[0].text_content() for item in items]
    assert [float(text.split()[-1]) for text in shown] == pytest.approx(exact, abs=0.0051)


def test_every_manuscript_lists_its_closest_relatives_and_what_they_share(edition, site):
    by_address = {edition.address(codex): codex for codex in SAMPLE.manuscripts}
    for address, codex in by_address.items():
        page = parsed(site.visit(address).text)
        items = page.xpath(RELATIVES)
        relatives = [by_address[item.find(".//a").get("href")] for item in items]
        weights = weights_from(site, "manuscripts-csvs", codex.id)
        check_ranking(items, [relative.id for relative in relatives], weights, 5)
        for item, relative in zip(items, relatives, strict=True):
            shared = set(codex.texts) & set(relative.texts)
            named = set(texts_of(item.find_class("affinitas-site-id")))
            assert item.find(".//a").text_content() == relative.label
            assert named <= shared
            assert len(named) == min(len(shared), 8)
            assert (f"{len(shared)} shared" if shared else "No text in") in item.text_content()
        drawn = page.xpath("//figure[@class='affinitas-site-neighbourhood']//g/title")
        assert texts_of(drawn) == [relative.label for relative in relatives]


def test_a_text_lists_its_companions_and_their_shared_witnesses(site):
    items = parsed(site.visit("/text/").text).xpath(RELATIVES)
    ids = [item.find(".//bdi").text for item in items]
    check_ranking(items, ids, weights_from(site, "texts-tfidf", TEXT), 10)
    for item, other in zip(items, ids, strict=True):
        both = {codex.label for codex in SAMPLE.manuscripts if {TEXT, other} <= set(codex.texts)}
        named = set(texts_of(item.xpath(".//li/a")))
        assert named <= both
        assert len(named) == min(len(both), 8)
        assert f"{len(both)} shared witness" in item.text_content()


def test_typing_is_folded_as_everywhere(site):
    found = site.php(r"return array_map( 'Affinitas\Site\words', $typed );", typed=list(FOLDED))
    assert list(map(" ".join, found)) == list(FOLDED.values())


def test_a_run_keeps_a_repeated_text(site):
    first, second = next(iter(SAMPLE.collections.values()))[:2]
    run = {"key": "1", "texts": [first, second, first], "manuscripts": [], "occurrences": []}
    page = parsed(site.php(r"return (string) Affinitas\Site\run_entry( $run );", run=run))
    assert texts_of(page.find_class("affinitas-site-id")) == run["texts"]


def test_the_graph_s_stand_in_names_each_manuscript_s_closest_relative(edition, site):
    by_address = {edition.address(codex): codex.id for codex in SAMPLE.manuscripts}
    rows = parsed(site.visit("/graph/").text).xpath("//*[@id='affinitas-manuscripts']//tbody/tr")
    assert len(rows) == 20
    for row in rows:
        own, closest = (by_address[to] for to in row.xpath(".//a/@href"))
        weights = weights_from(site, "manuscripts-csvs", own)
        assert weights[closest] == max(weights.values(), key=float)
        shown = re.search(r"\(([\d.]+)\)$", row.text_content())[1]
        assert float(shown) == pytest.approx(float(weights[closest]), abs=0.0051)


def test_a_manuscript_names_its_family(edition, site):
    family = site.published("groups.json")["families"][1]
    page = parsed(site.visit(edition.address(CODICES[family["medoid"]])).text)
    (box,) = page.find_class("affinitas-site-family")
    assert f"Its family: {family['label']} (" in box.text_content()
    assert texts_of(box.iter("a")) == [CODICES[one].label for one in family["manuscripts"]]


def test_bisection_finds_every_line_and_no_other(site):
    lines = (site.output / "relatives.tsv").read_bytes().decode().split("\n")[:-1]
    entries = dict(line.split("\t") for line in lines)
    keys = [*entries, *(key[:-1] for key in entries), *(f"{key}~" for key in entries), "a", "z"]
    found = site.php(r"return array_map( 'Affinitas\Site\entry', $keys );", keys=keys)
    assert found == [json.loads(entries.get(key, "null")) for key in keys]


def test_the_setting_appends_one_list_to_manuscripts_only(edition, site):
    def lists(address):
        return [len(ol) for ol in parsed(site.visit(address).text).xpath(f"{RELATIVES}[1]/..")]

    codex = CODICES[SAMPLE.families[0][1]]
    change = {"content": "[affinitas_relatives count=2]"}
    site.rest("POST", f"wp/v2/pages/{edition.posts[codex.id]}", change, "editor")
    addresses = [edition.address(MEMBER), edition.address(codex), "/mss/"]
    assert [lists(address) for address in addresses] == [[5], [2], []]
    site.configure(append_relatives=False)
    assert [lists(address) for address in addresses] == [[], [2], []]
    site.configure(append_relatives=True)
    site.rest("POST", f"wp/v2/pages/{edition.posts[codex.id]}", {"content": ""}, "editor")


@pytest.mark.parametrize(
    ("argument", "file"),
    [("collections", "collections"), ("families", "groups"), ("runs", "collections")],
)
def test_the_pages_of_a_list_show_each_entry_once_with_its_manuscripts(
    edition, site, argument, file
):
    site.add_page(f"all-{argument}", f'[affinitas_collections show="{argument}" count="4"]')
    address, entries = f"{site.url}/all-{argument}/", []
    while address:
        page = parsed(site.visit(address).text)
        entries += page.find_class("affinitas-site-entry")
        onward = page.xpath(NEXT)
        assert all(page.get_element_by_id(urlsplit(to).fragment) is not None for to in onward)
        address = onward and urljoin(address, onward[0])

    expected = site.published(f"{file}.json")[argument]
    assert len(expected) > 4
    for entry, published in zip(entries, expected, strict=True):
        pages = [edition.address(CODICES[one]) for one in published["manuscripts"]]
        assert set(entry.xpath(".//dd//a/@href")) == set(pages)
        assert set(published["texts"]) == set(texts_of(entry.find_class("affinitas-site-id")))
        if argument != "runs":
            picture = site.get(entry.find(".//img").get("src"))
            assert picture.body == (site.output / published["picture"]).read_bytes()
            percent = re.search(r"again in (\d+)%", entry.text_content())[1]
            assert int(percent) == pytest.approx(100 * published["confidence"], abs=0.5)


def test_a_collection_states_its_dates_places_and_significance(site):
    first = site.published("collections.json")["collections"][0]
    entry = parsed(site.visit("/lists/").text).find_class("affinitas-site-entry")[0]
    facts = dict(zip(texts_of(entry.iter("dt")), texts_of(entry.iter("dd")), strict=True))
    assert facts["Dates"] == f"{first['not_before']}–{first['not_after']}"
    assert facts["Places"].startswith(first["places"][0][0])
    assert facts["Significance"] == first["shown"]["en"]["facts"]["Significance"]


@pytest.mark.parametrize(
    "query", ["=0", "=-3", "=99999999999999999999", "=x", "[]=2", "=2&a=%22%3E"]
)
def test_an_odd_page_number_still_gives_a_page(site, query):
    page = parsed(site.visit(f"/lists/?affinitas-collections{query}").text)
    assert page.get_element_by_id("affinitas-collections").find_class("affinitas-site-entry")


def test_links_work_without_pretty_permalinks(edition, site):
    change = "$GLOBALS['wp_rewrite']->set_permalink_structure( $structure );"
    site.php(change, structure="")
    try:
        address = site.link(edition.posts["lists"])
        onward = parsed(site.visit(address).text).xpath(NEXT)[0]
        page = parsed(site.visit(urljoin(address, onward)).text)
    finally:
        site.php(change, structure="/%postname%/")
    entry = page.find_class("affinitas-site-entry")[0]
    third = site.published("collections.json")["collections"][2]
    assert entry.text_content().startswith(third["label"])
    assert all("?page_id=" in link for link in entry.xpath(".//dd//a/@href"))
    explore = urlsplit(entry.xpath(".//a[.='Explore in the graph']/@href")[0]).query
    assert explore == f"page_id={edition.posts['graph']}&af-collection={third['id']}"


def test_the_downloads_are_the_published_files_with_the_line_to_cite(site):
    manifest, page = site.published(), parsed(site.visit("/downloads/").text)
    addresses = page.xpath("//ul[@class='affinitas-site-downloads']//@href")
    links = {parse_qs(urlsplit(to).query)["affinitas-file"][0]: to for to in addresses}
    graphs = {f"{graph}.{kind}" for graph in manifest["graphs"] for kind in ("gexf", "svg", "csv")}
    assert links.keys() >= graphs | {
        "affinitas.zip",
        "collections.csv",
        "contents.csv",
        "manuscripts.csv",
        "texts.csv",
        "families.csv",
    }
    for name, address in links.items():
        assert f"affinitas-result={manifest['fingerprint'][:12]}&" in address
        assert site.get(address).body == (site.output / name).read_bytes()
    assert texts_of(page.find_class("affinitas-site-citation")) == [manifest["cite"]["en"]["line"]]
    assert manifest["fingerprint"] in page.text_content()


def test_blocks_and_shortcodes_as_people_type_them_give_the_same(site):
    respelled = MEMBER.id.upper().replace("-", " ")
    clean, *others = rendered(
        site,
        [
            f'[affinitas_relatives manuscript="{MEMBER.id}" count="3"]',
            f"[affinitas_relatives Manuscript={MEMBER.id} COUNT=3 /]",
            f"[affinitas_relatives manuscript=“{MEMBER.label}” count=„3“]",
            f"[affinitas_relatives manuscript={respelled} text=\"\" count=' 3 ']",
            f'[affinitas_relatives manuscript="{MEMBER.label.lower()}"\u00a0count=03]',
            f'<!-- wp:affinitas/relatives {{"manuscript":"{MEMBER.id}","count":3}} /-->',
        ],
    )
    assert len(clean.xpath(RELATIVES)) == 3
    assert {other.text_content().strip() for other in others} == {clean.text_content().strip()}


def test_a_mistake_is_explained_to_editors_and_hidden_from_visitors(site):
    mistakes = {
        '[affinitas graph="manuscripts"]': "Choose from: manuscripts-csvs, manuscripts-tfidf",
        '[affinitas height="50%"]': "from 240 to 2000",
        '[affinitas hieght="500"]': "“hieght” is not an attribute",
        '[affinitas_collections show="famlies"]': "cannot be “famlies”",
        '[affinitas_collections show=","]': "Choose from: collections, families",
        '[affinitas_downloads align="left"]': "Choose from: none, wide, full",
        "[affinitas_relatives]": "not a manuscript’s page",
        '[affinitas_relatives text="nothing"]': "“nothing” names no",
        f'[affinitas_relatives text="{TEXT}" count="11"]': "from 1 to 10",
        f'[affinitas_relatives text="{TEXT}" manuscript="x"]': "not both",
        f"[affinitas_relatives manuscript={MEMBER.shelfmark} {MEMBER.town}]": f"mean: {MEMBER.id}",
    }
    for page, cause in zip(rendered(site, mistakes, "editor"), mistakes.values(), strict=True):
        assert cause in page.text_content()
    assert {page.text_content().strip() for page in rendered(site, mistakes)} == {""}


def test_headings_can_be_chosen_or_dropped(site):
    contents = [f"[affinitas_downloads{a}]" for a in ("", ' heading="Our data"', " heading=None")]
    headings = [texts_of(page.iter("h2")) for page in rendered(site, contents)]
    assert headings == [["Downloads"], ["Our data"], []]


def test_lists_link_to_the_oldest_public_page_that_has_a_viewer(edition, site):
    def explored():
        links = parsed(site.visit("/relatives/").text).xpath("//a[.='Explore in the graph']/@href")
        return [(urlsplit(to).path, *parse_qs(urlsplit(to).query)["af-node"]) for to in links]

    def change(slug, **fields):
        site.rest("POST", f"wp/v2/pages/{edition.posts[slug]}", fields, "editor")

    assert explored() == [("/graph/", MEMBER.id)]
    change("graph", content="Gone")
    assert explored() == [("/text-graph/", MEMBER.id)]
    change("text-graph", status="private")
    assert explored() == []
    change("text-graph", status="publish")
    change("graph", content="<!-- wp:affinitas/viewer /-->")
    assert explored() == [("/graph/", MEMBER.id)]


@pytest.mark.parametrize("theme", ["block", "classic"])
def test_assets_load_only_where_they_are_used(edition, site, theme):
    def assets(address, within="html"):
        links = parsed(site.get(address).text).xpath(
            f"//{within}//@*[name()='src' or name()='href']"
        )
        return {urlsplit(to).path.rpartition("/")[2] for to in links if "/plugins/affinitas/" in to}

    edition.use_theme(theme)
    site.add_page(f"prose-{theme}", "The shortcode is [[affinitas]]; see [affinitas.example].")
    for address in "/", "/mss/", f"/prose-{theme}/":
        assert assets(address) == set()
    for address in "/relatives/", "/lists/", "/downloads/", edition.address(MEMBER):
        assert assets(address, "head") == {"site.css"}
        assert assets(address) == {"site.css", "parts.js"}
    assert assets("/graph/") == {"site.css", "parts.js", "viewer.js"}


@pytest.mark.parametrize(("name", "file"), [("collections", "collections"), ("families", "groups")])
def test_a_link_to_a_finding_leads_to_it_or_to_its_successor(edition, site, name, file):
    def first_entry(id):
        page = parsed(site.visit(f"/lists/?affinitas-{name}={id}").text)
        link = page.get_element_by_id(f"affinitas-{name}").find(".//h3/a")
        return parse_qs(urlsplit(link.get("href")).query)[f"affinitas-{name}"][0]

    found = site.published(f"{file}.json")[name][3]
    assert first_entry(found["id"]) == found["id"]
    key = "texts" if name == "collections" else "manuscripts"
    gone = (found["core"] if name == "collections" else found[key])[0]
    site.configure(**{f"leave_out_{key}": [gone]})
    publish(site)
    successor = first_entry(found["id"])
    (now,) = (each for each in site.published(f"{file}.json")[name] if each["id"] == successor)
    site.configure(**{f"leave_out_{key}": []})
    publish(site)
    assert successor != found["id"]
    assert len(set(now[key]) & set(found[key])) > len(found[key]) / 2
