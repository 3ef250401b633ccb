"""Where nodes stand on a fresh map."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from affinitas.graphs.kinds import TFIDF
from affinitas.layout.arrange import ALL_LABELLED_UP_TO
from affinitas.layout.geometry import meeting_boxes
from affinitas.layout.repulsion import Repulsion
from tests.support.corpora import corpus_of, small_catalogues
from tests.support.maps import assert_tidy, graph_for, kept_by, traditions
from tests.support.neighbours_kept import neighbours_kept
from tests.support.shared import capitularia, needs_shared

LARGE = 2 * ALL_LABELLED_UP_TO


def test_the_score_can_be_checked_by_hand():
    chain = csr_array([[0, 0.9, 0, 0], [0.9, 0, 0.5, 0], [0, 0.5, 0, 0], [0, 0, 0, 0]])
    assert neighbours_kept(chain, [(0, 0), (1, 0), (2, 0), (9, 0)]) == 1
    # The stranger is nearest to the third node, and one of the two nearest to the second.
    assert neighbours_kept(chain, [(0, 0), (1, 0), (4, 0), (3, 0)]) == pytest.approx(1.5 / 3)


@needs_shared
@pytest.mark.parametrize(
    ("name", "least"),
    [("manuscripts-tfidf", 0.75), ("texts-tfidf", 0.70), ("manuscripts-csvs", 0.50)],
)
def test_capitularia_keeps_its_neighbours(name, least):
    graph = graph_for(capitularia(), name)
    assert kept_by(graph, capitularia()) >= least
    assert_tidy(graph)


@pytest.mark.parametrize("name", TFIDF)
@pytest.mark.parametrize("size", [60, 400, LARGE])
def test_invented_traditions_keep_their_neighbours(name, size):
    corpus = traditions(size)
    graph = graph_for(corpus, name)
    assert kept_by(graph, corpus) >= 0.75
    assert_tidy(graph)
    assert 0.9 < graph.placement.width / graph.placement.height < 2.2


@settings(max_examples=60)
@given(small_catalogues(), st.sampled_from(TFIDF))
def test_any_small_catalogue_is_tidy(contents, name):
    assert_tidy(graph_for(corpus_of(contents), name))


SHAPES = {
    "strangers": lambda n: [f"T{n}"],
    "pairs": lambda n: [f"T{n // 2}", f"U{n}"],
    "twins": lambda n: ["T" if n else "U"],
    "one text in all": lambda n: ["T"],
    "star": lambda n: [f"U{n}"] + ["T"] * (n % 2),
    "chain": lambda n: [f"T{n}", f"T{n + 1}"],
    "around twins": lambda n: [f"U{n}"] * (n % 3 == 0) + ["T" if n % 2 else "V"],
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [1, 2, 300, LARGE])
def test_odd_catalogues_are_tidy(shape, size):
    corpus = corpus_of({f"ms-{n}": SHAPES[shape](n) for n in range(size)})
    graph = graph_for(corpus)
    assert_tidy(graph)
    if size > 2:
        assert 0.6 < graph.placement.width / graph.placement.height < 2.5
        assert kept_by(graph, corpus) > 0.6


def test_identical_manuscripts_share_a_patch():
    contents = {"a": "XY", "b": "YX", "c": "XYY", "d": "XZ", "e": "W", "f": "W"}
    placement = graph_for(corpus_of(contents)).placement
    assert [patch.nodes for patch in placement.patches] == [(0, 1, 2), (4, 5)]
    for patch in placement.patches:
        off = np.abs(placement.positions - (patch.centre.real, patch.centre.imag))
        inside = (off < (patch.half.real, patch.half.imag)).all(axis=1)
        assert tuple(np.flatnonzero(inside)) == patch.nodes


def test_thousands_of_islands_stay_apart():
    sizes = [2 + island % 5 for island in range(2000)]
    corpus = corpus_of(
        {
            f"ms-{island:04}-{member}": [f"T{island}", f"T{island}-{member}"]
            for island, size in enumerate(sizes)
            for member in range(size)
        }
    )
    graph = graph_for(corpus)
    positions, island = graph.placement.positions, np.repeat(np.arange(len(sizes)), sizes)
    assert (island[KDTree(positions).query(positions, 2)[1][:, 1]] == island).all()
    assert kept_by(graph, corpus) > 0.9


def test_a_circle_grows_with_its_count():
    graph = graph_for(traditions(60))
    by_count = sorted(
        {(n.count, r) for n, r in zip(graph.nodes, graph.placement.radii, strict=True)}
    )
    assert len(by_count) > 5
    assert (np.diff(by_count, axis=0) > 0).all()


@pytest.mark.parametrize("size", [60, LARGE])
def test_the_same_input_gives_the_same_map(size):
    one, other = (graph_for(traditions(size)).placement for _ in range(2))
    assert np.array_equal(one.positions, other.positions)
    assert one.labels == other.labels


def scattered(count, seed=0):
    return np.random.default_rng(seed).uniform(0, 30, 2 * count).view(complex)


def test_the_grid_gives_the_repulsion_of_all_pairs():
    points = scattered(200) / 2 + (20 + 20j)
    apart = points[:, None] - points
    exact = (apart / (1 + np.abs(apart) ** 2) ** 2).sum(axis=1)
    found = Repulsion(55 + 55j, np.ones(200))(points.astype(np.complex64))
    assert np.abs(np.vdot(found, exact)) > 0.85 * np.linalg.norm(found) * np.linalg.norm(exact)
    assert np.vdot(found, exact).real > 0


def test_meeting_boxes_are_those_that_overlap():
    centres, halves = scattered(300) - (9 + 9j), (scattered(300, 1) / 20).view(float) ** 3
    halves = halves.view(complex)
    apart, reach = centres[:, None] - centres, halves[:, None] + halves
    meet = np.triu((np.abs(apart.real) < reach.real) & (np.abs(apart.imag) < reach.imag), 1)
    found = np.sort(meeting_boxes(centres, halves), axis=0).T
    assert sorted(found.tolist()) == np.argwhere(meet).tolist()
