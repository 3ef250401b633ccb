from affinitas.graphs.names import with_names
from affinitas.grouping.results import Family
from affinitas.settings import Name
from tests.support.findings import collection_of


def names_given(memberships, *names):
    found = tuple(collection_of(texts, ["a", "b"]) for texts in memberships)
    stored = [Name("collection", name, tuple(members)) for name, members in names]
    return [each.name for each in with_names(found, stored)]


def test_a_name_follows_the_best_overlap_wherever_it_stands_in_the_list():
    assert names_given(["abcx", "abcdy", "pqr"], ("Sens", "abcde")) == ["", "Sens", ""]


def test_a_name_is_not_given_to_a_stranger():
    assert names_given(["abuvwxyz"], ("Sens", "abcde")) == [""]
    assert names_given(["ax"], ("Sens", "ab")) == [""]


def test_when_two_merge_the_closer_name_wins():
    assert names_given(["abcdefg"], ("large", "abcd"), ("small", "efg")) == ["large"]


def test_of_two_names_for_the_same_members_the_later_wins():
    assert names_given(["abc"], ("old", "abc"), ("new", "abc")) == ["new"]


def test_a_family_goes_by_its_manuscripts_and_takes_no_collections_name():
    family = Family(
        id="family-1",
        medoid="a",
        manuscripts=("a", "b", "c"),
        texts=(),
        significance=3.0,
        confidence=1,
    )
    names = [Name("family", "Reims", ("a", "b")), Name("collection", "Sens", ("a", "b", "c"))]
    assert with_names((family,), names)[0].name == "Reims"
