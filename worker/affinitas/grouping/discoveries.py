"""Which findings pass, and what they are called.

The false discovery rate is held by the e-BH procedure (Wang and Ramdas 2022), which allows for any
dependence between the tests: the k best pass if the k-th has an e-value of 1 / (rate · k).
"""

import hashlib
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

import msgspec
import numpy as np

from affinitas.affinity.pairs import Floats

FALSE_DISCOVERY_RATE = 0.05
SAMPLE_SHARE = 0.8  # of the data is kept in the samples that measure confidence
ID_BYTES = 4


class Discoveries(NamedTuple):
    significances: list[float]  # -log10 of the q-value of each that passes
    least_evidence: float  # the log e-value that it takes


def discoveries(log_e_values: Sequence[float]) -> Discoveries:
    """Among e-values in descending order."""
    log_q = log_q_values(log_e_values)
    passed = log_q[log_q <= log(FALSE_DISCOVERY_RATE)]
    least_evidence = max(-log(FALSE_DISCOVERY_RATE * max(len(passed), 1)), 0)
    return Discoveries((-passed / log(10)).round(1).tolist(), least_evidence)


def log_q_values(log_e_values: Sequence[float]) -> Floats:
    """For e-values in descending order: the least false discovery rate at which each passes."""
    bounds = -np.array(log_e_values) - np.log(np.arange(1, len(log_e_values) + 1))
    return np.asarray(np.minimum.accumulate(bounds[::-1])[::-1])


def id_of(kind: str, members: Iterable[str]) -> str:
    """The same members have the same id in every result."""
    digest = hashlib.blake2s(msgspec.json.encode(sorted(members)), digest_size=ID_BYTES)
    return f"{kind}-{digest.hexdigest()}"
