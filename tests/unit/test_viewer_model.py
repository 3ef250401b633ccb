"""The viewer's own reasoning: runs and alignment of a pair, search, the address."""

import functools
import itertools
import random

import pytest

from tests.support.folding import FOLDED
from tests.support.node import node_map
from tests.support.stack import build_plugin_in_place


@pytest.fixture(scope="module", autouse=True)
def packages():
    build_plugin_in_place()


def each(module, function, cases):
    return node_map(f'import * as m from "./viewer/model/{module}";', function, cases)


@pytest.fixture(scope="module")
def pairs():
    chance = random.Random(1)

    def sequence():
        texts = chance.choices("ABCDE", k=chance.randrange(12))
        return [text for text, _ in itertools.groupby(texts)]

    return [[sequence(), sequence()] for _ in range(400)]


def test_shared_runs_are_those_of_a_brute_force_search(pairs):
    found = each("alignment", "([a, b]) => m.sharedRuns(a, b)", pairs)
    assert sum(map(len, found)) > 200
    for (a, b), runs in zip(pairs, found, strict=True):
        equal = {
            (i, j, n)
            for i, j, n in itertools.product(range(len(a)), range(len(b)), range(2, 12))
            if i + n <= len(a) and a[i : i + n] == b[j : j + n]
        }
        longest = {
            (i, j, n) for i, j, n in equal if not {(i, j, n + 1), (i - 1, j - 1, n + 1)} & equal
        }
        assert {(*run["starts"], run["length"]) for run in runs} == longest


def test_an_alignment_keeps_both_orders_and_faces_as_many_texts_as_can_be(pairs):
    @functools.cache
    def most(a, b):
        if not a or not b:
            return 0
        return 1 + most(a[1:], b[1:]) if a[0] == b[0] else max(most(a[1:], b), most(a, b[1:]))

    align = "pair => m.align(...pair.map(side => m.linesOf(side.map(t => [[t], '', '', 0, '']))))"
    for pair, rows in zip(pairs, each("alignment", align, pairs), strict=True):
        sides = [[[line["text"] for line in side] for side in row["sides"]] for row in rows]
        assert [[text for row in sides for text in row[side]] for side in (0, 1)] == pair
        facing = [side for side, row in zip(sides, rows, strict=True) if row["matched"]]
        assert all(left == right for left, right in facing)
        assert len(facing) == most(*map("".join, pair))


def test_search_forgives_case_accents_order_and_spelling():
    labels = {
        "m-6360": "München, Bayerische Staatsbibliothek, Clm 6360",
        "p-47600": "Paris, Bibliothèque nationale de France, Lat. 47600",
        "p-4760": "Paris, Bibliothèque nationale de France, Lat. 4760",
        "w-97": "Wolfenbüttel, Weißenburg 97",
        "BK.44": "BK.44 Capitulare missorum",
        "LIT1": "LIT1 Maṣḥafa Ṭǝbab ʾEnbāqom መጽሐፈ",
    }
    queries = {
        "MUNCHEN": "m-6360",
        "muenchen clm06360": "m-6360",
        "Mu\u0308nchen": "m-6360",
        "4760 paris": "p-4760",
        "bibliotheque lat.4760": "p-4760",
        "weissenburg": "w-97",
        "bk_044": "BK.44",
        "mashafa tebab enbaqom": "LIT1",
        "መጽሐፈ": "LIT1",
        "london": None,
        ".*": None,
    }
    nodes = [{"id": id, "label": label} for id, label in labels.items()]
    first = "([nodes, query]) => m.search([{nodes}], query)[0]?.node.id"
    assert each("search", first, [[nodes, query] for query in queries]) == list(queries.values())


def test_search_goes_by_every_place_in_a_manuscripts_own_words():
    nodes = [
        {"id": "a", "label": "MS 1", "place": "Italian, Florence (?)"},
        {"id": "b", "label": "MS 2", "place": "Italian", "other_places": ["Florence"]},
        {"id": "c", "label": "MS 3", "place": "Italian"},
        {"id": "d", "label": "Florence, MS 4"},
    ]
    found = "nodes => m.search([{nodes}], 'florence').map(match => match.node.id)"
    assert each("search", found, [nodes]) == [["d", "a", "b"]]


def test_typing_is_folded_as_everywhere():
    assert each("search", "typed => m.words(typed).join(' ')", list(FOLDED)) == list(
        FOLDED.values()
    )


def test_any_id_survives_the_address_and_the_page_keeps_its_own_parameters():
    chance = random.Random(2)
    ids = ["".join(chance.choices("a &=#%+,/?é📜%2C", k=8)) for _ in range(200)]
    there_and_back = """node => {
        const page = "https://example.org/?page_id=7&af2-node=x#top";
        const address = m.addressOf({...m.viewIn(page, "af-"), node}, page, "af-");
        const view = m.viewIn(address, "af-");
        return [view.node, m.addressOf({...view, node: ""}, address, "af-") === page];
    }"""
    assert each("view", there_and_back, ids) == [[id, True] for id in ids]
