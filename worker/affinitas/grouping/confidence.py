"""How often a family returns when a fifth of the texts, other items and citations is lost."""

import numpy as np

from affinitas.affinity.matrices import tally
from affinitas.affinity.pairs import Floats, Indices, Pairs, entries_of
from affinitas.grouping.exemplars import NOBODY, find_exemplars
from affinitas.grouping.ties import Ties, Tying

SAMPLES = 20, 100  # the fewest and the most
SAMPLED_TIES = 50_000  # between those, as many as make up this number
SAME = 2 / 3  # the Jaccard index at which a sample's family is the same one


def returns(ties: Ties, tying: Tying, first: Indices, heads: Indices, least: float) -> Floats:
    """For each family's medoid, the share of the samples that have it too, with `least` evidence.

    `heads` has each member's medoid, and `first` the medoids from before families were joined. The
    search goes on from those, for all samples at once, and what was joined is joined again.
    """
    size, members = len(heads), np.flatnonzero(heads != NOBODY)
    ties = ties.only((heads[ties.rows] != NOBODY) | (heads[ties.columns] != NOBODY))
    samples = int(np.clip(SAMPLED_TIES // len(ties.rows), *SAMPLES))
    closeness, evidence = tying.sampled(ties, samples)
    tie, sample = np.nonzero((closeness > ties.bars[:, None]) & (evidence > 0))
    one, other = ties.rows[tie] + sample * size, ties.columns[tie] + sample * size
    edges = Pairs(one, other, closeness[tie, sample] - ties.bars[tie])
    medoids = find_exemplars(edges, np.tile(first == np.arange(size), samples))

    offsets = np.repeat(np.arange(samples) * size, size)
    joined = np.isin(heads, heads[members[first[members] != heads[members]]])
    labels = np.tile(np.where(joined, heads, np.arange(size)), samples) + offsets
    labels = np.where(medoids == NOBODY, NOBODY, labels[medoids])
    spoke = (medoids[one] == other) | (medoids[other] == one)
    totals = np.bincount(labels[one[spoke]], evidence[tie, sample][spoke], len(labels))
    counts = np.bincount(labels[labels != NOBODY], minlength=len(labels))
    passes = totals - tying.units.choices(np.maximum(counts, 2)) >= least

    found = labels.reshape(samples, size)[:, members]
    met = (found != NOBODY) & passes[found]
    owners = np.broadcast_to(heads[members], found.shape)
    head, label, common = entries_of(tally(owners[met], found[met], (size, len(labels))))
    either = np.bincount(heads[members])[head] + counts[label] - common
    return np.bincount(head[common / either >= SAME], minlength=size) / samples
