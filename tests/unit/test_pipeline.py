"""The published files agree with each other, and users' text stays text in all of them."""

import csv
import io
import json
import zipfile
from dataclasses import replace as replace_fields

import networkx
import pytest
from hypothesis import example, given, settings
from lxml import etree
from msgspec.structs import replace

from affinitas.corpus import Corpus, Item, Manuscript, Text
from affinitas.graphs.kinds import GRAPHS
from affinitas.jobs.changes import compare
from affinitas.pipeline import build
from affinitas.publishing.result import manifest_of
from affinitas.settings import Name, Settings
from affinitas.texts.assembly import Assembly, LeftOut
from tests.support.corpora import assembly_of, small_catalogues

TWO_PAIRS = {"a": "PQRS", "b": "PQRS", "c": "TUVW", "d": "TUVX", "e": "YZ", "f": "AB", "g": "CD"}


def rows_of(contents):
    return list(csv.reader(io.StringIO(contents.decode(), newline="")))


def lookup_of(files):
    lines = files["relatives.tsv"].splitlines()
    keys = [line.partition(b"\t")[0] for line in lines]
    assert keys == sorted(keys)
    return {
        key.decode(): json.loads(line[len(key) :]) for key, line in zip(keys, lines, strict=True)
    }


@settings(max_examples=25)
@given(small_catalogues(manuscripts=16))
@example({})
@example({"one": ["T1"]})
@example({"one": ["T1", "T2"], "two": ["T1", "T2"]})
@pytest.mark.slow
def test_the_files_agree(contents):
    files = build(assembly_of(contents), Settings()).files
    lookup = lookup_of(files)
    for name in GRAPHS:
        graph = networkx.read_gexf(io.BytesIO(files[f"{name}.gexf"]))
        weights = {frozenset(pair): weight for *pair, weight in graph.edges(data="weight")}
        assert weights == {frozenset(r[:2]): float(r[2]) for r in rows_of(files[f"{name}.csv"])[1:]}
        assert all(0 < weight <= 1 for weight in weights.values())

        shown = json.loads(files[f"{name}.json"])
        ids = [node["id"] for node in shown["nodes"]]
        assert ids == list(graph)
        held = {
            id: {m for m in contents if id in contents[m]} if "texts" in name else set(contents[id])
            for id in ids
        }
        for one, other, weight, shared, _, *parts in shown["edges"]:
            assert weight == pytest.approx(weights[frozenset((ids[one], ids[other]))], abs=1e-6)
            assert shared == len(held[ids[one]] & held[ids[other]])
            assert sum(parts) == pytest.approx(weight * ("csvs" in name), abs=1e-3)
        for id in ids if name != "manuscripts-tfidf" else ():
            closest = sorted(graph[id], key=lambda other: (-graph[id][other]["weight"], other))
            relatives = lookup[f"{name[0]}:{id}"]["relatives"]
            assert [relative[0] for relative in relatives] == closest[:10]
            assert all(set(named) <= held[id] & held[other] for other, _, _, named, *_ in relatives)


def test_graphs_built_alone_have_the_edges_and_places_of_a_whole_build():
    whole = build(assembly_of(TWO_PAIRS), Settings())
    alone = build(assembly_of(TWO_PAIRS), Settings(), only=GRAPHS)
    assert alone.manifest.graphs == whole.manifest.graphs
    assert alone.files["contents.json"] == whole.files["contents.json"]
    for name in GRAPHS:
        assert alone.files[f"{name}.csv"] == whole.files[f"{name}.csv"]
        one, other = (json.loads(result.files[f"{name}.json"]) for result in (alone, whole))
        assert (one["edges"], one["positions"]) == (other["edges"], other["positions"])


HOSTILE = ["<script>alert(1)</script>", "a\"b'c&d,e", "=SUM(A1)", "😀 שלום", "]]>-->"]


