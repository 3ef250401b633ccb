"""What editors decide about texts, what they are asked, and what they leave out."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from affinitas.cli.catalogue import read_catalogue
from affinitas.corpus import Item
from affinitas.errors import AffinitasError
from affinitas.settings import Settings
from affinitas.sources.profile import load_profile
from affinitas.texts.assembly import assemble
from affinitas.texts.decisions import Decision, Member, decode_decisions, encode_decisions
from affinitas.texts.doubts import Doubts, doubts
from tests.support.command import build, manifest_in
from tests.support.items import assembled, catalogue_of, texts_of, ways_of
from tests.support.shared import CAPITULARIA, needs_shared


def titled(*titles):
    return tuple(Member(title=title) for title in titles)


def merge(*members):
    return Decision("merge", members)


def split(*members):
    return Decision("split", groups=tuple((member,) for member in members))


@pytest.mark.parametrize("identify", ["titles", "ids"])
def test_a_merge_joins_wordings_however_they_are_typed(identify):
    decision = merge(*titled("apocalypsis.", "Offenbarung  des Johannes"))
    assembly = assembled(["Apocalypsis", "Offenbarung des Johannes"], [decision], identify=identify)
    (text,) = assembly.corpus.texts
    assert text.inferred
    assert ways_of(assembly) == {"editor": 2}


def test_the_variants_of_a_merged_wording_follow_it():
    lines = ["w1 == Ecclesiastes", "Liber Qohelet", "Qoheleth"]
    assert texts_of(lines, [merge(Member(title="Liber Qohelet"), Member("w1"))]) == ["w1"] * 3


def test_two_ids_become_the_first_that_is_named_and_only_if_both_are():
    lines = ["w1 == Beowulf", "w2 == Judith", "Judith"]
    assembly = assembled(lines, [merge(Member("w2"), Member("w1"))])
    assert [text.id for text in assembly.corpus.texts] == ["w2"]
    assert assembly.corpus.manuscripts[0].items[0].identified_by == "editor"
    assert texts_of(lines, [merge(Member("w1"), Member(title="Judith"))]) == ["w1", "w2", "w1"]


def test_a_split_parts_wordings_from_each_other_and_from_an_id():
    lines = ["Bede | Vita Cuthberti", "Bede | Vita Cuthberti metrica"]
    assert len(set(texts_of(lines))) == 1
    assert (
        len(set(texts_of(lines, [split(*titled("Vita Cuthberti", "Vita Cuthberti metrica"))]))) == 2
    )
    decision = split(Member(title="Beowulf"), Member("w1"))
    assert texts_of(["w1 == Beowulf", "Beowulf"], [decision]) == ["w1", "beowulf"]


def test_a_witness_with_a_wrong_id_can_be_split_off_or_moved():
    lines, wrong = ["w1 == Beowulf", "w1 == Judith", "w2 == Judith"], Member("w1", title="Judith")
    assert texts_of(lines, [split(Member("w1"), wrong)]) == ["w1", "judith", "w2"]
    assert texts_of(lines, [merge(Member("w2"), wrong)]) == ["w1", "w2", "w2"]


def test_what_was_split_off_keeps_out_of_a_new_name_and_a_later_merge():
    lines, wrong = ["w1 == Beowulf", "w1 == Judith", "w2 == Edda"], Member("w1", title="Judith")
    decisions = [
        Decision("rename", (Member("w1"),), title="Lay"),
        split(Member("w1"), wrong),
        merge(Member("w1"), Member("w2")),
    ]
    texts = assembled(lines, decisions).corpus.texts
    assert [(text.id, text.title) for text in texts] == [("judith", "Judith"), ("w1", "Lay")]


def test_a_later_decision_wins():
    lines, members = ["Beowulf", "Judith"], titled("Beowulf", "Judith")
    assert texts_of(lines, [merge(*members), split(*members)]) == ["beowulf", "judith"]
    assert len(set(texts_of(lines, [split(*members), merge(*members)]))) == 1


def test_an_accepted_join_outlasts_a_rival():
    lines = ["Cicero | De vera amicitia", "De vera amicitia", "Peter of Blois | De vera amicitia"]
    members = tuple(Member("", author, "De vera amicitia") for author in ("Cicero", ""))
    first, second, third = texts_of(lines, [Decision("accept", members)])
    assert first == second != third


def test_a_new_name_keeps_the_id():
    decisions = [Decision("rename", titled("Njala"), title="Brennu-Njáls saga", author="Snorri")]
    (text,) = assembled(["Njala"], decisions).corpus.texts
    assert (text.id, text.author, text.title) == ("njala", "Snorri", "Brennu-Njáls saga")


def test_a_series_takes_items_from_an_editor_but_no_new_texts():
    lines = ["BK.22 == Admonitio", "Mahnung", "Lex Salica", "Pactus"]
    decisions = [merge(Member("BK.22"), *titled("Mahnung")), merge(*titled("Lex Salica", "Pactus"))]
    assert texts_of(lines, decisions, profile="capitularia") == ["BK.22", "BK.22", None, None]


def test_nothing_is_published_of_decisions_on_what_is_not_public():
    contents = {"open": ["Beowulf", "Judith", "Secret recipe"], "hidden": ["Secret diary"]}
    decisions = [
        Decision("merge", titled("Secret diary", "Beowulf", "Judith"), note="A secret reason"),
        Decision("rename", titled("Secret diary"), title="Secret name"),
        Decision("rename", titled("Secret recipe"), title="Secret name"),
        split(*titled("Beowulf", "Secret draft")),
    ]
    assembly = assembled(
        contents, decisions, leave_out_manuscripts=("hidden",), leave_out_texts=("secret-recipe",)
    )
    assert assembly.decisions == (merge(*titled("Beowulf", "Judith")),)
    assert "Secret" not in repr(assembly.corpus)


def test_the_file_of_format_1():
    contents = """{"format": 1, "decisions": [
        {"action": "merge", "members": [{"id": "w1"}, {"author": "", "title": "Njála"}],
         "note": "x"},
        {"action": "split", "groups": [[{"title": "A", "incipit": "B"}],
                                       [{"id": "w1", "title": "C"}]]},
        {"action": "accept", "members": [{"incipit": "D"}]},
        {"action": "rename", "members": [{"id": "w1"}], "title": "E"}]}"""
    decisions = decode_decisions(contents, "a file")
    assert decisions[0].members == (Member("w1"), Member("", "", "Njála"))
    assert json.loads(encode_decisions(decisions)) == json.loads(contents)
    for encoding in "utf-8-sig", "utf-16":
        assert decode_decisions(contents.encode(encoding), "a file") == decisions


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ('{"format": 2}', "format"),
        ('{"format": 1,\n"decisions": [,]}', "line 2"),
        ('{"format": 1, "decisions": [{"action": "join"}]}', r"decisions\[0\].action"),
        ('{"format": 1, "decisions": [{"action": "merge", "members": [{"titel": "A"}]}]}', "titel"),
        ('{"format": 1, "decisions": [{"action": "split", "members": [{"id": "A"}]}]}', "groups"),
        ("[" * 100_000, "cannot be read"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_file_is_refused_with_its_cause(contents, cause):
    with pytest.raises(AffinitasError, match=cause):
        decode_decisions(contents, "a file")


DOUBTFUL = [
    *["Bede | Vita Cuthberti"] * 2,
    "Bede | Vita Cuthberti metrica",
    *["Odo | De cura pro mortuis gerenda", "Odo | De cura pro mortuis habenda"] * 4,
    "w1 == Beowulf",
    "w1 == Lex Salica",
]


def test_the_doubts_that_matter_most_come_first():
    found = doubts(assembled(DOUBTFUL))
    assert {case.kind: case.pairs for case in found.cases} == {
        "near-miss": 16,
        "join": 2,
        "unlike-titles": 1,
    }
    assert found.cases[0].kind == "near-miss"
    (join,) = [case for case in found.cases if case.kind == "join"]
    (variant,) = join.groups[1].variants
    assert (variant.member.title, variant.manuscripts) == ("Vita Cuthberti metrica", ("m002",))
    assert doubts(assembled(DOUBTFUL), most=1) == Doubts(total=3, cases=found.cases[:1])
    assert msgspec.json.decode(msgspec.json.encode(found), type=Doubts) == found


@pytest.mark.parametrize("together", [True, False])
def test_either_answer_settles_a_doubt(together):
    decisions = []
    for case in doubts(assembled(DOUBTFUL)).cases:
        groups = tuple(tuple(each.member for each in group.variants) for group in case.groups)
        action = "merge" if case.kind == "near-miss" else "accept"
        decisions.append(
            Decision(action, sum(groups, ())) if together else Decision("split", groups=groups)
        )
    assembly = assembled(DOUBTFUL, decisions)
    assert len(assembly.corpus.texts) == (3 if together else 6)
    assert doubts(assembly) == Doubts()


@needs_shared
def test_bk_17_is_listed_for_its_unlike_titles():
    found = doubts(read_catalogue(CAPITULARIA, Settings(profile="capitularia"), prose=False))
    assert "BK.17" in [case.groups[0].text for case in found.cases]


def test_ids_with_spaces_and_commas_are_left_out_in_any_case():
    contents = {
        "Paris, BnF lat. 5": ["w1 == A"],
        "Paris": ["Vita Martini, prima == B", "Vita == C", "CPL 12 == D", "w1 == A"],
    }
    assembly = assembled(
        contents,
        leave_out_manuscripts=("PARIS", "bnf  lat. 5", "Rome"),
        leave_out_texts=("vita martini", "prima", "cpl 12", "w9"),
    )
    assert [(m.id, m.texts) for m in assembly.corpus.manuscripts] == [("Paris", ("Vita", "w1"))]
    assert assembly.unmatched == {"leave_out_manuscripts": ["Rome"], "leave_out_texts": ["w9"]}


def test_a_manuscript_is_left_out_by_the_id_of_any_of_its_descriptions():
    catalogue = catalogue_of(["Beowulf", "Judith"])
    first = catalogue.descriptions[0]
    merged = replace(first.manuscript, other_ids=("second",), page=3, other_pages=(4,))
    catalogue.descriptions[0] = replace(first, manuscript=merged)
    left_out = assemble(
        catalogue, load_profile("tei"), Settings(leave_out_manuscripts=("Second",))
    ).left_out
    assert (left_out.manuscripts, left_out.pages) == (("m000", "second"), (3, 4))


def test_a_text_stays_left_out_when_another_wording_or_id_takes_the_lead():
    lines = ["Njals saga", "Njálssaga", "Njálssaga", "w1 == Beowulf", "w2 == Judith", "Edda"]
    texts = texts_of(
        lines, [merge(Member("w1"), Member("w2"))], leave_out_texts=("njals-saga", "w2")
    )
    assert texts == [None] * 5 + ["edda"]


def test_an_item_that_is_left_out_loses_its_words():
    item = Item(("w1",), author="Odo", title="Secret", incipit="Secret", wording="Secret")
    corpus = assembled({"m": [item, "Edda"]}, leave_out_texts=("w1",)).corpus
    assert corpus.manuscripts[0].items[0] == Item(heading="w1")


def test_the_command_takes_decisions_and_refuses_an_id_that_fits_nothing(tmp_path):
    table, file, out = tmp_path / "contents.csv", tmp_path / "texts.json", tmp_path / "out"
    table.write_text("manuscript,title\nA,Apocalypsis\nB,Offenbarung\nB,Edda\n")
    file.write_bytes(encode_decisions([merge(*titled("Apocalypsis", "Offenbarung"))]))
    done = build(table, out, "--leave-out-manuscripts", "A,Z")
    assert (done.returncode, "'Z'" in done.stderr, out.exists()) == (2, True, False)
    assert build(table, out, "--texts", file, "--only", "texts-tfidf").returncode == 0
    assert manifest_in(out)["counts"]["texts"] == 2
