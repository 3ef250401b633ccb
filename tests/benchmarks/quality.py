"""The figures of docs/kinship.md: python -m tests.benchmarks.quality

Name parts to run only those: relatives, halves, families, edits, cora, candidates.
`--work DIR` keeps the larger corpora for the next run. The part cora redraws docs/cora.svg.
"""

import itertools
import zlib
from random import Random

import numpy as np
from msgspec.structs import replace

from affinitas.affinity.csvs import combined
from affinitas.affinity.holdings import holdings
from affinitas.affinity.manuscripts import compare_manuscripts
from affinitas.affinity.tfidf import tfidf
from affinitas.cli.catalogue import read_catalogue
from affinitas.grouping.confidence import SAME
from affinitas.grouping.discoveries import SAMPLE_SHARE
from affinitas.grouping.families import find_families
from affinitas.grouping.groups import find_groups
from affinitas.settings import Settings
from sample.catalogue import invent
from stack import CHECKOUT
from tests.benchmarks import cora
from tests.benchmarks.choices import chosen
from tests.benchmarks.corpora import corpus_in
from tests.support import scores
from tests.support.chance import held_in, shuffled
from tests.support.corpora import corpus_of
from tests.support.maps import edited, with_manuscripts
from tests.support.sample import sample_assembly
from tests.support.shared import capitularia

PARTS = "titles", "clusters", "cocitation", "keywords"
SUBSETS = 20
SHUFFLES = 100
EDITS = 40


def ranks_in(affinities):
    return scores.ranks_of(scores.named_relatives(), affinities.ids, affinities.matrix.toarray())


def families_f(corpus, compared):
    present = {manuscript.id for manuscript in corpus.manuscripts}
    named = [family & present for family in scores.named_families()]
    found = [family.manuscripts for family in find_families(corpus, compared)]
    return scores.f_measure([family for family in named if len(family) > 1], found)


