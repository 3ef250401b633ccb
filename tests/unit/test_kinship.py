from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from lxml import etree
from msgspec.structs import replace

from affinitas.affinity.manuscripts import compare_manuscripts
from affinitas.affinity.shingles import shingles
from affinitas.affinity.stretches import MOST_STRETCHES, Stretches
from affinitas.cli.catalogue import read_catalogue
from affinitas.corpus import Corpus, Item, Manuscript, Text
from affinitas.settings import Settings
from affinitas.sources.tei.wording import keywords_of
from sample.catalogue import invent
from sample.tei import write_tei
from tests.support import scores
from tests.support.corpora import corpus_of, small_catalogues, tei_around
from tests.support.sample import sample_assembly
from tests.support.shared import capitularia, needs_shared

RUBRIC = "Incipiunt capitula quae in lege Salica mittenda sunt ut unusquisque iustitiam habeat"
OTHER = "De homicidiis in ecclesiis vel in atriis earum commissis et de damno non crescente"


def table_of(corpus, **options):
    return compare_manuscripts(corpus, Settings(**options)).affinities.matrix.toarray()


def test_spelling_case_and_word_division_do_not_change_the_terms():
    scribal = (
        "INCIPIVNT capitula, quę inlege Salica mit-tenda sunt: vt vnus quisque justitiam habeat"
    )
    counts = shingles([RUBRIC, scribal, "", OTHER, "short"]).toarray()
    assert counts[0].any()
    assert (counts[0] == counts[1]).all()
    assert not (counts[0] * counts[3]).any()
    assert not counts[[2, 4]].any()


def test_wording_separates_what_tf_idf_ties():
    wordings = {"a": RUBRIC, "b": OTHER, "c": RUBRIC, "d": OTHER}
    manuscripts = [Manuscript(id, id, (Item(("T",), wording=w),)) for id, w in wordings.items()]
    table = table_of(Corpus(tuple(manuscripts), (Text("T"),)))
    assert table.argmax(axis=1).tolist() == [2, 3, 0, 1]


@pytest.mark.parametrize("options", [{}, {"weight_terms": 0}], ids=["all", "Scise decides"])
def test_order_separates_manuscripts_that_have_only_post_meta(options):
    table = table_of(corpus_of({"a": "PQRST", "b": "RPTQS", "c": "PQRST", "d": "RPTQS"}), **options)
    assert table.argmax(axis=1).tolist() == [2, 3, 0, 1]


def test_a_copy_of_the_same_text_is_closer_than_a_book_in_the_same_cataloguers_manner():
    manner = "Because of the excision of the first leaf our text begins imperfectly; see Stegmüller"
    titles = ["".join(Random(n).choices("bcdfgklmnprst", k=24)) for n in range(8)]
    manuscripts = [
        Manuscript(f"{library}{n}", "", (Item((f"T{n}",), wording=f"{title} {words}"),))
        for library, words in (("a", manner), ("b", ""))
        for n, title in enumerate(titles)
    ]
    table = table_of(Corpus(tuple(manuscripts), tuple(Text(f"T{n}") for n in range(8))))
    assert (table[range(8), range(8, 16)] > 4 * table[:8, :8].max(axis=1)).all()


def test_twin_codices_count_for_more_than_twin_fragments():
    table = table_of(corpus_of({"a": "PQRST", "b": "PQRST", "c": "Z", "d": "Z"}))
    assert table[0, 1] > table[2, 3] > table[0, 2] == 0


def test_stretches_end_at_parts_other_contents_and_unattested_successions():
    items = [*map(Item, "ABC"), Item(), *map(Item, "DDE"), Item(("F",), part=1)]
    corpus = corpus_of({"a": "ABCDEF", "b": "BAXCDEF"})
    corpus = replace(
        corpus, manuscripts=(Manuscript("a", "a", tuple(items)), corpus.manuscripts[1])
    )
    stretches = Stretches(corpus)
    assert stretches.lengths[stretches.owners == 0].tolist() == [2, 1, 2, 1]
    assert stretches.lengths[stretches.owners == 1].tolist() == [2, 1, 4]
    long = Stretches(corpus_of({"a": [f"T{number}" for number in range(5000)]}))
    assert (len(long.lengths), long.lengths.sum()) == (MOST_STRETCHES, 5000)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(small_catalogues())
