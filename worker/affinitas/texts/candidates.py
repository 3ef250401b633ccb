"""The pairs of forms worth comparing: sorted neighbourhoods (Hernández and Stolfo, 1995).

Forms that share a key stand in a row, and each meets the next few and the best attested one. So
the number of pairs grows only as the number of forms does.
"""

from collections.abc import Iterator

import numpy as np

from affinitas.texts.comparison import Comparison
from affinitas.texts.overlap import Indices, Values, distinct_pairs, numbered

WINDOW = 3
RAREST = 2  # words of a phrase that serve as keys


def candidates(comparison: Comparison, witnesses: Values) -> tuple[Indices, Indices]:
    pairs = []
    for forms, keys, ranks in _rows(comparison):
        order = np.lexsort((forms, ranks, keys))
        leading = forms[np.lexsort((forms, -witnesses[forms], keys))]
        forms, keys = forms[order], keys[order]
        pairs.append((forms, leading[np.searchsorted(keys, keys)]))
        for step in range(1, WINDOW + 1):
            same = keys[:-step] == keys[step:]
            pairs.append((forms[:-step][same], forms[step:][same]))
    these, those, _ = distinct_pairs(*map(np.concatenate, zip(*pairs, strict=True)))
    return these[these != those], those[these != those]


def _rows(comparison: Comparison) -> Iterator[tuple[Indices, Indices, Indices]]:
    """Forms, their keys, and their ranks among those of one key."""
    titles, names = comparison.titles, comparison.names
    by_consonants = numbered(titles.skeletons.tolist())[titles.phrase]
    entries, words = _joined(titles.phrase, *titles.phrases.rarest(RAREST))
    yield titles.form[entries], words, titles.phrase[entries]
    beginnings = numbered([skeleton[:4] for skeleton in titles.skeletons])[titles.phrase]
    yield titles.form, beginnings, by_consonants

    own, name = _joined(names.phrase, *names.phrases.rarest(RAREST))
    signed, name = _joined(comparison.person[titles.form], names.form[own], name)
    yield titles.form[signed], name, by_consonants[signed]
    both, word = _joined(signed, entries, words)
    yield titles.form[signed[both]], name[both] * (words.max(initial=0) + 1) + word, both * 0

    incipits = comparison.incipits
    opening = numbered(comparison.openings.tolist())
    forms = np.flatnonzero(opening)
    yield forms, incipits.first[forms].astype(np.intp), opening[forms]
    forms = np.repeat(np.arange(len(opening)), np.diff(incipits.holds.indptr))
    rare = np.bincount(incipits.holds.indices)[incipits.holds.indices] <= WINDOW + 1
    yield forms[rare], incipits.holds.indices[rare].astype(np.intp), opening[forms[rare]]


def _joined(wanted: Indices, owners: Indices, values: Indices) -> tuple[Indices, Indices]:
    """For each place in `wanted`, the values of that owner. The owners are in order."""
    starts = np.searchsorted(owners, wanted)
    sizes = np.searchsorted(owners, wanted, side="right") - starts
    places = np.repeat(np.arange(len(wanted)), sizes)
    return places, values[np.arange(len(places)) + (starts - np.cumsum(sizes) + sizes)[places]]
