"""What a map's SVG file holds."""

import pytest
from lxml import etree
from msgspec.structs import replace

from affinitas.render.svg import map_svg
from tests.support.corpora import corpus_of
from tests.support.maps import graph_for, traditions


def parsed(graph, language="en", citation="Cite me."):
    return etree.fromstring(map_svg(graph, language, citation))


def texts_of(root, which=""):
    return ["".join(text.itertext()) for text in root.iterfind(f".//{{*}}text{which}")]


@pytest.mark.parametrize("count", [0, 1, 2, 60])
def test_each_node_has_a_circle_and_a_label(count):
    graph = graph_for(traditions(count))
    root = parsed(graph)
    assert texts_of(root, "[@class='label']") == [node.label for node in graph.nodes]
    assert len(root.findall(".//{*}g[@class='nodes']/{*}circle")) == count
    assert texts_of(root)[-1] == "Cite me."


@pytest.mark.parametrize(
    ("language", "name", "expected"),
    [
        ("en", "manuscripts-tfidf", ["Manuscripts that share texts", "Texts held", "Affinity"]),
        ("en", "texts-tfidf", ["Texts that travel together", "Witnesses", "Undated"]),
        ("de", "manuscripts-tfidf", ["Datierung", "Gleicher Inhalt", "Undatiert"]),
        ("de", "manuscripts-csvs", ["Verwandtschaft der Handschriften", "Enthaltene Texte"]),
    ],
)
def test_title_and_legend(language, name, expected):
    graph = graph_for(traditions(60), name, language=language)
    assert set(expected) <= set(texts_of(parsed(graph, language)))


def test_the_legend_names_the_lines_that_are_drawn():
    root = parsed(graph_for(traditions(60)), "de")
    strokes = {path.get("stroke") for path in root.iterfind(".//{*}path[@class='edges']")}
    named = [text for text in texts_of(root) if text.startswith(("ab 0,", "unter 0,"))]
    assert len(named) == len(strokes) == 3


def test_users_text_stays_text():
    nasty = "<a>&\"'%d{}\x00"
    corpus = corpus_of({nasty: "XY", "b": "XZ", "c": "W"})
    corpus = replace(corpus, manuscripts=[replace(m, label=nasty) for m in corpus.manuscripts])
    root = parsed(graph_for(corpus), citation=nasty)
    assert root.find(".//{*}a") is None
    assert texts_of(root)[-1] == nasty[:-1]
    assert root.find(".//{*}text[@class='label']").get("data-id") == nasty[:-1]


@pytest.mark.slow
def test_a_national_catalogue_stays_small_and_names_what_fits():
    graph = graph_for(traditions(28_000))
    svg = map_svg(graph, "en", "")
    assert len(svg) < 5_000_000
    root = etree.fromstring(svg)
    assert len(root.findall(".//{*}g[@class='nodes']/{*}circle")) == 28_000
    assert len(texts_of(root, "[@class='label']")) > 300
