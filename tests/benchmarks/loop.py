"""From a save to the new files, and the idle sweep: python -m tests.benchmarks.loop

The peer is "pooled", which makes two graphs of the same files. Name corpora to run only those:
capitularia, betamasaheft, or x100, which takes long. `--work DIR` keeps them for the next run.
"""

import statistics
import time

from affinitas.jobs.environment import read_environment
from affinitas.jobs.link import Link
from affinitas.jobs.sweep import look
from stack.importing import import_tei
from stack.service import wait_until
from tests.benchmarks.build import command_of, run
from tests.benchmarks.choices import chosen
from tests.benchmarks.corpora import corpus_in
from tests.support.loop import NO_SWEEP, contents, history, wait_for_rest
from tests.support.throwaway import throwaway_sites

CORPORA = "capitularia", "betamasaheft"
SAVES = 2  # of each kind
SWEEPS = 21


def time_saves(site):
    """Each runs from the start of an editor's REST request until the manifest is replaced."""
    texts = max((list(dict.fromkeys(each)) for each in contents(site).values()), key=len)
    post = site.add_manuscript("benchmark", texts[:3])
    site.user("editor")
    manifest = site.output / "manifest.json"

    def save(change):
        wait_for_rest(site)
        before, start = manifest.stat().st_mtime_ns, time.time_ns()
        assert site.rest("POST", f"wp/v2/pages/{post}", change, "editor").status == 200
        wait_until(lambda: manifest.stat().st_mtime_ns != before, timeout=600)
        return (manifest.stat().st_ctime_ns - start) / 1e9  # a rename sets this time

    lists = [texts[number : number + 4] for number in range(SAVES)]
    seconds = {"a list of texts": [save({"meta": {"msitem-corresp": each}}) for each in lists]}
    assert contents(site)["benchmark"] == lists[-1]
    seconds["a title"] = [save({"title": f"Benchmark {number}"}) for number in range(SAVES)]
    wait_for_rest(site)
    return seconds


def time_sweeps(site):
    environment = read_environment(site.worker_environment)
    link = Link(environment)
    for _ in range(SWEEPS):
        start = time.perf_counter()
        assert look(environment, link, 1) == "current"
        yield time.perf_counter() - start


def measure(sites, work, name):
    folder, profile = corpus_in(work, name)
    pooled = run(command_of("pooled", folder, profile, work / "out"), work / "out").seconds
    site = sites.create(tei=folder, settings={"profile": profile}, worker_environment=NO_SWEEP)
    try:
        pages = import_tei(site, folder, profile)
        site.worker.start()
        site.wait_for_publication(timeout=600)
        saves = time_saves(site)
        sweeps = list(time_sweeps(site))
    except TimeoutError:
        print(site.worker.log(), history(site)[:1])
        raise
    finally:
        sites.remove(site)
    print(f"{name}, {len(pages):,} pages; pooled takes {pooled:.2f} s")
    for what, seconds in saves.items():
        _print(f"from saving {what} to all files", seconds, pooled)
    _print("a sweep that finds no change", sweeps, pooled)


def _print(what, seconds, pooled):
    median = statistics.median(seconds)
    spread = f"({min(seconds):.3f} to {max(seconds):.3f}, n = {len(seconds)})"
    print(f"  {what:<42} {median:.3f} s {spread}, {median / pooled:.2f} × pooled", flush=True)


def main():
    for name, work in chosen(__doc__, CORPORA):
        with throwaway_sites() as sites:
            measure(sites, work, name)


if __name__ == "__main__":
    main()
