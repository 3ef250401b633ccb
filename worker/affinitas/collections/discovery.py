"""Collections: sets of texts that travel together more often than chance allows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from statistics import fmean
from typing import NamedTuple

import numpy as np

from affinitas.affinity.components import main_component
from affinitas.affinity.holdings import holdings
from affinitas.affinity.pairs import Flags, Indices
from affinitas.collections.copies import Copies
from affinitas.collections.evidence import Block, log_evidence
from affinitas.collections.members import Members, members_of
from affinitas.collections.results import Collection
from affinitas.collections.search import search, strongest_first
from affinitas.corpus import Corpus
from affinitas.grouping.chance import Chance, strata
from affinitas.grouping.discoveries import SAMPLE_SHARE, discoveries, id_of

SAME = 0.7  # the Jaccard index at which two cores are one collection's
RIVALRY = 1.25  # fitted to whole new searches; see docs/collections.md
LEAST_SAMPLES = 200
LEAST_DRAWS = 3000  # few witnesses make samples cheap, and each one matters more


class _Candidate(NamedTuple):
    proof: Block
    evidence: float
    members: Members


def find_collections(corpus: Corpus) -> tuple[Collection, ...]:
    """The most significant first."""
    if len(corpus.manuscripts) < 2:
        return ()
    found = [
        collection
        for chance, tested in strata(corpus, main_component(holdings(corpus)))
        for collection in _collections_among(tested, chance, corpus)
    ]
    return tuple(sorted(found, key=lambda each: -each.significance))


def _collections_among(tested: Flags, chance: Chance, corpus: Corpus) -> Iterator[Collection]:
    every, free = Copies(chance, tested), Copies(chance, tested)
    proofs = strongest_first(search(free))
    found = list(_distinct(_Candidate(b, e, members_of(b, every, free)) for b, e in proofs))
    significances, least_evidence = discoveries([each.evidence for each in found])
    found = found[: len(significances)]
    contested = _contested([each.members for each in found], every)
    for (proof, _, members), significance, share in zip(
        found, significances, contested, strict=True
    ):
        in_core = {corpus.texts[text].id: text in members.core for text in members.texts}
        core = tuple(text for text in in_core if in_core[text])
        yield Collection(
            id=id_of("collection", core),
            texts=tuple(in_core),
            core=core,
            occasional=tuple(text for text in in_core if not in_core[text]),
            manuscripts=tuple(corpus.manuscripts[row].id for row in members.rows),
            significance=significance,
            confidence=_confidence(proof, least_evidence, len(members.rows), share),
        )


def _distinct(found: Iterable[_Candidate]) -> Iterator[_Candidate]:
    """Without those whose core is nearly that of an earlier one."""
    cores: list[set[int]] = []
    cores_with: defaultdict[int, list[int]] = defaultdict(list)
    for candidate in found:
        core = candidate.members.core
        common = Counter(other for text in core for other in cores_with[text])
        if all(n < SAME * (len(core) + len(cores[other]) - n) for other, n in common.items()):
            for text in core:
                cores_with[text].append(len(cores))
            cores.append(core)
            yield candidate


def _contested(collections: list[Members], every: Copies) -> list[float]:
    """For each, the share of its copies that belong to another collection too."""
    texts = len(every.holders)
    blocks = [every.block(each.rows, each.texts) for each in collections]
    copies = [(b.rows[:, None] * texts + b.columns)[b.held].tolist() for b in blocks]
    claims = Counter(chain.from_iterable(copies))
    return [fmean(claims[copy] > 1 for copy in own) for own in copies]


def _confidence(proof: Block, least_evidence: float, witnesses: int, contested: float) -> float:
    """How often a new search finds it when a fifth of the manuscripts is lost.

    Its block has to pass the test again. And where it rests on few witnesses, losing one may let
    another collection claim their copies first; with only two, that loss has ended it already.
    """
    kept, times = _samples(len(proof.rows))
    passed = log_evidence(proof, kept.astype(float)) >= least_evidence
    taken = RIVALRY * contested / (witnesses - 1) if witnesses > 2 else 0
    return round(float(times[passed].sum() / times.sum()) * (1 - taken), 2)


@lru_cache(maxsize=32)
def _samples(witnesses: int) -> tuple[Flags, Indices]:
    """The different samples, and how often each was drawn.

    Each block starts from the same seed, so that an edit elsewhere does not change its draws.
    """
    shape = max(LEAST_SAMPLES, LEAST_DRAWS // witnesses), witnesses
    drawn = Counter(map(bytes, np.random.default_rng(0).random(shape) < SAMPLE_SHARE))
    kept = np.frombuffer(b"".join(drawn), dtype=bool).reshape(-1, witnesses)
    return kept, np.array(list(drawn.values()), dtype=np.intp)
