"""The medoids of the broad groups, and how many there are."""

import zlib

import numpy as np

from affinitas.affinity.csvs import Comparison
from affinitas.affinity.pairs import Floats, Indices
from affinitas.grouping.medoids import Partition, faster_pam, k_medoids, with_one_more

MOST_GROUPS = 12  # more colours are hard to tell apart
NEARLY = 0.95  # of the highest modularity
SAMPLE = 400  # medoids are sought among this many manuscripts


def find_centres(comparison: Comparison, wanted: int) -> Indices:
    """`wanted` is 0 where the data is to choose."""
    ids = comparison.affinities.ids
    if not (ids and (wanted or comparison.affinities.matrix.nnz)):
        return np.zeros(0, dtype=np.intp)
    # Drawn by id, so that an edit leaves the sample as it is.
    lots = [zlib.crc32(id.encode(errors="replace")) for id in ids]
    sample = np.sort(np.argsort(lots, kind="stable")[:SAMPLE])
    table = _table(comparison, sample)
    distances = 1 - table - np.eye(len(sample))

    number = min(wanted, len(sample)) or _best_number(distances, table)
    return sample[k_medoids(distances, number).medoids]


def _table(comparison: Comparison, sample: Indices) -> Floats:
    if comparison.affinities.complete:
        return comparison.affinities.matrix[sample][:, sample].toarray()
    rows, columns = np.triu_indices(len(sample), 1)
    table = np.zeros((len(sample), len(sample)))
    table[rows, columns] = table[columns, rows] = comparison.scores(sample[rows], sample[columns])
    return table


def _best_number(distances: Floats, table: Floats) -> int:
    medoids, modularities = np.zeros(0, dtype=np.intp), []
    for _ in range(min(MOST_GROUPS, len(table))):
        partition = faster_pam(distances, with_one_more(distances, medoids))
        medoids = partition.medoids
        modularities.append(_modularity(partition, table))
    # Several numbers are often about as good, and the best of them would change with any edit.
    return int(np.flatnonzero(np.array(modularities) >= NEARLY * max(modularities))[-1]) + 1


def _modularity(partition: Partition, table: Floats) -> float:
    """How much more of the affinity lies inside the groups than chance would put there."""
    membership = np.eye(len(partition.medoids))[partition.labels]
    between = membership.T @ table @ membership / (table.sum() or 1)
    return round(float(between.trace() - (between.sum(axis=0) ** 2).sum()), 9)
