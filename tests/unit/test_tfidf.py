import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from affinitas.affinity import matrices
from affinitas.affinity.holdings import holdings
from affinitas.affinity.pairs import KEPT_PER_NODE, strongest
from affinitas.affinity.tfidf import tfidf
from tests.support.corpora import corpus_of, small_catalogues


def affinities_of(contents):
    corpus = corpus_of(contents)
    return tfidf(holdings(corpus), tuple(manuscript.id for manuscript in corpus.manuscripts))


def weights_of(contents):
    found = affinities_of(contents)
    return {(found.ids[a], found.ids[b]): w for a, b, w in zip(*found.edges(), strict=True)}


def by_the_formula(contents):
    held = {id: set(texts) for id, texts in contents.items() if texts}

    def square(texts):
        return sum(math.log(len(held) / sum(t in h for h in held.values())) ** 2 for t in texts)

    return {
        (a, b): product / math.sqrt(square(held[a]) * square(held[b]))
        for a, b in itertools.combinations(sorted(held), 2)
        if (product := square(held[a] & held[b]))
    }


def test_a_case_to_check_by_hand():
    weights = weights_of({"a": "xy", "b": "xxz", "c": "w", "d": "w", "empty": ""})
    # x weighs log 2, and y and z log 4: 1 / √(5 · 5).
    assert weights == pytest.approx({("a", "b"): 0.2, ("c", "d"): 1.0})


def test_a_text_in_every_manuscript_relates_none():
    assert weights_of({"a": "x", "b": "x", "c": "xy"}) == {}


@given(small_catalogues())
def test_it_follows_the_formula(contents):
    assert weights_of(contents) == pytest.approx(by_the_formula(contents), abs=1e-9)


@given(small_catalogues())
def test_it_is_symmetric_and_between_0_and_1(contents):
    dense = affinities_of(contents).matrix.toarray()
    assert (dense == dense.T).all()
    assert ((dense >= 0) & (dense <= 1)).all()
    assert not dense.diagonal().any()


@given(st.lists(st.lists(st.sampled_from([0, 0.25, 0.5, 1]), min_size=6, max_size=6), min_size=1))
def test_the_strongest_come_best_first_and_ties_by_column(rows):
    found, ranks = strongest(csr_array(np.array(rows, dtype=float)), 3)
    assert list(zip(*found, ranks, strict=True)) == [
        (row, column, values[column], rank)
        for row, values in enumerate(rows)
        for rank, column in enumerate(sorted(range(6), key=lambda c: -values[c])[:3])
        if values[column]
    ]


@pytest.mark.parametrize("common_texts", [1, 6])
def test_past_the_limit_each_node_keeps_exactly_its_strongest(common_texts, monkeypatch):
    monkeypatch.setattr(matrices, "ENTRIES_PER_BLOCK", 5_000)
    chance = random.Random(common_texts)
    contents = {
        f"ms-{number}": [f"rare-{chance.randrange(900)}" for _ in range(chance.randrange(4))]
        + [f"common-{text}" for text in range(common_texts) if chance.random() < 0.5]
        for number in range(1_800)
    }
    held = holdings(corpus_of(contents)).toarray()
    vectors = held * np.log(len(held) / held.sum(axis=0))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    exact = vectors @ vectors.T
    np.fill_diagonal(exact, 0)

    found = affinities_of(contents)
    kept = found.matrix.toarray()
    assert not found.complete
    assert np.abs(kept - exact)[kept > 0].max() < 1e-9
    best = slice(-KEPT_PER_NODE, None)
    assert np.abs(np.sort(kept)[:, best] - np.sort(exact)[:, best]).max() < 1e-9
