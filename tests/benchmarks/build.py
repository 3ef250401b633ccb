"""`affinitas build` against its peers, as whole processes: python -m tests.benchmarks.build

Name parts to run only those: peers, scale. `--work DIR` keeps the corpora for the next run.
"""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from lxml import etree

import affinitas
from affinitas.affinity.holdings import holdings
from affinitas.cli.catalogue import read_catalogue
from affinitas.graphs.kinds import TFIDF
from affinitas.settings import Settings
from tests.benchmarks.choices import chosen
from tests.benchmarks.corpora import corpus_in
from tests.support.neighbours_kept import AllCosines, neighbours_kept

REPEATS = 7


def command_of(tool, folder, profile, out, *options):
    if tool == "affinitas":
        program = Path(sys.executable).with_name("affinitas")
        return [program, "build", folder, "--out", out, "--profile", profile, *options]
    return [sys.executable, "-P", Path(__file__).with_name("peers.py"), tool, folder, out, profile]


def run(command, out, watch=lambda process: process.wait()):
    """Seconds, and what `watch` returns."""
    shutil.rmtree(out, ignore_errors=True)
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    seen = watch(process)
    seconds = time.perf_counter() - start
    assert all((out / f"{graph}.gexf").exists() for graph in TFIDF), command
    return seconds, seen


def peak_mebibytes(process):
    """Of the process, its children and its files in memory. Shared pages count once."""
    peak = 0
    while process.poll() is None:
        with suppress(OSError, IndexError):
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            files = [
                Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in [process.pid, *children]
            ]
            mapped = sum(int(text.split("\nPss:")[1].split()[0]) for text in files)
            opened = Path(f"/proc/{process.pid}/fd").iterdir()
            held = sum(fd.stat().st_size for fd in opened if "memfd:" in str(fd.readlink()))
            peak = max(peak, mapped + held / 1024)
        time.sleep(0.02)
    return peak / 1024


def kept_in(path, ids, held):
    nodes = etree.parse(path).iter("{*}node")
    places = {node.get("id"): node.find("{*}position").attrib for node in nodes}
    rows = [
        row for row, id in enumerate(ids) if id in places
    ]  # the peers name files by their stems
    points = [(float(places[ids[row]]["x"]), float(places[ids[row]]["y"])) for row in rows]
    return neighbours_kept(AllCosines(held[rows]), points)


def against_peers(work):
    print("corpus        tool       seconds  ratio   MiB  kept: manuscripts, texts")
    for name in ["capitularia", "betamasaheft", "x10", "islands", "scraps", "copyists"]:
        folder, profile = corpus_in(work, name)
        tools = ["affinitas", "pooled", "lean", "fast"] + ["usual"] * (name == "capitularia")
        only, out = ["--only", ",".join(TFIDF)], work / "out"
        commands = {tool: command_of(tool, folder, profile, out, *only) for tool in tools}
        rounds = [{tool: run(commands[tool], out)[0] for tool in tools} for _ in range(REPEATS)]
        seconds = {tool: statistics.median(each[tool] for each in rounds) for tool in tools}

        corpus = read_catalogue(folder, Settings(profile=profile), prose=False).corpus
        held = holdings(corpus)
        for tool in tools:
            memory = run(commands[tool], out, peak_mebibytes)[1]
            kept = [
                kept_in(out / f"{graph}.gexf", [node.id for node in nodes], matrix)
                for graph, nodes, matrix in zip(
                    TFIDF,
                    (corpus.manuscripts, corpus.texts),
                    (held, held.T.tocsr()),
                    strict=True,
                )
            ]
            ratio = seconds[tool] / seconds["affinitas"]
            figures = (
                f"{seconds[tool]:7.2f} {ratio:6.2f} {memory:5.0f}  {kept[0]:.2f}, {kept[1]:.2f}"
            )
            print(f"{name:13} {tool:10} {figures}", flush=True)


def at_scale(work):
    print("whole build   seconds   MiB  largest SVG, MB  ratio")
    bases = {"x10": "capitularia", "x100": "x10", "x10hard": "x10", "x100hard": "x100"}
    seconds, out = {}, work / "out"
    for name in ["capitularia", "betamasaheft", "islands", *bases]:
        command = command_of("affinitas", *corpus_in(work, name), out)
        memory = run(command, out, peak_mebibytes)[1]
        times = 1 if name.startswith("x100") else REPEATS
        seconds[name] = statistics.median(run(command, out)[0] for _ in range(times))
        svg = max(path.stat().st_size for path in out.rglob("*.svg")) / 1e6
        ratio = (
            f"{seconds[name] / seconds[bases[name]]:.1f} × {bases[name]}" if name in bases else ""
        )
        print(f"{name:13} {seconds[name]:7.2f} {memory:5.0f} {svg:16.1f}  {ratio}", flush=True)


def main():
    parts = {"peers": against_peers, "scale": at_scale}
    for name in [name for name in os.environ if name.startswith("OPENBLAS_")]:
        del os.environ[name]  # every tool runs as it would for a user
    compileall.compile_dir(Path(affinitas.__file__).parent, quiet=1)  # as pip did for the peers
    for part, work in chosen(__doc__, parts):
        parts[part](work)


if __name__ == "__main__":
    main()
