"""The evidence that two manuscripts agree more than chance allows, as a log e-value.

It is a likelihood ratio over the units of the shorter one: its texts and its other items. A copyist
takes each over with some fidelity, and with it its traits: the text, the one before it, its words.
Chance deals out each kind of trait as it does texts, keeping sizes and frequencies. A unit's ratio
is the mean over its traits, so that a hundred words of one item count as one agreement, though as
a rarer one than the text alone.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack, vstack
from scipy.special import expit, gammaln, logsumexp

from affinitas.affinity.matrices import blocks, frequencies, present, sizes, tally, with_values
from affinitas.affinity.pairs import Floats, Indices, Sparse, entries_of
from affinitas.affinity.traits import Contents, first_items
from affinitas.grouping.chance import Chance, fit_log_odds

TEXT, SUCCESSION = 0, 1  # among the kinds of traits
FIDELITIES = np.array([0.2, 0.6, 0.95])


class Agreements(NamedTuple):
    """Of some pairs."""

    evidence: Floats
    gains: Sparse  # pairs × subjects: what each unit in common adds to it


class Units:
    def __init__(self, contents: Contents, chance: Chance) -> None:
        self.chance, count, texts = chance, len(chance.sizes), len(chance.frequencies)
        self.texts = tally(chance.rows, chance.columns, (count, texts))
        self._width = texts + len(contents.subjects)
        kinds = contents.texts, contents.successions, contents.wording, contents.others
        self._kind = np.repeat(np.arange(len(kinds)), [kind.by_item.shape[1] for kind in kinds])

        # A trait counts once in a manuscript, with the first unit that has it.
        telling = np.append(chance.frequencies > 0, np.ones(len(contents.subjects), bool))
        counted = chance.counted[contents.holders]
        usable = np.flatnonzero(counted & telling[contents.subjects])
        held = [
            first_items(contents, kind.by_item, usable if number else np.flatnonzero(counted))
            for number, kind in enumerate(kinds)
        ]
        held[TEXT] = with_values(held[TEXT], held[TEXT].data * telling[held[TEXT].indices])
        odds = list(map(_odds, held))
        self._row_odds = np.column_stack([rows for rows, _ in odds])
        self._trait_odds = np.concatenate([columns for _, columns in odds])

        for each in held:
            each.data *= (frequencies(each) > 1)[each.indices]
            each.eliminate_zeros()
        self._entries = entries = csr_array(hstack(held, format="csr"))
        del held
        repeats = np.concatenate([kind.repeats for kind in kinds])
        self.counts = np.zeros(count, np.intp)
        self._subjects, self._shares = np.zeros(entries.nnz, np.int32), np.zeros(entries.nnz)
        for rows in blocks(sizes(entries)):
            own = slice(entries.indptr[rows.start], entries.indptr[rows.stop])
            owners, traits, items = entries_of(entries[rows])
            subjects = np.where(traits < texts, traits, contents.subjects[items.astype(int) - 1])
            units, unit = np.unique(owners * self._width + subjects, return_inverse=True)
            self.counts[rows] = np.bincount(units // self._width, minlength=rows.stop - rows.start)
            cell = unit * len(kinds) + self._kind[traits]
            totals = np.bincount(cell, repeats[traits], len(units) * len(kinds))
            kinds_of_unit = (totals.reshape(-1, len(kinds)) > 0).sum(axis=1)
            self._shares[own] = repeats[traits] / totals[cell] / kinds_of_unit[unit]
            self._subjects[own] = subjects
            entries.data[own] = np.arange(own.start, own.stop) + 1  # where to find the two

    def agreements(self, rows: Indices, columns: Indices) -> Agreements:
        swap = self.counts[rows] > self.counts[columns]
        shorter, longer = np.where(swap, columns, rows), np.where(swap, rows, columns)
        costs = sizes(self._entries)[rows] + sizes(self._entries)[columns]
        evidence, gains = zip(
            *(self._agreements(shorter[each], longer[each]) for each in blocks(costs)), strict=True
        )
        return Agreements(np.concatenate(evidence), csr_array(vstack(gains)))

    def choices(self, size: Indices) -> Floats:
        """The price of the search for a family of this size: the size n ≥ 2 gets the share
        4/(n³-n), and then come the set and its medoid."""
        able = np.count_nonzero(self.counts > 1)
        sets = gammaln(able + 1) - gammaln(size + 1) - gammaln(able - size + 1)
        return np.asarray(sets + np.log((size**3.0 - size) / 4 * np.where(size > 2, size, 1)))

    def depletion(self, medoid: int, members: Indices) -> Floats:
        """What the first one, two, … members gain from using up the copies of its texts."""
        texts = np.array(list(self.chance.contents[medoid]), dtype=np.intp)
        held = [[text in self.chance.contents[row] for text in texts.tolist()] for row in members]
        expected = self._chances(members[:, None], texts).cumsum(axis=0)
        others = self.chance.frequencies[texts] - 1
        gains = self.chance.depletion(others, np.cumsum(held, axis=0), expected)
        return np.asarray(gains.sum(axis=1))

    def _agreements(self, shorter: Indices, longer: Indices) -> Agreements:
        ratios, count = self._ratios(shorter, longer), len(shorter)
        pair, _, ratio = entries_of(ratios)
        gains = np.log1p(np.outer(FIDELITIES / (1 - FIDELITIES), ratio))
        totals = np.outer(np.log1p(-FIDELITIES), self.counts[shorter])
        totals += [np.bincount(pair, each, count) for each in gains]
        likeliest = totals.argmax(axis=0)[pair]
        each_unit, losses = np.arange(len(pair)), np.log1p(-FIDELITIES)
        gains = gains[likeliest, each_unit]
        gains += losses[likeliest]

        # The longer one's size is fixed, not only its mean, which makes many common texts rarer.
        own = self.texts[shorter]
        common = sizes(csr_array(own.multiply(self.texts[longer])))
        holder, text, _ = entries_of(own)
        expected = np.bincount(holder, self._chances(longer[holder], text), count).astype(float)
        depletion = self.chance.depletion(self.chance.sizes[longer], common, expected)
        evidence = logsumexp(totals, axis=0) - np.log(len(FIDELITIES)) + depletion
        return Agreements(evidence, with_values(ratios, gains))

    def _ratios(self, shorter: Indices, longer: Indices) -> Sparse:
        """Pairs × subjects."""
        common = self._entries[shorter].multiply(present(self._entries[longer]))
        pair, trait, numbers = entries_of(csr_array(common))
        entry = numbers.astype(np.intp) - 1
        ratios = 1 / self._chances(longer[pair], trait)
        if self.chance.order_counts:
            # A succession is rare either as a trait, or as a text that stands in just this place.
            joins = np.flatnonzero(self._kind[trait] == SUCCESSION)
            holders, texts = longer[pair[joins]], self._subjects[entry[joins]].astype(np.intp)
            places = np.maximum(self.chance.sizes[holders] / 2, 1)
            ratios[joins] = (ratios[joins] + places / self._chances(holders, texts)) / 2
        cells = pair, self._subjects[entry]
        return csr_array((ratios * self._shares[entry], cells), (len(shorter), self._width))

    def _chances(self, rows: Indices, traits: Indices) -> Floats:
        return expit(self._row_odds[rows, self._kind[traits]] + self._trait_odds[traits])


def _odds(held: Sparse) -> tuple[Floats, Floats]:
    """Those of a manuscript to hold a trait of which another has one copy."""
    counts = frequencies(held)
    rows, columns = fit_log_odds(sizes(held), counts)
    others, copies = np.maximum(counts - 1, 1e-9), np.maximum(counts, 1)
    shift = np.log(others / copies)
    return rows, columns + shift
