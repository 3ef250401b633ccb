"""The figures of docs/collections.md: python -m tests.benchmarks.collections

Name parts to run only those: real, shuffled, planted, overlap, confidence, cost.
`--work DIR` keeps the larger corpora for the next run.
"""

import functools
import gc
import time
from itertools import pairwise
from random import Random
from statistics import correlation, fmean

from affinitas.cli.catalogue import read_catalogue
from affinitas.collections.discovery import find_collections
from affinitas.collections.runs import find_runs
from affinitas.grouping.discoveries import SAMPLE_SHARE
from affinitas.grouping.results import Grouping
from affinitas.render.alignment import collection_svg
from affinitas.render.matrix import matrix_svg
from affinitas.settings import Settings
from tests.benchmarks.choices import chosen
from tests.benchmarks.corpora import corpus_in
from tests.support.chance import best_overlap, held_in, planted, runs_by_brute_force, shuffled
from tests.support.corpora import corpus_of
from tests.support.shared import capitularia

TRIALS = 40
TEXTS, WITNESSES = (2, 3, 4, 6, 10), (2, 3, 4, 6, 10)
FOUND = 0.7  # Jaccard index
AACHEN, WORMS = {"BK.139", "BK.140", "BK.141"}, {"BK.191", "BK.192", "BK.193"}


@functools.cache
def corpus_named(work, name):
    folder, profile = corpus_in(work, name)
    corpus = read_catalogue(folder, Settings(profile=profile)).corpus
    gc.freeze()
    return corpus


@functools.cache
def shuffle(seed):
    return shuffled(held_in(capitularia()), Random(seed))


def found_in(contents):
    return find_collections(corpus_of(contents))


def real(work):
    corpus = capitularia()
    runs = {run.texts: set(run.manuscripts) for run in find_runs(corpus).reported}
    print(
        f"Capitularia: {len(runs)} runs; equal to brute force:", runs == runs_by_brute_force(corpus)
    )
    for corpus, shown in (capitularia(), 50), (corpus_named(work, "betamasaheft"), 15):
        found = find_collections(corpus)
        print(f"{len(found)} collections: witnesses, significance, confidence, texts (occasional)")
        for each in found[:shown]:
            texts = " ".join(text if text in each.core else f"({text})" for text in each.texts)
            figures = f"{len(each.manuscripts):5} {each.significance:7} {each.confidence:5.0%}"
            print(f"{figures}  {len(each.texts):3}: {texts[:100]}")


