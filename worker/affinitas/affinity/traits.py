"""What each item of each manuscript shows: its texts, what they follow, and its words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from affinitas.affinity.matrices import counts_of, divided, frequencies, present, tally, with_values
from affinitas.affinity.pairs import Floats, Indices, Sparse, entries_of
from affinitas.affinity.shingles import shingles
from affinitas.affinity.stretches import Stretches
from affinitas.affinity.transition_point import Selection, select_terms
from affinitas.corpus import Item

OPENING_WORDS = 4

_WORD = re.compile(r"\w+")


class Traits(NamedTuple):
    """Of one kind."""

    by_item: Sparse  # counts
    repeats: Floats  # how many traits that always occur together each column stands for

    @classmethod
    def of(cls, by_item: Sparse) -> Traits:
        return cls(by_item, np.ones(by_item.shape[1]))


class Contents(NamedTuple):
    holders: Indices  # each item's manuscript, in rising order
    holding: Sparse  # manuscripts × items
    subjects: Indices  # each item's text; for one without, a number of its own after the texts'
    texts: Traits
    successions: Traits
    wording: Traits
    others: Traits  # what the items without a text are called


def contents_of(stretches: Stretches, manuscripts: int, selection: Selection) -> Contents:
    """Words count only where a second manuscript has them: most of the rest is the cataloguer's
    prose, which would make the best described manuscripts the least alike."""
    items, holders = stretches.items, stretches.holders
    holding = tally(holders, np.arange(len(items)), (manuscripts, len(items)))
    wording = shingles([item.wording for item in items])
    if selection != "all":
        selected = present(select_terms(csr_array(holding @ wording), selection))
        wording = csr_array(wording.multiply(selected[holders]))
    subjects = np.arange(len(items)) + stretches.item_texts.shape[1]
    with_text, texts, _ = entries_of(stretches.item_texts)
    subjects[with_text] = texts
    _include_chapters(subjects, [item.depth for item in items], stretches.item_texts.shape[1])
    return Contents(
        holders,
        holding,
        subjects,
        Traits.of(stretches.item_texts),
        Traits.of(stretches.item_successions),
        _of_texts(_shared(wording, holding), subjects, stretches.item_texts.shape[1]),
        _shared(counts_of(list(map(_names, items))), holding),
    )


def usual_wording(contents: Contents, worded: Floats) -> Sparse:
    """For the items of manuscripts without wording, as in post meta, the terms that half of their
    texts' described copies have. So those meet the others on equal terms."""
    copies, counted = csr_array(contents.texts.by_item.T), worded[contents.holders]
    shares = divided(csr_array(copies @ present(contents.wording.by_item)), copies @ counted)
    bare = csr_array(contents.texts.by_item.multiply(1 - counted[:, None]))
    return csr_array(bare @ with_values(shares, shares.data >= 0.5))


def _include_chapters(subjects: Indices, depths: Sequence[int], texts: int) -> None:
    """An item without a text that stands inside one with a text is a part of that text."""
    inside: list[int] = []
    for item, depth in enumerate(depths):
        del inside[depth:]
        if inside and inside[-1] < texts <= subjects[item]:
            subjects[item] = inside[-1]
        inside.append(subjects[item])


def _of_texts(wording: Traits, subjects: Indices, texts: int) -> Traits:
    """A term that is spread over many texts is the cataloguer's manner. So each weighs by the
    share of its items that hold its commonest text, or none."""
    by_item, named = present(wording.by_item), np.flatnonzero(subjects < texts)
    by_text = tally(subjects[named], named, (texts, len(subjects))) @ by_item
    _, terms, counts = entries_of(csr_array(by_text))
    commonest = np.zeros(by_item.shape[1])
    np.maximum.at(commonest, terms, counts)
    elsewhere = np.bincount(terms, counts, len(commonest)) - commonest
    share = 1 - elsewhere / np.maximum(frequencies(by_item), 1)
    return Traits(wording.by_item, wording.repeats * share)


def first_items(contents: Contents, by_item: Sparse, among: Indices) -> Sparse:
    """Manuscripts × traits: of the items `among`, the first that has each, counted from 1."""
    by_trait = by_item[among].tocsc()
    holders = contents.holders[among].astype(np.int32)[by_trait.indices]
    first = np.diff(holders, prepend=np.int32(-1)) != 0
    first[by_trait.indptr[by_trait.indptr < len(first)]] = True
    numbers = (among + 1).astype(np.int32)[by_trait.indices] * first
    shape = contents.holding.shape[0], by_item.shape[1]
    found = csc_array((numbers, holders, by_trait.indptr), shape)
    found.eliminate_zeros()
    return csr_array(found).astype(np.float64)


def _names(item: Item) -> Sequence[str]:
    # The item of a text that was left out has a heading but no wording, and must not count.
    if item.texts or not item.wording:
        return ()
    words = _WORD.findall(item.heading.casefold())[:OPENING_WORDS]
    return [" ".join(words[:length]) for length in range(2, len(words) + 1)]


def _shared(by_item: Sparse, holding: Sparse) -> Traits:
    """Traits that always occur together become one column."""
    counts = csr_array(holding.astype(by_item.dtype) @ by_item)
    shared = np.flatnonzero(frequencies(counts) > 1)
    signatures = np.asarray(np.random.default_rng(0).random(by_item.shape[0]) @ by_item)[shared]
    _, firsts, repeats = np.unique(signatures, return_index=True, return_counts=True)
    order = np.argsort(firsts)
    return Traits(by_item[:, shared[firsts[order]]], repeats[order].astype(float))
