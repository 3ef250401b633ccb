"""A map stays familiar, and good, while its corpus is edited."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from affinitas.layout.arrange import ALL_LABELLED_UP_TO
from affinitas.render.svg import map_svg
from tests.support.corpora import corpus_of, small_catalogues
from tests.support.maps import (
    TFIDF,
    assert_tidy,
    edited,
    graph_for,
    kept_by,
    median_move,
    traditions,
    with_manuscripts,
)
from tests.support.shared import capitularia, needs_shared

LARGE = 2 * ALL_LABELLED_UP_TO


def assert_returns_unchanged(corpus, graph):
    again = graph_for(corpus, graph.name, graph)
    assert np.array_equal(again.placement.positions, graph.placement.positions)
    assert map_svg(again, "en", "") == map_svg(graph, "en", "")


def after_edits(corpus, name, edits):
    graph, chance = graph_for(corpus, name), random.Random(0)
    for _ in range(edits):
        corpus = edited(corpus, chance)
        before, graph = graph, graph_for(corpus, name, graph)
        assert median_move(before, graph) < 0.01
        assert_tidy(graph)
    assert_returns_unchanged(corpus, graph)
    return corpus, graph


@needs_shared
@pytest.mark.parametrize("name", TFIDF)
def test_two_hundred_edits_of_capitularia(name):
    corpus, graph = after_edits(capitularia(), name, 200)
    fresh = graph_for(corpus, name)
    assert kept_by(graph, corpus) > kept_by(fresh, corpus) - 0.03
    assert graph.placement.width < 1.2 * fresh.placement.width
    assert graph.placement.height < 1.2 * fresh.placement.height


@pytest.mark.parametrize("name", TFIDF)
@pytest.mark.parametrize("size", [100, LARGE])
def test_edits_of_invented_traditions(name, size):
    corpus, graph = after_edits(traditions(size), name, 20)
    assert kept_by(graph, corpus) > kept_by(graph_for(corpus, name), corpus) - 0.03


@pytest.mark.slow
def test_edits_among_many_islands():
    contents = {f"ms-{n}": [f"T{n // 4}", f"U{n // 2}", f"V{n % 9}-{n}"] for n in range(LARGE)}
    corpus, graph = after_edits(corpus_of(contents), "manuscripts-tfidf", 20)
    assert kept_by(graph, corpus) > kept_by(graph_for(corpus), corpus) - 0.03


@settings(max_examples=60)
@given(small_catalogues(), small_catalogues(), st.sampled_from(TFIDF))
@pytest.mark.slow
def test_any_map_can_follow_any_other(before, after, name):
    graph = graph_for(corpus_of(after), name, graph_for(corpus_of(before), name))
    assert_tidy(graph)
    assert_returns_unchanged(corpus_of(after), graph)


@pytest.mark.slow
def test_a_map_that_grows_from_nothing_is_as_good_as_a_fresh_one():
    whole, graph = traditions(150), None
    for count in range(len(whole.manuscripts) + 1):
        graph = graph_for(with_manuscripts(whole, whole.manuscripts[:count]), earlier=graph)
        assert_tidy(graph)
    fresh = graph_for(whole).placement
    assert kept_by(graph, whole) > kept_by(graph_for(whole), whole) - 0.03
    assert graph.placement.width * graph.placement.height < 1.5 * fresh.width * fresh.height


@pytest.mark.parametrize(("before", "after"), [(20, 300), (300, LARGE), (LARGE, 300)])
def test_another_corpus_gets_a_map_of_its_own(before, after):
    corpus = traditions(after, seed=1)
    graph = graph_for(corpus, earlier=graph_for(traditions(before)))
    assert_tidy(graph)
    assert kept_by(graph, corpus) > kept_by(graph_for(corpus), corpus) - 0.03


def test_a_longer_label_gets_its_room():
    corpus = traditions(100)
    before = graph_for(corpus)
    for place in range(0, 100, 10):
        manuscripts = list(corpus.manuscripts)
        manuscripts[place] = replace(
            manuscripts[place], label="Wolfenbüttel, Cod. Guelf. 130 Blank."
        )
        after = graph_for(with_manuscripts(corpus, manuscripts), earlier=before)
        assert_tidy(after)
        assert median_move(before, after) < 0.01
