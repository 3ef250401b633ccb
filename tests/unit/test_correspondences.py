"""Where two manuscripts are kin."""

import csv
import io
import json

import numpy as np
from hypothesis import given, settings

from affinitas.affinity.correspondences import correspondences
from affinitas.affinity.manuscripts import compare_manuscripts
from affinitas.corpus import Corpus, Item, Manuscript, Text
from affinitas.pipeline import build
from affinitas.settings import Settings
from affinitas.texts.assembly import Assembly, LeftOut
from tests.support.corpora import corpus_of, small_catalogues

LAW = "Incipit lex Salica de mannire si quis ad mallum legibus dominicis mannitus fuerit"
SERMON = "Sermo sancti Augustini episcopi de decimis reddendis propitio Christo fratres carissimi"


def codex(id, *entries):
    items = [
        Item((entry,) * (len(entry) == 1), locus=f"{number}r", wording=entry * (len(entry) > 1))
        for number, entry in enumerate(entries, 1)
    ]
    return Manuscript(id, id, tuple(items))


def test_texts_and_other_contents_answer_to_each_other_in_stretches():
    one = codex("a", "P", "Q", LAW, "R", "1", "2", "3", "4", "X", "Y")
    other = codex("b", "X", "Y", "5", "6", "7", SERMON, "P", "Q", LAW, "R")
    corpus = Corpus((one, other), tuple(map(Text, sorted({*one.texts, *other.texts}))))
    files = build(Assembly(corpus, [], LeftOut()), Settings()).files
    assert json.loads(files["correspondences.json"]) == {
        "a": {"b": [[0, 3, 6, 9, 4], [8, 9, 0, 1, 2]]}
    }
    row = next(csv.DictReader(io.StringIO(files["correspondences.csv"].decode("utf-8-sig"))))
    loci = [row[f"{side}{end}_locus"] for side in ("", "other_") for end in ("first", "last")]
    assert (loci, row["other_first_item"]) == (["1r", "4r", "7r", "10r"], "7")


@settings(max_examples=40)
@given(small_catalogues())
def test_a_pair_has_one_exactly_if_it_shares_a_text(contents):
    corpus = corpus_of(contents)
    rows, columns = np.triu_indices(len(corpus.manuscripts), 1)
    found = correspondences(compare_manuscripts(corpus, Settings()).contents, rows, columns)
    texts = [manuscript.texts for manuscript in corpus.manuscripts]
    sharing = [
        n for n, (a, b) in enumerate(zip(rows, columns, strict=True)) if {*texts[a]} & {*texts[b]}
    ]
    assert sorted(set(found.pair.tolist())) == sharing
    for pair, first, last, other_first, other_last, _ in zip(*found, strict=True):
        one, other = texts[rows[pair]], texts[columns[pair]]
        assert {one[first], one[last]} <= set(other[other_first : other_last + 1])


def test_codices_that_agree_in_one_part_are_closer_than_those_that_agree_here_and_there():
    shared, own = [f"S{n}" for n in range(10)], lambda name: [f"{name}{n}" for n in range(40)]
    scattered = [text for n in range(10) for text in (f"D{n}", *own("c")[4 * n : 4 * n + 4])]
    mixed = [text for n in range(10) for text in (f"D{n}", *own("d")[4 * n : 4 * n + 4])]
    contents = {"a": shared + own("a"), "b": own("b") + shared[::2] + shared[1::2]}
    corpus = corpus_of(contents | {"c": scattered, "d": mixed})
    terms = compare_manuscripts(corpus, Settings()).measures(np.array([0, 2]), np.array([1, 3]))
    assert terms["terms"][0] > 1.2 * terms["terms"][1]
