"""The names of regions: true of most of what lies there, and clear of all other lettering."""

import json
import random

import numpy as np
import pytest
from lxml import etree
from msgspec.structs import replace

from affinitas.grouping.results import Group
from affinitas.layout.metrics import isolated, shorten
from affinitas.present.labels import group_labels
from affinitas.render.json import graph_json
from affinitas.render.svg import map_svg
from tests.support.corpora import corpus_of
from tests.support.maps import assert_tidy, graph_for

AUTHORS = ["Augustine", "Cicero", "Ovid", "حافظ", "Bede & <Co>", "Galen", "Anonymous"]


def library(size, seed):
    """Each manuscript has works of one author, and one in ten a stray text. Places are random."""
    chance, contents = random.Random(seed), {}
    for number in range(size):
        own, other = chance.choices(range(len(AUTHORS)), k=2)
        works = [f"work_{own}_{n}" for n in chance.sample(range(size // 20 + 4), 4)]
        contents[f"ms-{number}"] = works + [f"work_{other}_0"] * (chance.random() < 0.1)
    corpus = corpus_of(contents)
    texts = [
        replace(t, author=AUTHORS[int(t.id[5])], title=f"Opus {t.id[7:]}") for t in corpus.texts
    ]
    places = ["Tours", "Reims", "Corbie", "Fulda", "Lorsch", "Bobbio"]
    manuscripts = [replace(each, place=chance.choice(places)) for each in corpus.manuscripts]
    return replace(corpus, texts=tuple(texts), manuscripts=tuple(manuscripts))


@pytest.fixture(scope="module", params=[(90, 1), (200, 2), (900, 3)])
def mapped(request):
    corpus = library(*request.param)
    return corpus, graph_for(corpus)


def test_each_author_has_a_region_and_each_name_is_true_of_most_there(mapped):
    corpus, graph = mapped
    texts = {text.id: text for text in corpus.texts}
    facts = [
        {each.place, *(word for id in each.texts for word in (texts[id].author, texts[id].title))}
        for each in corpus.manuscripts
    ]
    names = []
    for region in graph.placement.regions:
        names.append(" ".join(region.lines))
        apart = np.hypot(*(graph.placement.positions - (region.x, region.y)).T)
        within = np.flatnonzero(apart <= region.radius).tolist()
        assert region.nodes == [node for node in within if names[-1] in facts[node]]
        for said in filter(None, [names[-1], *region.detail.split(" · ")]):
            assert sum(said.strip("\u2068\u2069") in facts[n] for n in within) > len(within) / 2
    assert set(names) & set(AUTHORS) == set(AUTHORS) - {"Anonymous"}
    assert set(names[:3]) < set(AUTHORS)


def test_names_keep_clear_of_each_other_and_of_labels(mapped):
    _, graph = mapped
    assert_tidy(graph)
    names, labels = graph.placement.names, graph.placement.labels
    centres, halves = (
        np.array([getattr(each, key) for each in (*names, *labels)]).view(float).reshape(-1, 2)
        for key in ("centre", "half")
    )
    own = slice(len(names))
    meet = (np.abs(centres[own, None] - centres) < halves[own, None] + halves).all(axis=2)
    assert len(names) >= 4
    assert (meet.sum(axis=1) == 1).all()


def test_the_svg_and_the_json_have_them(mapped):
    _, graph = mapped
    svg = etree.fromstring(map_svg(graph, "en", ""))
    printed = [each[0].text for each in svg.iterfind(".//{*}text[@class='region']")]
    assert printed == [name.region.lines[0] for name in graph.placement.names]
    assert set(printed) <= {each["lines"][0] for each in json.loads(graph_json(graph))["regions"]}
    assert len(svg.findall(".//{*}text[@class='label']")) == len(graph.placement.labels)


def test_texts_with_the_same_witnesses_are_named_after_them():
    common, own = [f"C{n}" for n in range(30)], [f"O{n}" for n in range(30)]
    graph = graph_for(corpus_of({"A": common + own, "B": common}), "texts-tfidf", language="de")
    names = {region.lines for region in graph.placement.regions}
    assert names == {("In allen 2 Handschriften",), ("Nur in A",)}


def test_a_group_s_label_passes_over_placeholders_and_repeats():
    corpus = corpus_of({"a": list("PQRS"), "b": list("PQR"), "c": list("PQ"), "d": ["P"]})
    authors = ["Anonymous", "Augustine", "Ps.-Augustine", "Bede"]
    texts = [replace(t, author=a) for t, a in zip(corpus.texts, authors, strict=True)]
    group = Group(number=1, medoid="a", manuscripts=tuple("abcd"), texts=())
    assert group_labels(replace(corpus, texts=tuple(texts)), [group]) == {1: "Augustine · Bede"}


def test_right_to_left_words_keep_their_ellipsis_and_leave_figures_alone():
    assert shorten("رسالة في استخراج التاريخ", 1, 8).endswith("…\u200f")
    assert shorten("Tractatus de anima et corpore", 1, 8).endswith("…")
    assert [isolated("بوستان"), isolated("Būstān")] == ["\u2068بوستان\u2069", "Būstān"]
