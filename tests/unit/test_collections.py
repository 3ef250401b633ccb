import functools
from collections import Counter
from math import log
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from affinitas.collections.discovery import find_collections
from affinitas.grouping.chance import Chance
from affinitas.grouping.discoveries import log_q_values
from sample.catalogue import invent
from tests.support.chance import background, best_overlap, held_in, planted, shuffled
from tests.support.corpora import corpus_of, small_catalogues
from tests.support.sample import sample_assembly
from tests.support.shared import capitularia, needs_shared


@functools.cache
def noise(seed=0):
    return background(Random(seed))


def found_in(contents):
    return find_collections(corpus_of(contents))


def copies(name, texts, count):
    return {f"{name}-{n:02}": list(texts) for n in range(count)}


def texts_of(contents):
    return sorted({text for texts in contents.values() for text in texts})


def test_chance_keeps_each_size_and_each_frequency():
    chance = Chance(corpus_of(noise()))
    expected = chance.probabilities(*map(np.arange, (len(chance.sizes), len(chance.frequencies))))
    assert expected.sum(axis=1) == pytest.approx(chance.sizes, abs=0.01)
    assert expected.sum(axis=0) == pytest.approx(chance.frequencies, abs=0.01)


def test_a_shuffle_keeps_them_too_and_little_else():
    before, after = noise(), shuffled(noise(), Random(1))
    assert [len({*after[id]}) for id in before] == [len(before[id]) for id in before]
    frequencies = [Counter(t for texts in c.values() for t in texts) for c in (before, after)]
    assert frequencies[0] == frequencies[1]
    assert sum(len({*before[id]} & {*after[id]}) for id in before) < 0.2 * frequencies[0].total()


def test_q_values_are_those_of_the_e_bh_procedure():
    log_q = log_q_values([log(100), log(10), log(8), log(1)])
    assert np.exp(log_q) == pytest.approx([1 / 100, 1 / 24, 1 / 24, 1 / 4])


@pytest.mark.parametrize(
    "contents", [{}, {"a": "xyz"}, {"a": "xyz", "b": "xyz"}, {"a": "x", "b": "y"}]
)
def test_without_a_choice_there_is_no_evidence(contents):
    assert found_in(contents) == ()


def test_core_and_occasional_texts():
    witnesses = copies("w", "abcde", 9) | copies("w", "abcxde", 3) | {"w-09": "abde"}
    corpus = corpus_of(noise() | witnesses)
    (found,) = find_collections(corpus)
    assert (found.texts, found.core, found.occasional) == (tuple("abcxde"), tuple("abcde"), ("x",))
    assert set(found.manuscripts) == set(witnesses)


def test_collections_may_share_texts_and_witnesses():
    both = {"both": "abcdefghij"}
    found = found_in(noise() | copies("v", "abcdef", 8) | copies("w", "efghij", 8) | both)
    assert sorted("".join(each.core) for each in found) == ["abcdef", "efghij"]
    assert all("both" in each.manuscripts for each in found)


def test_confidence_is_the_share_of_samples_that_keep_enough_witnesses():
    many, two = found_in(noise() | copies("v", "abcdefgh", 12) | copies("w", "ijklmnopqrst", 2))
    assert many.significance > two.significance
    assert many.confidence == 1
    assert two.confidence == pytest.approx(0.8**2, abs=0.03)


def test_shared_order_is_evidence():
    def significance(in_order):
        contents, _ = planted(noise(), Random(1), 6, 10, in_order=in_order)
        return found_in(contents)[0].significance

    assert significance(True) > significance(False) + 5


def test_the_order_of_a_sorted_catalogue_is_no_evidence():
    by_number = {id: sorted(texts) for id, texts in noise().items()}
    assert Chance(corpus_of(noise())).order_counts
    assert not Chance(corpus_of(by_number)).order_counts
    assert found_in(by_number) == ()