def test_any_small_catalogue_has_weights_in_range_that_their_parts_add_up_to(contents):
    kin = compare_manuscripts(corpus_of(contents), Settings())
    rows, columns, weights = kin.affinities.edges()
    assert ((weights > 0) & (weights <= 1)).all()
    assert np.allclose(sum(kin.parts(columns, rows).values()), weights, rtol=0, atol=1e-9)
    held = [set(texts) for _, texts in sorted(contents.items()) if texts]
    sharing = {(i, j) for j, b in enumerate(held) for i, a in enumerate(held[:j]) if a & b}
    assert set(zip(rows.tolist(), columns.tolist(), strict=True)) == sharing


@pytest.mark.parametrize("terms", ["all", "auto", 20])
def test_the_order_of_the_manuscripts_does_not_matter(terms):
    corpus = sample_assembly().corpus
    order = Random(0).sample(range(len(corpus.manuscripts)), len(corpus.manuscripts))
    shuffled = replace(corpus, manuscripts=tuple(corpus.manuscripts[each] for each in order))
    expected = table_of(corpus, term_selection=terms)[np.ix_(order, order)]
    assert np.allclose(table_of(shuffled, term_selection=terms), expected, rtol=0, atol=2e-9)


def test_every_setting_changes_the_affinities():
    corpus = sample_assembly().corpus
    changes = [{name: 0.5} for name in Settings.__struct_fields__ if name.startswith("weight_")]
    changes += [{}, {"combination": "harmonic"}, {"term_selection": "auto"}, {"term_selection": 60}]
    assert len({table_of(corpus, **change).tobytes() for change in changes}) == 10


def test_summaries_and_links_to_other_manuscripts_are_no_evidence(tmp_path):
    write_tei(tmp_path, invent().manuscripts)
    blind = table_of(read_catalogue(tmp_path, Settings()).corpus)
    link = f'<ref subtype="mss" target="x">{OTHER}</ref>'
    summary = f'<summary>{RUBRIC}<bibl corresp="#Kin_1900"/><term>kin</term></summary>'
    for path in sorted(tmp_path.iterdir())[::3]:
        text = path.read_text(encoding="utf-8").replace("</msItem>", f"{link}{summary}</msItem>")
        path.write_text(text.replace("</bibl>", f"{link}</bibl>"), encoding="utf-8")
    assert (table_of(read_catalogue(tmp_path, Settings()).corpus) == blind).all()


def test_keywords_are_subject_terms_cited_works_and_their_pages():
    description = tei_around(
        '<term key="psalter"/><term>Canon Law</term><term/><bibl/>'
        '<bibl corresp="#Roe_1995">Roe 1995, pp. 81-85</bibl>'
        '<bibl><ptr target="bm:Doe"/><citedRange>7</citedRange></bibl>'
        "<bibl>A. Poe, On Codices and Scrolls, p. 12</bibl>"
    )
    assert set(keywords_of(etree.fromstring(description))) == {
        *("psalter", "canon law", "Roe_1995", "Roe_1995 81", "Roe_1995 85", "bm:Doe", "bm:Doe 7"),
        *("a poe on codices", "a poe on codices 12"),
    }


@needs_shared
def test_it_finds_the_relatives_that_cataloguers_name():
    corpus = capitularia()
    ids = [manuscript.id for manuscript in corpus.manuscripts]

    def ranks(corpus, **options):
        return scores.ranks_of(scores.named_relatives(), ids, table_of(corpus, **options))

    assert scores.hit_at_5(ranks(corpus)) >= 0.79
    assert scores.mrr(ranks(corpus)) > scores.mrr(ranks(corpus, weight_clusters=0))
    assert scores.hit_at_5(ranks(scores.as_post_meta(corpus))) > 0.544  # tf-idf's
