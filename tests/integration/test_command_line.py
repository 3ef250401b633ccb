"""`affinitas build` as a process."""

import os
import pty
import resource
import subprocess

import networkx
import pytest
from lxml import etree

from affinitas.graphs.kinds import GRAPHS
from tests.benchmarks.corpora import write_islands
from tests.support.command import AFFINITAS, SMALL, build, files_in, manifest_in
from tests.support.corpora import contents_of, tei_around, write_catalogue
from tests.support.shared import CAPITULARIA, SHARED, expected_weights, needs_shared, weights_in


@pytest.fixture
def folder(tmp_path):
    return write_catalogue(tmp_path / "mss", SMALL)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture(scope="module")
def capitularia(tmp_path_factory):
    out = tmp_path_factory.mktemp("capitularia")
    assert build(CAPITULARIA, out, "--profile", "capitularia").returncode == 0
    return out


@needs_shared
@pytest.mark.parametrize("graph", ["manuscripts-tfidf", "texts-tfidf"])
def test_capitularia_gives_the_expected_pairs(capitularia, graph):
    found = weights_in(capitularia / f"{graph}.csv")
    assert found == pytest.approx(expected_weights(graph), abs=1e-6)


@needs_shared
@pytest.mark.parametrize("graph", GRAPHS)
def test_gexf_is_valid_and_opens_with_all_its_edges(capitularia, graph):
    path = capitularia / f"{graph}.gexf"
    etree.RelaxNG(file=SHARED / "gexf" / "gexf.rng").assertValid(etree.parse(path))
    edges = networkx.read_gexf(path).edges(data="weight")
    weights = {frozenset(pair): weight for *pair, weight in edges}
    assert weights == weights_in(capitularia / f"{graph}.csv")


@needs_shared
def test_two_builds_give_the_same_bytes_on_any_number_of_cores(capitularia, out):
    def one_core():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    build(CAPITULARIA, out, "--profile", "capitularia", preexec_fn=one_core)
    first, second = files_in(capitularia), files_in(out)
    assert first.keys() == second.keys()
    assert [name for name in first if first[name] != second[name]] == ["manifest.json"]


@pytest.mark.parametrize("count", [1, 2])
def test_one_and_two_manuscripts(tmp_path, out, count):
    folder = write_catalogue(tmp_path / "mss", dict(list(SMALL.items())[:count]))
    assert build(folder, out).returncode == 0
    assert len(networkx.read_gexf(out / "manuscripts-csvs.gexf")) == count
    assert files_in(out).keys() == {*manifest_in(out)["files"], "manifest.json"}


def test_only_writes_just_those_graphs(folder, out):
    assert build(folder, out, "--only", "texts-tfidf").returncode == 0
    graph = {f"texts-tfidf.{kind}" for kind in ("gexf", "svg", "json", "csv")}
    assert files_in(out).keys() == graph | {"contents.json", "manifest.json", "index.html"}


def test_a_broken_file_is_named_with_its_line_and_the_rest_is_built(folder, out):
    (folder / "e.xml").write_text("<TEI>\n<msDesc>\n</TEI>")
    done = build(folder, out)
    assert done.returncode == 1
    assert done.stderr.startswith("e.xml, line 3: left out: ")
    assert manifest_in(out)["counts"]["manuscripts"] == len(SMALL)


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
PAST_A_LIMIT = {
    "128 MB": lambda: tei_around(" " * 2**27),
    "depth": lambda: tei_around("<msItem>" * 100_000 + "</msItem>" * 100_000),
    "20,000 texts": lambda: tei_around(contents_of(map(str, range(20_001)))),
    "50,000 items": lambda: tei_around("<msItem/>" * 1_000_000),
    "200 characters": lambda: tei_around(contents_of(["T" * 201])),
    "amplification": lambda: f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{LAUGHS}]>' + tei_around("&e10;"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
@pytest.mark.slow
def test_a_file_past_a_limit_is_refused_under_a_cap(folder, out, limit):
    (folder / "e.xml").write_text(PAST_A_LIMIT[limit]())
    done = build(folder, out, preexec_fn=capped)
    assert done.returncode == 1
    assert done.stderr.startswith("e.xml")
    assert limit in done.stderr


@pytest.mark.slow
def test_a_file_at_the_limit_is_built_under_a_cap(folder, out):
    write_catalogue(folder, {"e": [f"T{number}" for number in range(5_000)]})
    assert build(folder, out, preexec_fn=capped).returncode == 0
    assert manifest_in(out)["graphs"]["texts-tfidf"]["complete"] is False
    assert "15 strongest" in (out / "texts-tfidf.gexf").read_text()[:1000]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--profile", "capitularia"], "use --profile tei"),
        (["--profile", "nonesuch"], "choose one of cantus, capitularia, tei"),
        (["--weight-terms", "-1"], "weight"),
        (["--settings", "nonesuch.json"], "No such file"),
    ],
)
@pytest.mark.slow
def test_a_mistake_gets_one_sentence_and_writes_nothing(folder, out, options, words):
    done = build(folder, out, *options)
    assert (done.returncode, done.stderr.count("\n"), out.exists()) == (2, 1, False)
    assert words in done.stderr


@pytest.mark.slow
def test_a_missing_folder_keeps_the_earlier_result(folder, out):
    build(folder, out)
    before = files_in(out)
    done = build(folder / "nonesuch", out)
    assert (done.returncode, files_in(out)) == (2, before)
    assert "nonesuch/ cannot be read" in done.stderr


@pytest.mark.slow
def test_a_results_settings_build_it_again(folder, out, tmp_path):
    build(
        folder, out, "--combination", "Harmonic", "--weight-terms", "0,5", "--leave-out-texts", "V"
    )
    again = build(folder, tmp_path / "again", "--settings", out / "manifest.json")
    assert manifest_in(out)["settings"]["weight_terms"] == 0.5
    assert manifest_in(out)["left_out"]["texts"] == ["V"]
    assert manifest_in(out)["fingerprint"][:12] in again.stdout


@pytest.mark.slow
def test_building_again_keeps_the_maps(folder, out):
    build(folder, out)
    before = files_in(out)
    assert build(folder, out).returncode == 0
    assert files_in(out)["manuscripts-csvs.svg"] == before["manuscripts-csvs.svg"]


def test_the_report_lists_doubtful_data(folder, out):
    write_catalogue(folder, {"e": "", "f": "p"})
    report = build(folder, out, "--report").stdout
    assert "e: holds no text" in report
    assert "f: p is found nowhere else; is it a slip for P?" in report


@pytest.mark.slow
def test_long_work_shows_a_progress_bar_on_a_terminal(tmp_path, out):
    folder = write_islands(tmp_path / "mss", 3_000)
    screen, terminal = pty.openpty()
    subprocess.run(["stty", "cols", "80", "rows", "24"], stdin=terminal, check=True)
    subprocess.run([AFFINITAS, "build", folder, "--out", out], stderr=terminal, check=True)
    os.write(terminal, b"end")
    assert b"Writing files" in os.read(screen, 2**16)