@pytest.mark.parametrize(
    "huge",
    [
        lambda contents: texts_of(contents),
        lambda contents: texts_of(contents)[::2],
        lambda contents: [text for texts in contents.values() for text in texts],
        lambda contents: [*texts_of(contents), *(f"own-{n}" for n in range(4700))],
    ],
    ids=["all texts", "half of them", "every book in turn", "nearly 5000 texts"],
)
def test_one_huge_manuscript_makes_no_collection_and_hides_none(huge):
    for seed in range(3):
        assert found_in(noise(seed) | {"huge": huge(noise(seed))}) == ()
    contents, members = planted(noise(), Random(1), 6, 10, in_order=True)
    (found,) = found_in(contents | {"huge": huge(contents)})
    assert set(found.core) <= set(members) <= set(found.texts)


def test_two_huge_manuscripts_can_share_a_collection():
    texts = [f"own-{n}" for n in range(600)]
    (found,) = found_in(background(Random(0), 1000, 1200) | copies("huge", texts, 2))
    assert found.core == tuple(texts)


@pytest.mark.parametrize("share", [0.5, 0.9, 1])
def test_a_very_common_text_makes_no_collection_and_joins_none(share):
    def with_common(contents):
        random = Random(2)
        return {id: ["common"] * (random.random() < share) + t for id, t in contents.items()}

    assert found_in(with_common(noise())) == ()
    contents, members = planted(noise(), Random(1), 6, 10, in_order=True)
    assert [set(each.texts) for each in found_in(with_common(contents))] == [set(members)]


@pytest.mark.filterwarnings("error")
@settings(max_examples=60, derandomize=True, deadline=None)
@given(small_catalogues(), st.integers(1, 4), st.booleans())
def test_what_is_found_is_well_formed(books, times, alone):
    contents = {f"{id}-{n}": texts for id, texts in books.items() for n in range(times)}
    contents |= {} if alone else noise()
    found = found_in(contents)
    assert found == found_in(dict(reversed(contents.items())))
    assert len({each.id for each in found}) == len(found)
    assert sorted(found, key=lambda each: -each.significance) == list(found)
    for each in found:
        assert sorted(each.core + each.occasional) == sorted(set(each.texts))
        assert min(len(each.core), len(each.manuscripts)) >= 2
        assert all(len({*contents[id]} & {*each.texts}) >= 2 for id in each.manuscripts)
        assert each.significance >= 1.3
        assert 0 < each.confidence <= 1


def test_genres_make_no_collection():
    corpus = corpus_of(noise() | copies("w", "abcde", 9))
    texts = tuple(replace(text, generic=text.id in "abcde") for text in corpus.texts)
    assert find_collections(corpus)
    assert not find_collections(replace(corpus, texts=texts))


def test_the_collections_of_the_sample_are_found():
    found = find_collections(sample_assembly().corpus)
    assert min(best_overlap(texts, found) for texts in invent().collections.values()) >= 0.7


@functools.cache
def shuffles():
    return [shuffled(held_in(capitularia()), Random(seed)) for seed in range(20)]


@needs_shared
def test_shuffled_copies_of_capitularia_give_no_collection():
    assert sum(not found_in(contents) for contents in shuffles()) >= 19


@needs_shared
@pytest.mark.parametrize("in_order", [True, False])
def test_six_texts_planted_in_ten_witnesses_are_found(in_order):
    trials = [planted(c, Random(n), 6, 10, in_order=in_order) for n, c in enumerate(shuffles())]
    assert (
        sum(best_overlap(members, found_in(contents)) >= 0.7 for contents, members in trials) >= 18
    )


@needs_shared
def test_one_alias_changes_a_long_collection_by_one_text_at_most():
    def longest(contents):
        pair = ("paris-bn-lat-9654", "vatikan-bav-pal-lat-582")
        return next(set(each.texts) for each in found_in(contents) if each.manuscripts == pair)

    contents = held_in(capitularia())
    aliased = {id: [t.replace("BK.20a", "BK.20") for t in texts] for id, texts in contents.items()}
    assert len(longest(contents)) >= 60
    assert longest(contents) ^ longest(aliased) == {"BK.20a", "BK.20"}


@needs_shared
def test_the_legislation_of_818_and_of_829_are_different_collections():
    found = find_collections(capitularia())
    aachen, worms = {"BK.139", "BK.140", "BK.141"}, {"BK.191", "BK.192", "BK.193"}
    for one, other in (aachen, worms), (worms, aachen):
        assert any(one <= set(each.core) and other.isdisjoint(each.texts) for each in found)
    assert 12 <= len(found) < 100