def test_users_text_stays_text():
    texts = tuple(Text(text, text, text) for text in sorted(HOSTILE))
    manuscripts = tuple(
        Manuscript(
            text.id,
            text.id,
            tuple(Item((each.id,), text.id, text.id) for each in texts[number // 2 :][:3]),
            place=f"{text.id}\x07",
        )
        for number, text in enumerate(texts)
    )
    assembly = Assembly(Corpus(manuscripts, texts, tuple(HOSTILE)), [], LeftOut())
    files = build(assembly, Settings(title=HOSTILE[0])).files
    for name, contents in files.items():
        if name.endswith(".svg"):
            assert not list(etree.fromstring(contents).iter("{*}script"))
        elif name.endswith(".gexf"):
            assert set(networkx.read_gexf(io.BytesIO(contents))) == set(HOSTILE)
        elif name.endswith(".csv"):
            rows = rows_of(contents)
            assert len({len(row) for row in rows}) == 1
            assert not [cell for row in rows for cell in row if cell.startswith("=")]
    cells = {cell for row in rows_of(files["texts-tfidf.csv"])[1:] for cell in row[:2]}
    assert cells <= {*HOSTILE, "'=SUM(A1)"}
    assert HOSTILE[1] in cells


def test_settings_give_away_no_manuscript_that_is_not_public():
    chosen = Settings(
        profile="/srv/withdrawn/own.toml",
        leave_out_manuscripts=("withdrawn",),
        names=(
            Name("family", "The pair", ("a", "b", "withdrawn")),
            Name("family", "Kin of the withdrawn one", ("withdrawn", "g")),
        ),
    )
    result = build(assembly_of(TWO_PAIRS), chosen)
    record = zipfile.ZipFile(io.BytesIO(result.files["affinitas.zip"])).read("settings.json")
    assert b"withdrawn" not in b"".join([record, *result.files.values()])
    families = json.loads(result.files["groups.json"])["families"]
    assert [each["manuscripts"] for each in families if each["name"] == "The pair"] == [["a", "b"]]


def test_the_zip_holds_the_result_and_how_to_cite_it():
    result = build(assembly_of(TWO_PAIRS), Settings(title="An edition"))
    archive = zipfile.ZipFile(io.BytesIO(result.files["affinitas.zip"]))
    assert json.loads(archive.read("settings.json"))["fingerprint"] == result.fingerprint
    assert archive.read("CITATION.txt").decode().startswith("An edition: ")
    for name in result.files.keys() - {"affinitas.zip", "relatives.tsv"}:
        assert archive.read(name) == result.files[name]


def test_the_fingerprint_follows_data_and_settings():
    def fingerprint(contents=TWO_PAIRS, **changes):
        return build(assembly_of(contents), replace(Settings(), **changes)).fingerprint

    assert fingerprint() == fingerprint(dict(reversed(TWO_PAIRS.items())))
    assert fingerprint() == fingerprint(language="de", post_type="post", parent="")
    assert len({fingerprint(), fingerprint(groups=3), fingerprint(TWO_PAIRS | {"e": "ZY"})}) == 3


def test_the_fingerprint_is_the_same_for_new_pages_and_in_another_language():
    def manifest(period, page):
        corpus = Corpus(
            (Manuscript("a", "a", (Item(("T",)),), page=page),), (Text("T", "", period),), (period,)
        )
        return manifest_of(replace_fields(assembly_of({}), corpus=corpus), Settings())

    manifests = [manifest("Before 814", 1), manifest("Vor 814", 1), manifest("Before 814", 2)]
    assert len({each.fingerprint for each in manifests}) == 1
    assert len({each.inputs for each in manifests}) == 3


def test_changes_name_who_came_went_and_has_a_new_closest_relative():
    before = build(assembly_of(TWO_PAIRS), Settings()).memory
    after = build(
        assembly_of(TWO_PAIRS | {"g": "", "h": "TUVW"}), Settings(), earlier=before
    ).memory
    changes = compare(before, after)
    assert (changes.added, changes.removed, changes.closest) == (["h"], ["g"], ["c"])
