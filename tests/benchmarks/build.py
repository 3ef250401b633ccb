"""`affinitas build` against its peers, as whole processes: python -m tests.benchmarks.build

Name parts to run only those: baseline, dense, scale, peers, huge. The last two take long, and run
only if named. `--work DIR` keeps the corpora for the next run.
"""

import compileall
import io
import os
import re
import shutil
import statistics
import subprocess
import sys
import tarfile
from pathlib import Path

from lxml import etree

import affinitas
from affinitas.affinity.holdings import holdings
from affinitas.cli.catalogue import read_catalogue
from affinitas.graphs.kinds import TFIDF
from affinitas.settings import Settings
from tests.benchmarks.choices import chosen
from tests.benchmarks.corpora import corpus_in
from tests.benchmarks.processes import cost_of
from tests.support.neighbours_kept import AllCosines, neighbours_kept

REPEATS = 3
BASELINE = "866c4ee"  # release 0.1.0, with only its crash mended
RUN_BASELINE = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); "
    "from affinitas.cli import main; sys.exit(main())"
)
HEAD = "seconds    CPU    MiB  MB written"


def command_of(tool, folder, profile, out, *options):
    build = ["build", folder, "--out", out, "--profile", profile, *options]
    if tool == "affinitas":
        return [Path(sys.executable).with_name("affinitas"), *build]
    if tool == "baseline":
        return [sys.executable, "-P", "-c", RUN_BASELINE, baseline_in(out.parent), *build]
    return [sys.executable, "-P", Path(__file__).with_name("peers.py"), tool, folder, out, profile]


def baseline_in(work):
    if not (folder := work / BASELINE).exists():
        command = ["git", "-C", Path(__file__).parents[2], "archive", BASELINE, "worker"]
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(command))) as archive:
            archive.extractall(folder)
        compileall.compile_dir(folder, quiet=1)
    return folder / "worker"


def run(command, out, *, cold=True):
    cache = out.with_name("cache")
    for folder in (out, cache) if cold else ():
        shutil.rmtree(folder, ignore_errors=True)
    cost = cost_of(command, os.environ | {"AFFINITAS_CACHE": str(cache)})
    assert all((out / f"{graph}.gexf").exists() for graph in TFIDF), command
    return cost


def report(what, cost, out, remark=""):
    written = sum(path.stat().st_size for path in out.rglob("*")) / 1e6
    figures = f"{cost.seconds:7.1f} {cost.cpu:6.1f} {cost.mebibytes:6.0f} {written:11.0f}"
    print(f"{what:34} {figures}  {remark}", flush=True)


def against_baseline(work):
    print(f"{'Bodleian':34} {HEAD}")
    (folder, profile), out = corpus_in(work, "bodleian"), work / "out"
    report("0.1.0", baseline := run(command_of("baseline", folder, profile, out), out), out)
    by_ids = run(command_of("affinitas", folder, profile, out, "--identify", "ids"), out)
    report("by ids", by_ids, out, f"{baseline.seconds / by_ids.seconds:.2f} × as fast as 0.1.0")
    command = command_of("affinitas", folder, profile, out)
    cold = run(command, out)
    report("texts identified", cold, out, f"{cold.seconds / by_ids.seconds:.2f} × the time by ids")

    key, date = re.compile(r'(<title key=")work_\d+'), re.compile(r'(<origDate[^>]*notBefore=")\d+')
    for path in sorted(folder.rglob("*.xml")):
        if key.search(original := path.read_text()) and date.search(original):
            break
    try:
        for what, pattern, value in ("a date", date, "0701"), ("a text", key, "work_0"):
            path.write_text(pattern.sub(rf"\g<1>{value}", path.read_text(), count=1))
            again = run(command, out, cold=False)
            ratio = f"{cold.seconds / again.seconds:.2f} × as fast as cold"
            report(f"again, after {what} changed", again, out, ratio)
    finally:
        path.write_text(original)


def whole_builds(work, *names):
    print(f"{'Whole build':34} {HEAD}")
    for name in names:
        out = work / "out"
        report(name, run(command_of("affinitas", *corpus_in(work, name), out), out), out)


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
        only, out = ["--only", ",".join(TFIDF), "--identify", "ids"], work / "out"
        commands = {tool: command_of(tool, folder, profile, out, *only) for tool in tools}
        rounds = [{tool: run(commands[tool], out) for tool in tools} for _ in range(REPEATS)]
        seconds = {tool: statistics.median(each[tool].seconds for each in rounds) for tool in tools}

        corpus = read_catalogue(
            folder, Settings(profile=profile, identify="ids"), prose=False
        ).corpus
        held = holdings(corpus)
        for tool in tools:
            memory = run(commands[tool], out).mebibytes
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


def main():
    parts = {
        "baseline": against_baseline,
        "dense": lambda work: whole_builds(work, "psalters", "chants"),
        "scale": lambda work: whole_builds(work, "capitularia", "x10", "x100"),
        "peers": against_peers,
        "huge": lambda work: whole_builds(work, "x100hard", "x420"),
    }
    for name in [name for name in os.environ if name.startswith("OPENBLAS_")]:
        del os.environ[name]  # every tool runs as it would for a user
    compileall.compile_dir(Path(affinitas.__file__).parent, quiet=1)  # as pip did for the peers
    for part, work in chosen(__doc__, list(parts)[:3]):
        parts[part](work)


if __name__ == "__main__":
    main()
