"""Numbers are written many at once, and read as Python would write each."""

import json

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from affinitas.affinity.pairs import DECIMALS, Pairs
from affinitas.render.edges import LINES_AT_ONCE, edge_lines
from affinitas.render.json import ROWS_AT_ONCE, graph_json
from affinitas.render.markup import tenths
from tests.support.maps import graph_for, traditions


def assert_lines_are_right(weights):
    weights = np.round(np.array(weights, dtype=float), DECIMALS)
    rows = np.arange(len(weights)) % 2
    names = ["ä,", "መጽሐፍ,"]
    written = b"".join(edge_lines(Pairs(rows, 1 - rows, weights), names, names, "\n"))
    assert written.decode().splitlines() == [
        f"{names[row]}{names[1 - row]}{weight:.{DECIMALS}f}"
        for row, weight in zip(rows, weights, strict=True)
    ]


@given(st.lists(st.floats(0, 1)))
@example([1e-9, 0.9999999994, 0.9999999996, 1])
def test_an_edge_has_its_weight(weights):
    assert_lines_are_right(weights)


def test_no_edge_is_lost_between_pieces():
    assert_lines_are_right(np.random.default_rng(0).random(2 * LINES_AT_ONCE + 1))


def test_no_relative_is_lost_between_pieces():
    graph = graph_for(traditions(1_200))
    rows, columns, _ = graph.relatives.pairs
    assert len(rows) > ROWS_AT_ONCE
    edges = json.loads(graph_json(graph))["edges"]
    assert [edge[:2] for edge in edges] == np.column_stack([rows, columns]).tolist()


@given(st.lists(st.integers(-(10**7), 10**7)))
def test_a_position_has_one_decimal(numbers):
    assert tenths(np.array(numbers) / 10) == [f"{number / 10:.1f}" for number in numbers]
