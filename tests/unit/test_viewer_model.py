"""The viewer's own reasoning: runs and alignment of a pair, search, the address."""

import functools
import itertools
import json
import random

import pytest

from affinitas.affinity.holdings import holdings
from affinitas.affinity.tfidf import tfidf
from affinitas.collections.aligned import rows_of
from affinitas.collections.order import usual_order
from affinitas.corpus import Corpus, Manuscript
from affinitas.present.abbreviations import abbreviations_of
from affinitas.render.json import contents_json
from tests.support.corpora import corpus_of
from tests.support.folding import FOLDED
from tests.support.node import node_map
from tests.support.stack import build_plugin_in_place


@pytest.fixture(scope="module", autouse=True)
def packages():
    build_plugin_in_place()


def each(module, function, cases):
    return node_map(f'import * as m from "./viewer/model/{module}";', function, cases)


def found(nodes, queries, file=None):
    search = """([nodes, query, file]) =>
        m.search([m.amongNodes("manuscripts", nodes)], query, file).matches.map(({id}) => id)"""
    return each("search", search, [[nodes, query, file] for query in queries])


@pytest.fixture(scope="module")
def pairs():
    chance = random.Random(1)

    def sequence():
        texts = chance.choices("ABCDE", k=chance.randrange(12))
        return [text for text, _ in itertools.groupby(texts)]

    return [[sequence(), sequence()] for _ in range(400)]


def test_shared_runs_are_those_of_a_brute_force_search(pairs):
    shared = each("alignment", "([a, b]) => m.sharedRuns(a, b)", pairs)
    assert sum(map(len, shared)) > 200
    for (a, b), runs in zip(pairs, shared, strict=True):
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
    assert [(ids or [None])[0] for ids in found(nodes, queries)] == list(queries.values())


def test_search_understands_shelfmarks_as_they_are_cited_and_puts_the_exact_one_first():
    oxford = "Oxford, University of Oxford, Bodleian Library, MS. "
    labels = [
        *(oxford + mark for mark in ("Tanner 10*", "Tanner 100", "Tanner 10", "Douce 264")),
        *(oxford + mark for mark in ("Bodl. 264", "Auct. D. 4. 2", "Auct. D. 2. 4", "Bodl. 7")),
        *(oxford + mark for mark in ("Rawl. B. 57", "Rawl. C. 57")),
        "Paris, Bibliothèque nationale de France, nouv. acq. Lat. 4760",
        "Paris, Bibliothèque nationale de France, Lat. 4760",
        "München, Bayerische Staatsbibliothek, Germ. 19416",
        "München, Bayerische Staatsbibliothek, Lat. 19416",
        "London, British Library, Add. 22398",
        "Cambridge, University Library, Add. 22398",
    ]
    queries = {
        "Tanner 10": 2,
        "tanner 10*": 0,
        "MS Bodley 264": 4,
        "Bodl. 264": 4,
        "Auct. D.2.4": 6,
        "Rawlinson C 57": 9,
        "Paris, BnF, lat. 4760": 11,
        "BN latin 4760": 11,
        "Clm 19416": 13,
        "BSB Cod. germ. 19416": 12,
        "Munich, Clm 19416": 13,
        "BL Additional MS 22398": 14,
        "CUL Add. 22398": 15,
    }
    nodes = [{"id": f"manuscript_{264 - n}", "label": label} for n, label in enumerate(labels)]
    manuscripts = tuple(Manuscript(**node) for node in nodes)
    corpus = Corpus(manuscripts, (), abbreviations=(("Clm", "München Lat."),))
    hits = found(nodes, [*queries, "Tanner 264"], {"abbreviations": abbreviations_of(corpus)})
    assert [ids[0] for ids in hits[:-1]] == [nodes[n]["id"] for n in queries.values()]
    assert nodes[0]["id"] not in hits[-1]  # its key has that number, but not its shelfmark


def test_search_goes_by_every_place_in_a_manuscripts_own_words():
    nodes = [
        {"id": "a", "label": "MS 1", "place": "Italian, Florence (?)"},
        {"id": "b", "label": "MS 2", "place": "Italian", "other_places": ["Florence"]},
        {"id": "c", "label": "MS 3", "place": "Italian"},
        {"id": "d", "label": "Florence, MS 4"},
    ]
    assert found(nodes, ["florence"]) == [["d", "a", "b"]]


@pytest.fixture(scope="module")
def corpora():
    chance = random.Random(3)
    return [
        corpus_of({id: chance.choices("ABCDEFGHIJ", k=chance.randrange(1, 9)) for id in "uvwxyz"})
        for _ in range(60)
    ]


def with_holdings(function, corpora):
    imports = """import {Holdings} from "./viewer/model/holdings";
        import {tableOf} from "./viewer/model/selection";"""
    files = [json.loads(contents_json(corpus)) for corpus in corpora]
    return node_map(imports, f"file => ({function})(new Holdings(file), [...'uvwxyz'])", files)


def test_any_pair_has_the_tfidf_affinity_that_the_worker_gives_it(corpora):
    table = "(h, ids) => ids.flatMap(a => ids.map(b => a === b ? 0 : h.tfidf('manuscripts', a, b)))"
    for corpus, weights in zip(corpora, with_holdings(table, corpora), strict=True):
        matrix = tfidf(holdings(corpus), tuple("uvwxyz")).matrix
        assert weights == pytest.approx(matrix.toarray().ravel(), abs=1e-8)


def test_a_selection_is_aligned_as_the_worker_aligns_a_family(corpora):
    aligned = """(holdings, ids) => {
        const {texts, witnesses} = tableOf(holdings, ids, [], true);
        return [texts, witnesses.map(({copies}) => Object.fromEntries(copies))];
    }"""
    for corpus, (texts, copies) in zip(corpora, with_holdings(aligned, corpora), strict=True):
        assert texts == usual_order([list(dict.fromkeys(m.texts)) for m in corpus.manuscripts])
        for row, own in zip(rows_of(corpus.manuscripts, texts), copies, strict=True):
            assert {text: copy["place"] for text, copy in own.items()} == row.places
            assert {text for text, copy in own.items() if copy["moved"]} == row.moved


def test_a_pair_that_a_large_graph_lacks_gets_no_affinity_but_what_is_known():
    file = {"unit": 100, "others": [[1, 2], [2], [3], []], "weights": [[50, 20], [30], [10], []]}
    cases = [
        [file | {"closest": closest}, pair] for closest in (None, 2) for pair in ([2, 0], [0, 3])
    ]
    assert each("evidence", "([file, pair]) => m.kinshipOf(file, pair)", cases) == [
        {"weight": 0.2},
        {"weight": 0},
        {"weight": 0.2},
        {"closest": 2, "weakest": [0.2, 0.1]},
    ]


def test_typing_is_folded_as_everywhere():
    assert each("folding", "typed => m.words(typed).join(' ')", list(FOLDED)) == list(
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