def shuffled_copies(work):
    texts = [text.id for text in capitularia().texts]

    def trial(label, trials, make):
        empty = sum(not found_in(make(seed, Random(-seed))) for seed in range(trials))
        print(f"{label:58} {empty} of {trials} give no collection")

    def with_common(contents, random):
        return {id: ["common"] * (random.random() < 0.5) + t for id, t in contents.items()}

    def by_number(contents, share, random):
        return {id: sorted(t) if random.random() < share else t for id, t in contents.items()}

    trial("Shuffled Capitularia", 200, lambda n, _: shuffle(n))
    for label, make in {
        "all lists sorted by id": lambda n, r: by_number(shuffle(n), 1, r),
        "four fifths of the lists sorted": lambda n, r: by_number(shuffle(n), 0.8, r),
        "a manuscript with every text": lambda n, _: shuffle(n) | {"huge": texts},
        "a manuscript with half of the texts": lambda n, r: (
            shuffle(n) | {"huge": r.sample(texts, len(texts) // 2)}
        ),
        "a text that opens half of the manuscripts": lambda n, r: with_common(shuffle(n), r),
    }.items():
        trial(f"  with {label}", TRIALS, make)
    ethiopian = held_in(corpus_named(work, "betamasaheft"))
    trial("Shuffled Beta maṣāḥǝft", 10, lambda _, random: shuffled(ethiopian, random))


def share_found(texts, witnesses, **how):
    hits = 0
    for seed in range(TRIALS):
        random = Random(f"{seed} {texts} {witnesses}")
        contents, members = planted(shuffle(seed), random, texts, witnesses, **how)
        hits += best_overlap(members, found_in(contents)) >= FOUND
    return hits / TRIALS


def planted_table(_):
    for in_order in True, False:
        print(f"Planted {'in one order' if in_order else 'scattered'}; texts × witnesses")
        print("    " + "".join(f"{witnesses:6}" for witnesses in WITNESSES))
        for texts in TEXTS:
            shares = (share_found(texts, witnesses, in_order=in_order) for witnesses in WITNESSES)
            print(f"{texts:4}" + "".join(f"{share:6.0%}" for share in shares))
        crowded = share_found(6, 10, in_order=in_order, crowded=True)
        print(f"  6 × 10, of common texts in large manuscripts: {crowded:.0%}")


def overlap(_):
    for in_order in True, False:
        print("Collections of 6 texts in 10 witnesses,", "in order" if in_order else "scattered")
        for common in 1, 2, 3:
            hits = 0
            for seed in range(TRIALS):
                plant = functools.partial(planted, random=Random(seed), texts=6, witnesses=10)
                contents, first = plant(shuffle(seed), in_order=in_order)
                contents, second = plant(contents, in_order=in_order, including=first[-common:])
                found = found_in(contents)
                hits += sum(best_overlap(members, found) >= FOUND for members in (first, second))
            print(f"  two with {common} texts in common: {hits / (2 * TRIALS):.0%} found")
        hits = reported = false = 0
        for seed in range(TRIALS // 2):
            contents, random, truth = shuffle(seed), Random(seed), []
            for _ in range(10):
                contents, members = planted(contents, random, 6, 10, in_order=in_order)
                truth.append(set(members))
            found = found_in(contents)
            hits += sum(best_overlap(members, found) >= FOUND for members in truth)
            reported += len(found)
            false += sum(
                all(len(members & {*each.core}) < 2 for members in truth) for each in found
            )
        print(
            f"  ten at once: {hits} of {5 * TRIALS} found; {false} of {reported} reported are false"
        )


def confidence(_):
    """Against the costly way: the whole search again on each sample."""
    contents, random, samples = held_in(capitularia()), Random(0), 100
    found = find_collections(capitularia())
    again = [
        found_in({id: texts for id, texts in contents.items() if random.random() < SAMPLE_SHARE})
        for _ in range(samples)
    ]
    stated = [each.confidence for each in found]
    returns = [fmean(best_overlap(each.texts, other) >= 0.5 for other in again) for each in found]
    print(f"Mean confidence {fmean(stated):.0%}; returns in a new search {fmean(returns):.0%}")
    print(f"  correlation {correlation(stated, returns):.2f}")
    sure = [share for share, claim in zip(returns, stated, strict=True) if claim >= 0.9]
    print(f"  those with at least 90% return in {fmean(sure):.0%}")
    apart = sum(
        all(
            any(one <= {*each.texts} and other.isdisjoint(each.texts) for each in collections)
            for one, other in ((AACHEN, WORMS), (WORMS, AACHEN))
        )
        for collections in again
    )
    print(f"  818/819 and 829 are each within one collection, and apart, in {apart} of {samples}")


def cost(work):
    print("CPU seconds     manuscripts      runs  collections  their pictures  largest SVG")
    for name in "capitularia", "betamasaheft", "x10hard", "islands":
        corpus = corpus_named(work, name)
        times = [time.process_time()]
        find_runs(corpus)
        times.append(time.process_time())
        found = find_collections(corpus)
        times.append(time.process_time())
        pictures = [collection_svg(corpus, each, "en") for each in found]
        pictures.append(matrix_svg(corpus, found, Grouping(), "en"))
        times.append(time.process_time())
        runs, search, drawing = (b - a for a, b in pairwise(times))
        figures = (
            f"{runs:10.2f}{search:13.2f}{drawing:16.2f}{max(map(len, pictures)) // 1000:10} kB"
        )
        print(f"{name:15}{len(corpus.manuscripts):12}{figures}")


def main():
    parts = {
        "real": real,
        "shuffled": shuffled_copies,
        "planted": planted_table,
        "overlap": overlap,
        "confidence": confidence,
        "cost": cost,
    }
    for part, work in chosen(__doc__, parts):
        parts[part](work)


if __name__ == "__main__":
    main()
