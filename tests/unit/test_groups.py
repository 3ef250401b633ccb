from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affinitas.affinity.manuscripts import compare_manuscripts
from affinitas.grouping.groups import find_groups
from affinitas.settings import Settings
from tests.support import scores
from tests.support.corpora import corpus_of, small_catalogues
from tests.support.maps import edited
from tests.support.sample import sample_assembly
from tests.support.shared import capitularia, needs_shared


def grouping_of(corpus, earlier=None, **options):
    chosen = Settings(**options)
    return find_groups(corpus, compare_manuscripts(corpus, chosen), chosen, earlier or {})


def numbers_in(grouping):
    return {id: group.number for group in grouping.groups for id in group.manuscripts}


def traditions(count, size):
    """Each has a pool of twelve texts of its own, and all share one text."""
    chance = Random(count)
    return {
        f"{tradition}-{n}": ["all", *chance.sample([f"T{tradition}.{t}" for t in range(12)], 7)]
        for tradition in range(count)
        for n in range(size)
    }


@pytest.mark.parametrize(("count", "size"), [(3, 20), (7, 10), (5, 200)])
def test_the_number_of_groups_comes_from_the_data(count, size):
    groups = grouping_of(corpus_of(traditions(count, size))).groups
    assert [group.number for group in groups] == list(range(1, count + 1))
    for group in groups:
        tradition = group.medoid.split("-")[0]
        assert set(group.manuscripts) == {f"{tradition}-{n}" for n in range(size)}
        assert {text.split(".")[0] for text in group.texts} == {f"T{tradition}"}


def test_an_editor_can_fix_the_number_and_free_it_again():
    corpus = corpus_of(traditions(6, 10))
    fixed = grouping_of(corpus, numbers_in(grouping_of(corpus)), groups=2)
    assert len(fixed.groups) == 2
    assert len(grouping_of(corpus, numbers_in(fixed)).groups) == 6


def test_groups_keep_their_numbers_and_a_new_one_takes_a_free_number():
    earlier = {id: {"0": 7, "1": 1, "2": 4}[id[0]] for id in traditions(3, 10)}
    numbers = numbers_in(grouping_of(corpus_of(traditions(4, 10)), earlier))
    assert numbers == earlier | {f"3-{n}": 2 for n in range(10)}


def test_only_the_numbers_follow_an_earlier_result():
    corpus = sample_assembly().corpus
    earlier = {each.id: 1 + number % 3 for number, each in enumerate(corpus.manuscripts)}
    fresh, later = grouping_of(corpus), grouping_of(corpus, earlier)
    assert {(each.medoid, each.manuscripts) for each in fresh.groups} == {
        (each.medoid, each.manuscripts) for each in later.groups
    }


@settings(derandomize=True, deadline=None, max_examples=40)
@given(small_catalogues(), st.sampled_from([0, 1, 3, 50]))
def test_any_small_catalogue_is_grouped_soundly_and_repeatably(contents, wanted):
    corpus = corpus_of(contents)
    grouping = grouping_of(corpus, groups=wanted)
    assert grouping == grouping_of(corpus, groups=wanted)
    assert not wanted or len(grouping.groups) == min(wanted, len(corpus.manuscripts))
    for sets in (grouping.groups, grouping.families):
        members = [id for each in sets for id in each.manuscripts]
        assert len(members) == len(set(members))
        for each in sets:
            assert each.medoid in each.manuscripts
            assert set(each.texts) <= {text for id in each.manuscripts for text in contents[id]}
    assert all(len(f.manuscripts) > 1 and 0 <= f.confidence <= 1 for f in grouping.families)


@pytest.mark.parametrize(
    "read", [lambda: sample_assembly().corpus, pytest.param(capitularia, marks=needs_shared)]
)
def test_edits_leave_nearly_all_manuscripts_in_their_groups(read):
    corpus, chance, kept = read(), Random(1), []
    grouping = grouping_of(corpus)
    assert grouping_of(corpus, numbers_in(grouping)) == grouping
    for _ in range(12):
        corpus, earlier = edited(corpus, chance), numbers_in(grouping)
        grouping = grouping_of(corpus, earlier)
        kept += [earlier.get(id, number) == number for id, number in numbers_in(grouping).items()]
    assert np.mean(kept) >= 0.95


@needs_shared
def test_it_finds_the_families_that_cataloguers_name():
    grouping = grouping_of(capitularia())
    found, numbers = [family.manuscripts for family in grouping.families], numbers_in(grouping)
    assert all(len({numbers[id] for id in family}) == 1 for family in found)
    assert scores.f_measure(scores.named_families(), found) >= 0.70