def subsets_of(corpus):
    """One manuscript moves F by 0.01, so it is also averaged over random six sevenths."""
    for seed in range(SUBSETS):
        some = Random(seed).sample(corpus.manuscripts, len(corpus.manuscripts) * 6 // 7)
        yield with_manuscripts(corpus, some)


def thinned(corpus, seed):
    """Without a fifth of the texts, of the other contents and of the citations."""

    def stays(name):
        return Random(f"{seed} {name}").random() < SAMPLE_SHARE

    def thin(manuscript):
        items = [
            replace(item, texts=texts)
            for item in manuscript.items
            if (texts := tuple(filter(stays, item.texts)))
            or (not item.texts and stays(item.heading[:12]))
        ]
        keywords = tuple(filter(stays, manuscript.keywords))
        return replace(manuscript, items=tuple(items), keywords=keywords)

    return with_manuscripts(corpus, [each for each in map(thin, corpus.manuscripts) if each.texts])


def relatives(work):
    corpus, default = capitularia(), Settings()
    cases = {"default": (corpus, default)}
    cases["Svs alone"] = corpus, replace(default, weight_semantics=0)
    cases["without Svs"] = corpus, replace(default, weight_terms=0)
    cases["harmonic"] = corpus, replace(default, combination="harmonic")
    cases["terms: auto"] = corpus, replace(default, term_selection="auto")
    cases["all as post meta"] = scores.as_post_meta(corpus), default

    print(f"{'Capitularia':28}{'hit@5':>7}{'MRR':>7}{'F':>7}{'mean F':>8}")
    ranks = ranks_in(tfidf(holdings(corpus), tuple(each.id for each in corpus.manuscripts)))
    print(f"{'tf-idf':28}{scores.hit_at_5(ranks):7.3f}{scores.mrr(ranks):7.3f}")
    for name, (corpus, settings) in cases.items():
        compared = compare_manuscripts(corpus, settings)
        ranks = ranks_in(compared.affinities)
        mean = np.mean(
            [families_f(each, compare_manuscripts(each, settings)) for each in subsets_of(corpus)]
        )
        print(
            f"{name:28}{scores.hit_at_5(ranks):7.3f}{scores.mrr(ranks):7.3f}"
            f"{families_f(corpus, compared):7.3f}{mean:8.3f}",
            flush=True,
        )


def halves(work):
    """W3 to W6 are chosen by MRR on the relatives of one half, and tried on the other's."""
    compared, named = compare_manuscripts(capitularia(), Settings()), scores.named_relatives()
    ids = compared.evidence.ids
    measured = compared.measures(*np.indices((len(ids),) * 2).reshape(2, -1))
    half = np.array([zlib.crc32(manuscript.encode()) % 2 for manuscript, _ in named])
    names = [f"weight_{part}" for part in PARTS]

    def ranks_with(values):
        weights = Settings(**dict(zip(names, values, strict=True))).weights()
        apart = np.where(measured["cocitation"] > 0, 1, compared.evidence.apart)
        table = (combined(measured, weights) * apart).reshape(len(ids), -1)
        return scores.ranks_of(named, ids, table)

    tried = {
        each: ranks_with(each) for each in itertools.product((0.005, 0.02, 0.06, 0.2), repeat=4)
    }
    rows = {
        "tf-idf": ranks_in(tfidf(compared.evidence.references, ids)),
        "default": ranks_in(compared.affinities),
    }
    for side, name in enumerate("AB"):
        best = max(tried, key=lambda values: scores.mrr(tried[values][half == side]))
        rows[f"chosen on {name}: {best}"] = tried[best]
    print(f"hit@5 and MRR of half A ({np.sum(half == 0)} pairs) and half B ({half.sum()})")
    for name, ranks in rows.items():
        sides = (ranks[half == side] for side in (0, 1))
        print(f"{name:44}", *(f"  {scores.hit_at_5(r):.3f} {scores.mrr(r):.3f}" for r in sides))


def families(work):
    def found_in(corpus):
        return find_families(corpus, compare_manuscripts(corpus, Settings()))

    found, named = found_in(capitularia()), {frozenset(pair) for pair in scores.named_relatives()}
    print(f"Capitularia: {len(found)} families of {sum(len(f.manuscripts) for f in found)} members")
    for low, high in itertools.pairwise((0, 0.6, 0.9, 1.01)):
        band = [family for family in found if low <= family.confidence < high]
        pairs = (map(frozenset, itertools.combinations(each.manuscripts, 2)) for each in band)
        confirmed = sum(not named.isdisjoint(each) for each in pairs)
        print(f"  confidence from {low}: {len(band)}, of which {confirmed} hold named relatives")

    lists = held_in(capitularia())
    by_chance = [len(found_in(corpus_of(shuffled(lists, Random(n))))) for n in range(SHUFFLES)]
    print(f"  from the lists of ids alone {len(found_in(corpus_of(lists)))}")
    print(f"  in {SHUFFLES} shuffles of them {sum(by_chance)} in all, at most {max(by_chance)}")
    again = [[f.manuscripts for f in found_in(thinned(capitularia(), n))] for n in range(SUBSETS)]
    returns = [scores.best_jaccard(f.manuscripts, other) >= SAME for f in found for other in again]
    stated = np.mean([family.confidence for family in found])
    print(f"  mean confidence {stated:.0%}; returns in a new search {np.mean(returns):.0%}")

    sample, mixed = invent(), sample_assembly().corpus
    corpora = {
        "as in the demo": mixed,
        "all in TEI": sample_assembly(all_in_tei=True).corpus,
        "all as post meta": scores.as_post_meta(mixed),
    }
    for name, corpus in corpora.items():
        found = [family.manuscripts for family in found_in(corpus)]
        overlaps = np.array([scores.best_jaccard(planted, found) for planted in sample.families])
        strays = sum(loner in family for family in found for loner in sample.loners)
        print(
            f"Sample, {name}: {np.sum(overlaps >= 0.7)} of {len(overlaps)} families recovered, "
            f"{np.sum(overlaps == 1)} exactly; {strays} of {len(sample.loners)} loners in a family"
        )


def edits(work):
    def numbers_in(corpus, earlier):
        groups = find_groups(
            corpus, compare_manuscripts(corpus, Settings()), Settings(), earlier
        ).groups
        return {id: group.number for group in groups for id in group.manuscripts}

    corpus, chance, kept = capitularia(), Random(0), []
    numbers = numbers_in(corpus, {})
    print(f"Capitularia: {len(set(numbers.values()))} groups")
    for _ in range(EDITS):
        corpus, earlier = edited(corpus, chance), numbers
        numbers = numbers_in(corpus, earlier)
        kept.append(np.mean([numbers[id] == earlier[id] for id in numbers if id in earlier]))
    print(f"  share keeping its number in an edit: mean {np.mean(kept):.3f}, least {min(kept):.3f}")


def on_cora(work):
    cora.measures()
    cora.transition_point(CHECKOUT / "docs/cora.svg")


def candidates(work):
    print("Share of the true ten nearest that is found, for 200 manuscripts")
    for name in ("betamasaheft", "x10", "x10hard", "x100", "x100hard"):
        folder, profile = corpus_in(work, name)
        corpus = read_catalogue(folder, Settings(profile=profile)).corpus
        rows = Random(0).sample(range(len(corpus.manuscripts)), 200)
        found = (
            scores.nearest_found(compare_manuscripts(each, Settings()), rows)
            for each in (corpus, scores.as_post_meta(corpus))
        )
        print(f"{name:15}{len(corpus.manuscripts):7}", "{:.4f}, as post meta {:.4f}".format(*found))


def main():
    parts = {
        "relatives": relatives,
        "halves": halves,
        "families": families,
        "edits": edits,
        "cora": on_cora,
        "candidates": candidates,
    }
    for part, work in chosen(__doc__, parts):
        parts[part](work)


if __name__ == "__main__":
    main()
