"""What the worker publishes for the viewer's search and evidence."""

import json

from lxml import etree
from msgspec.structs import replace

from affinitas.corpus import Corpus, Item, Manuscript, Text, Textless
from affinitas.jobs.online import Online
from affinitas.present.authors import authors_of
from affinitas.render.evidence import evidence_json
from affinitas.render.search import search_json
from affinitas.sources.profile import load_profile
from affinitas.sources.tei.wording import quotations_in
from tests.support.corpora import corpus_of


def test_the_page_of_a_manuscript_that_only_the_search_names_counts_as_online(tmp_path):
    textless = Textless("m", "Köln 1", "no-items", "meta", (41,))
    (tmp_path / "search.json").write_bytes(search_json(Corpus((), (), textless=(textless,))))
    assert Online.at(tmp_path).pages == {41}


def test_an_author_is_one_in_any_case_but_keeps_a_doubt():
    names = {"A": "Bede", "B": "Bede", "C": "BEDE", "D": "Bede (?)"}
    texts = tuple(Text(id, author=name) for id, name in names.items())
    corpus = replace(corpus_of({"m": "ABD", "n": "BC"}), texts=texts)
    found = [(author.name, author.texts, author.manuscripts) for author in authors_of(corpus)]
    assert found == [("Bede", ["B", "A", "C"], 2), ("Bede (?)", ["D"], 1)]


def test_only_the_codex_s_words_are_quoted():
    item = etree.fromstring(
        '<p><rubric>De clericis<note>added</note></rubric> In my view <hi rend="smallcaps">Ker</hi>'
        '<hi rend="italic">possit obicere</hi><note><explicit>elsewhere</explicit></note></p>'
    )
    assert quotations_in(list(item), {}) == ("De clericis",)
    italic = load_profile("capitularia").quoted
    assert quotations_in(list(item), italic) == ("De clericis", "possit obicere")


def test_passages_agree_at_either_end_and_one_that_none_shares_is_not_published():
    passages = {
        "a": "Qui subdiaconum occiderit solidos CCC culpabilis iudicetur",
        "b": "QVI SVBDIACONVM OCCIDERIT, SOLIDOS trecentos componat",
        "c": "Si quis solidos ccc culpabilis judicetur.",
        "d": "Si quis aliud fecerit, nihil componat",
    }
    manuscripts = [Manuscript(id, id, (Item(quotations=(said,)),)) for id, said in passages.items()]
    file = json.loads(evidence_json(Corpus(tuple(manuscripts), ())))
    traits = {id: [each[3] for each in own] for id, own in file["manuscripts"].items()}
    assert traits == {"a": [[0, 1]], "b": [[0]], "c": [[1]], "d": []}
    assert file["holders"] == [2, 2]
