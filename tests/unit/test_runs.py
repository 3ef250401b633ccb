from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affinitas.collections.results import Occurrence
from affinitas.collections.runs import MOST_PLACES, find_runs
from affinitas.corpus import Corpus, Item, Manuscript, Text
from tests.support.chance import psalters, runs_by_brute_force
from tests.support.corpora import corpus_of
from tests.support.shared import capitularia, needs_shared


def witnesses_of_runs(corpus):
    runs, left_out = find_runs(corpus)
    assert not left_out
    assert len({run.texts for run in runs}) == len(runs)
    return {run.texts: set(run.manuscripts) for run in runs}


@pytest.mark.parametrize("alphabet", ["ab", "abc", "abcdefg"])
@settings(max_examples=150, derandomize=True, deadline=None)
@given(data=st.data())
def test_runs_equal_those_of_brute_force(alphabet, data):
    lists = data.draw(st.lists(st.text(alphabet, max_size=14), max_size=7))
    corpus = corpus_of({f"ms-{n}": list(texts) for n, texts in enumerate(lists)})
    assert witnesses_of_runs(corpus) == runs_by_brute_force(corpus)


def test_a_shorter_run_is_reported_only_with_more_witnesses():
    corpus = corpus_of({"1": "abcd", "2": "xabbcd", "3": "bc", "4": "pqxpq"})
    assert witnesses_of_runs(corpus) == {tuple("abcd"): {"1", "2"}, tuple("bc"): {"1", "2", "3"}}


def test_each_witness_says_where_the_run_stands_and_what_lies_between():
    plain = (Item(("x",), "1", "1r"), Item(("a", "b"), "2", "2r-3v"), Item(("c",), "3", "4r"))
    broken = (
        Item(("a",), "7", "20r"),
        Item((), "8", "21r"),
        Item(("b",), "9", "22r"),
        Item(("c",), "10", "30r", part=1),
        Item((), "11", "31r", part=1),
    )
    manuscripts = Manuscript("broken", "", broken), Manuscript("plain", "", plain)
    (run,) = find_runs(Corpus(manuscripts, tuple(map(Text, "abcx")))).reported
    assert run.occurrences == (
        Occurrence("broken", ("7", "9", "10"), ("20r", "22r", "30r"), 1, True),
        Occurrence("plain", ("2", "2", "3"), ("2r-3v", "2r-3v", "4r"), 0, False),
    )


def test_long_runs_come_first_then_those_of_rare_texts():
    common = {f"only-{text}{n}": text for text in "xy" for n in range(5)}
    corpus = corpus_of(
        {"1": "abcd", "2": "abcd", "3": "pq", "4": "pq", "5": "xy", "6": "xy"} | common
    )
    assert ["".join(run.texts) for run in find_runs(corpus).reported] == ["abcd", "pq", "xy"]


def test_the_longest_manuscripts_allowed_share_one_run():
    texts = [f"T{n}" for n in range(5000)]
    assert witnesses_of_runs(corpus_of({"a": texts, "b": texts})) == {tuple(texts): {"a", "b"}}


def test_a_text_in_an_item_with_others_has_its_own_folios():
    items = (Item(("a", "b"), "1", "1r-9v", text_loci=(("b", "5r-9v"),)),)
    corpus = Corpus((Manuscript("x", "x", items), Manuscript("y", "y", items)), ())
    assert find_runs(corpus).reported[0].occurrences[0].loci == ("1r-9v", "5r-9v")


def test_genres_alone_make_no_run():
    corpus = corpus_of({"1": "abxcd", "2": "abycd"})
    texts = tuple(Text(text.id, generic=text.id in "abc") for text in corpus.texts)
    assert witnesses_of_runs(Corpus(corpus.manuscripts, texts)).keys() == {("c", "d")}


def test_of_a_dense_catalogues_runs_the_most_telling_are_reported_and_the_rest_counted():
    corpus = corpus_of(psalters(Random(0), 300))
    runs, left_out = find_runs(corpus)
    assert left_out > 1000
    assert sum(len(run.texts) * len(run.manuscripts) for run in runs) <= MOST_PLACES
    assert len({text for run in runs for text in run.texts}) > 120
    for run in runs[:3]:
        sought = " ".join(["", *run.texts, ""])
        holders = [m.id for m in corpus.manuscripts if sought in " ".join(["", *m.texts, ""])]
        assert list(run.manuscripts) == holders


@needs_shared
def test_the_runs_of_capitularia():
    runs = witnesses_of_runs(capitularia())
    assert runs == runs_by_brute_force(capitularia())
    assert len(runs) == 200
    for numbers, witnesses in [
        ((191, 192, 193), 14),
        ((184, 186, 191, 192, 193, 189), 7),
        ((156, 167, 77, 184, 186, 191, 192, 193), 5),
        ((139, 140, 141), 7),
    ]:
        assert len(runs[tuple(f"BK.{number}" for number in numbers)]) == witnesses
