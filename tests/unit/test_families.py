"""Families are beyond chance, of any size, and hold still."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from affinitas.affinity.manuscripts import compare_manuscripts
from affinitas.collections.discovery import find_collections
from affinitas.corpus import Corpus, Item, Manuscript, Text
from affinitas.graphs.successors import EarlierFinding, with_earlier_ids
from affinitas.grouping.families import find_families
from affinitas.settings import Settings
from sample.catalogue import invent
from tests.support import scores
from tests.support.chance import (
    background,
    chant_books,
    held_in,
    miscopied,
    psalters,
    shuffled,
    strangers,
)
from tests.support.corpora import corpus_of
from tests.support.sample import sample_assembly
from tests.support.shared import capitularia, needs_shared

NOISE = background(Random(0))
MODEL = [f"M{number}" for number in range(12)]


def families_of(corpus):
    return find_families(corpus, compare_manuscripts(corpus, Settings()))


def members_in(contents):
    return [set(family.manuscripts) for family in families_of(corpus_of(contents))]


@pytest.mark.parametrize("source", ["demo", "tei", "meta"])
def test_the_planted_families_are_recovered_and_loners_stay_out(source):
    sample, corpus = invent(), sample_assembly(all_in_tei=source == "tei").corpus
    families = families_of(scores.as_post_meta(corpus, source == "meta"))
    found = [set(family.manuscripts) for family in families]
    assert np.mean([set(planted) in found for planted in sample.families]) >= 0.9
    assert len(set(sample.loners) & set().union(*found)) <= (source == "meta")


def test_manuscripts_that_share_texts_by_chance_form_no_families():
    chance, texts = Random(0), [f"T{number}" for number in range(60)]
    contents = {f"ms-{number}": chance.sample(texts, 12) for number in range(200)}
    assert members_in(contents) == members_in(NOISE) == []


@needs_shared
def test_shuffled_lists_have_no_families_and_the_real_ones_have_many():
    lists = held_in(capitularia())
    assert len(members_in(lists)) >= 20
    assert max(len(members_in(shuffled(lists, Random(seed)))) for seed in range(10)) <= 2


@pytest.mark.parametrize("size", [2, 15, 16, 40])
@pytest.mark.parametrize("losses", [0, 0.15])
def test_like_manuscripts_are_one_family_however_many_they_are(size, losses):
    random = Random(size)
    like = {f"like-{number}": miscopied(MODEL, random, losses) for number in range(size)}
    assert members_in(NOISE | like) == [set(like)]


@pytest.mark.parametrize(("books", "uses"), [(200, 5), (60, 2)])
def test_the_books_of_one_use_are_a_family(books, uses):
    contents = chant_books(Random(0), books, 120, uses)
    expected = [{id for id in contents if id[0] == str(use)} for use in range(uses)]
    assert sorted(members_in(contents), key=min) == expected


def test_nearly_equal_psalters_form_no_family():
    assert members_in(psalters(Random(0), 150)) == []


@pytest.mark.parametrize("copies", [2, 12, 40])
def test_copies_of_one_work_are_no_family(copies):
    item = Item(("W",), wording="Kitāb al-Kāfiya fī al-naḥw, a well known treatise on syntax")
    own = [Manuscript(f"w-{number:02}", "w", (item,)) for number in range(copies)]
    others = corpus_of(NOISE)
    assert families_of(Corpus((*others.manuscripts, *own), (*others.texts, Text("W")))) == ()


def test_two_copies_whose_chapters_are_listed_are_still_copies_of_one_work():
    chapters = [
        Item(wording=f"{Random(n).random()} {Random(-n).random()}", depth=1) for n in range(9)
    ]
    own = [Manuscript(id, id, (Item(("W",)), *chapters)) for id in ("w-1", "w-2")]
    others = corpus_of(NOISE)
    assert families_of(Corpus((*others.manuscripts, *own), (*others.texts, Text("W")))) == ()


def test_genres_make_no_family():
    corpus = corpus_of(NOISE | {"a": MODEL, "b": MODEL})
    texts = tuple(replace(text, generic=text.id in MODEL) for text in corpus.texts)
    assert families_of(replace(corpus, texts=texts)) == ()


def test_a_family_that_hangs_on_few_texts_is_less_significant_and_less_sure():
    contents = NOISE | {"a": MODEL, "b": MODEL, "c": "PQR", "d": "PQR"}
    sure, unsure = families_of(corpus_of(contents))
    assert (sure.manuscripts, sure.confidence) == (("a", "b"), 1)
    assert (unsure.manuscripts, unsure.texts) == (("c", "d"), ("P", "Q", "R"))
    assert 0.3 < unsure.confidence < 0.95
    assert sure.significance > unsure.significance >= 1.3


@pytest.mark.parametrize(
    "read", [lambda: sample_assembly().corpus, pytest.param(capitularia, marks=needs_shared)]
)
def test_strangers_leave_the_findings_with_their_ids_and_members(read):
    def findings(corpus):
        found = (*families_of(corpus), *find_collections(corpus))
        return {(each.id, each.manuscripts) for each in found}

    corpus, added = read(), corpus_of(strangers(Random(0)))
    larger = Corpus(
        tuple(sorted(corpus.manuscripts + added.manuscripts, key=lambda each: each.id)),
        tuple(sorted(corpus.texts + added.texts, key=lambda each: each.id)),
    )
    before, after = findings(corpus), findings(larger)
    assert len(before & after) >= 0.95 * len(before)
    assert len(after - before) >= 3


def test_an_earlier_id_leads_to_the_successor_through_several_results():
    def succeed(earlier, ids):
        memory = [EarlierFinding((f.id, *f.earlier_ids), frozenset(f.manuscripts)) for f in earlier]
        return with_earlier_ids(families_of(corpus_of(NOISE | dict.fromkeys(ids, MODEL))), memory)

    (first,) = succeed([], "ab")
    (second,) = succeed([first], "abc")
    (third,) = succeed([second], "bcd")
    assert third.earlier_ids == (second.id, first.id)
    assert succeed([third], "bcd") == (third,)
    assert succeed([second], "ab")[0].earlier_ids == (second.id,)
    assert succeed([third], "xy")[0].earlier_ids == ()
