"""Collections: sets of texts that travel together more often than chance allows.

The false discovery rate is held by the e-BH procedure (Wang and Ramdas 2022), which allows for any
dependence between the tests: the k best blocks pass if the k-th has an e-value of 1 / (rate · k).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import log

import numpy as np

from affinitas.affinity.pairs import Floats, Indices
from affinitas.collections.copies import Copies
from affinitas.collections.evidence import Block, log_evidence
from affinitas.collections.members import Members, members_of
from affinitas.collections.results import Collection
from affinitas.collections.search import search, strongest_first
from affinitas.corpus import Corpus
from affinitas.grouping.chance import Chance, Flags

FALSE_DISCOVERY_RATE = 0.05
SAME = 0.7  # the Jaccard index at which two cores are one collection's
LEAST_SAMPLES = 200
LEAST_DRAWS = 3000  # few witnesses make samples cheap, and each one matters more
SAMPLE_SHARE = 0.8

Finding = tuple[Block, float, Members]


def find_collections(corpus: Corpus) -> tuple[Collection, ...]:
    """The most significant first."""
    if len(corpus.manuscripts) < 2:
        return ()
    chance = Chance(corpus)
    every, free = Copies(chance), Copies(chance)
    proofs = strongest_first(search(free))
    found = list(_distinct((block, e, members_of(block, every, free)) for block, e in proofs))
    log_q = log_q_values([evidence for _, evidence, _ in found])
    count = int((log_q <= log(FALSE_DISCOVERY_RATE)).sum())
    least_evidence = max(-log(FALSE_DISCOVERY_RATE * max(count, 1)), 0)

    collections = []
    for number, (block, _, members) in enumerate(found[:count]):
        witnesses = [corpus.manuscripts[row] for row in members.rows]
        in_core = {corpus.texts[text].id: text in members.core for text in members.texts}
        collections.append(
            Collection(
                id=f"collection-{number + 1}",
                texts=tuple(in_core),
                core=tuple(text for text in in_core if in_core[text]),
                occasional=tuple(text for text in in_core if not in_core[text]),
                manuscripts=tuple(witness.id for witness in witnesses),
                significance=round(-float(log_q[number]) / log(10), 1),
                confidence=_confidence(block, least_evidence),
            )
        )
    return tuple(collections)


def log_q_values(log_e_values: Sequence[float]) -> Floats:
    """For e-values in descending order: the least false discovery rate at which each passes."""
    bounds = -np.array(log_e_values) - np.log(np.arange(1, len(log_e_values) + 1))
    return np.asarray(np.minimum.accumulate(bounds[::-1])[::-1])


def _distinct(found: Iterable[Finding]) -> Iterator[Finding]:
    """Without those whose core is nearly that of an earlier one."""
    cores: list[set[int]] = []
    cores_with: defaultdict[int, list[int]] = defaultdict(list)
    for finding in found:
        core = finding[2].core
        common = Counter(other for text in core for other in cores_with[text])
        if all(n < SAME * (len(core) + len(cores[other]) - n) for other, n in common.items()):
            for text in core:
                cores_with[text].append(len(cores))
            cores.append(core)
            yield finding


def _confidence(proof: Block, least_evidence: float) -> float:
    """How often the block passes the test again when a fifth of the manuscripts is lost."""
    kept, times = _samples(len(proof.rows))
    passed = log_evidence(proof, kept.astype(float)) >= least_evidence
    return round(float(times[passed].sum() / times.sum()), 2)


@lru_cache(maxsize=32)
def _samples(witnesses: int) -> tuple[Flags, Indices]:
    """The different samples, and how often each was drawn.

    Each block starts from the same seed, so that an edit elsewhere does not change its draws.
    """
    shape = max(LEAST_SAMPLES, LEAST_DRAWS // witnesses), witnesses
    drawn = Counter(map(bytes, np.random.default_rng(0).random(shape) < SAMPLE_SHARE))
    kept = np.frombuffer(b"".join(drawn), dtype=bool).reshape(-1, witnesses)
    return kept, np.array(list(drawn.values()), dtype=np.intp)
