"""What Affinitas infers, and what a list of contents lacks, is said in every file."""

import json

import networkx
import pytest
from lxml import etree

from affinitas.collections.results import Transmission
from affinitas.corpus import Corpus, Item, Manuscript, Text
from affinitas.graphs.maps import Analysis
from affinitas.grouping.results import Grouping
from affinitas.present.findings import findings_of
from affinitas.render.alignment import collection_svg
from affinitas.render.files import graph_files
from affinitas.render.json import contents_json
from affinitas.render.matrix import matrix_svg
from affinitas.render.tables import collections_csv, nodes_csv
from tests.support.findings import collection_of
from tests.support.maps import graph_for

WORDINGS = ("Beda: De die", "Bede: De die iudicii")
TEXTS = (
    Text("BK.1", "Capitulare", cited=True),
    Text("beda-de-die", "De die", author="Beda", inferred=True, wordings=WORDINGS),
    Text("work_7", "Aeneid", author="Virgil"),
)
IDS = [text.id for text in TEXTS]
LABELS = ["BK.1 Capitulare", "≈ Beda: De die", "Virgil: Aeneid"]
UNLISTED = "transcribed, but not in the list of contents"


def corpus_with(transcribed=()):
    by_title = Item(("work_7",), title="Eneis", identified_by="title")
    first = Manuscript("a", "MS a", tuple(Item((id,)) for id in IDS))
    second = Manuscript("b", "MS b", (Item((IDS[1],)), by_title), transcribed=transcribed)
    return Corpus((first, second), TEXTS)


def lettering(svg):
    return {text.text for text in etree.fromstring(svg).iterfind(".//{*}text")}


def test_the_files_of_a_graph_mark_an_inferred_text_and_give_its_wordings(tmp_path):
    corpus = corpus_with()
    graph = graph_for(corpus, "texts-tfidf")
    files = graph_files(graph, "en", "")
    (tmp_path / "texts.gexf").write_bytes(files["texts-tfidf.gexf"])
    nodes = networkx.read_gexf(tmp_path / "texts.gexf").nodes
    assert [nodes[id]["label"] for id in IDS] == LABELS
    assert [nodes[id]["inferred"] for id in IDS] == [False, True, False]
    assert nodes[IDS[1]]["wordings"] == "|".join(WORDINGS)
    assert all(short.startswith("≈") for short in graph.nodes[1].short)
    drawn = " ".join(etree.fromstring(files["texts-tfidf.svg"]).itertext())
    assert ("≈ marks a text" in drawn, WORDINGS[1] in drawn, "work_7" in drawn) == (
        True,
        True,
        False,
    )
    table = nodes_csv(corpus, "texts", graph.nodes).decode()
    assert f"≈ Beda: De die,Beda,De die,1,{' | '.join(WORDINGS)},2" in table


def test_a_findings_words_mark_an_inferred_text():
    corpus, transmission = corpus_with(), Transmission(collections=(collection_of(IDS, "ab"),))
    (entry,) = findings_of(Analysis(corpus, [], Grouping(), transmission)).collections
    assert entry["label"] == "BK.1 Capitulare · ≈ Beda: De die +1"
    assert entry["hint"] == "BK.1, ≈ De die, Aeneid"
    assert " | ".join(LABELS) in collections_csv(corpus, [entry]).decode()


@pytest.mark.parametrize(("transcribed", "said"), [((), "absent"), (("BK.1",), UNLISTED)])
def test_pictures_tell_absent_from_unlisted(transcribed, said):
    corpus, collection = corpus_with(transcribed), collection_of(IDS, "ab")
    aligned = lettering(collection_svg(corpus, collection, "en"))
    assert aligned & {"absent", UNLISTED} == {said}
    assert {"identified by its title", *LABELS} <= aligned
    matrix = lettering(matrix_svg(corpus, [collection], Grouping(), "en"))
    assert (UNLISTED in matrix) == bool(transcribed)


def test_the_viewer_learns_each_items_own_wording_and_no_text_that_is_left_out():
    contents = json.loads(contents_json(corpus_with(("BK.1", "left out"))))
    assert contents["transcribed"] == {"b": ["BK.1"]}
    assert contents["manuscripts"]["b"][1][5] == {"identified_by": "title", "wording": "Eneis"}
