"""From a save to the new files, and the idle sweep: python -m tests.benchmarks.loop

Name corpora to run only those: capitularia, betamasaheft. `--work DIR` keeps the unpacked one.
"""

import statistics
import time

from affinitas.jobs.environment import read_environment
from affinitas.jobs.link import Link
from affinitas.jobs.sweep import look
from stack.importing import import_tei
from stack.service import wait_until
from tests.benchmarks.choices import chosen
from tests.benchmarks.corpora import corpus_in
from tests.support.loop import NO_SWEEP, contents, history, wait_for_rest
from tests.support.throwaway import throwaway_sites

# Seconds from a save to the files, seconds for a sweep, and how many saves are timed.
TARGETS = {"capitularia": (1.0, 0.05, 11), "betamasaheft": (5.0, 0.5, 5)}
SWEEPS = 21


def time_saves(site, saves):
    """Each runs from the start of an editor's REST request until the manifest is replaced."""
    texts = max((list(dict.fromkeys(each)) for each in contents(site).values()), key=len)
    post = site.add_manuscript("benchmark", texts[:3])
    site.user("editor")
    manifest = site.output / "manifest.json"
    for number in range(saves + 1):
        wait_for_rest(site)
        before, start = manifest.stat().st_mtime_ns, time.time_ns()
        change = {"meta": {"msitem-corresp": texts[number : number + 4]}}
        assert site.rest("POST", f"wp/v2/pages/{post}", change, "editor").status == 200
        wait_until(lambda before=before: manifest.stat().st_mtime_ns != before, timeout=120)
        seconds = (manifest.stat().st_ctime_ns - start) / 1e9  # a rename sets this time
        assert contents(site)["benchmark"] == change["meta"]["msitem-corresp"]
        wait_for_rest(site)
        if number:  # the first warms PHP up
            yield seconds, history(site)[0]["time"] - start / 1e9


def time_sweeps(site):
    environment = read_environment(site.worker_environment)
    link = Link(environment)
    for _ in range(SWEEPS):
        start = time.perf_counter()
        assert look(environment, link, 1) == "current"
        yield time.perf_counter() - start


def measure(sites, work, name):
    folder, profile = corpus_in(work, name)
    save_target, sweep_target, count = TARGETS[name]
    site = sites.create(tei=folder, settings={"profile": profile}, worker_environment=NO_SWEEP)
    try:
        pages = import_tei(site, folder, profile)
        site.worker.start()
        site.wait_for_publication(timeout=600)
        saves, waits = zip(*time_saves(site, count), strict=True)
        sweeps = list(time_sweeps(site))
    except TimeoutError:
        print(site.worker.log(), history(site)[:1])
        raise
    finally:
        sites.remove(site)
    print(f"{name}, {len(pages):,} pages")
    _print("save to all new files", saves, save_target)
    _print("  of which WordPress and the queue", waits)
    _print("a sweep that finds no change", sweeps, sweep_target)


def _print(what, seconds, target=None):
    median = statistics.median(seconds)
    verdict = f"  target {target:g} s: {'met' if median <= target else 'MISSED'}" if target else ""
    spread = f"({min(seconds):.3f} to {max(seconds):.3f}, n = {len(seconds)})"
    print(f"  {what:<36} median {median:.3f} s {spread}{verdict}", flush=True)


def main():
    for name, work in chosen(__doc__, TARGETS):
        with throwaway_sites() as sites:
            measure(sites, work, name)


if __name__ == "__main__":
    main()
