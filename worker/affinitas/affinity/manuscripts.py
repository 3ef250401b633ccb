"""CS-VS of manuscripts, from all the evidence in their descriptions.

References  the texts that a manuscript copies
Terms       its items' wording, its texts, their successions, its other contents, its bibliography
Title       the headings of its other contents
Keywords    the rarer of its citations and subject terms
Clusters    its stretches of texts, labelled with their most telling wording and successions
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from affinitas.affinity.clusters import Clusters, labels_of
from affinitas.affinity.components import main_component
from affinitas.affinity.csvs import Comparison, Evidence
from affinitas.affinity.matrices import (
    blocks,
    counts_of,
    divided,
    frequencies,
    present,
    sizes,
    squared_lengths,
)
from affinitas.affinity.pairs import Flags, Floats, Indices, Sparse
from affinitas.affinity.segments import Segments
from affinitas.affinity.stretches import Stretches
from affinitas.affinity.terms import rarity_of, weighted
from affinitas.affinity.traits import Contents, contents_of, usual_wording
from affinitas.affinity.windows import most_telling, telling_terms, windows_of
from affinitas.corpus import Corpus, Manuscript
from affinitas.settings import Settings

# The kinds of terms, and their shares in the squared length of a vector.
WORDING, TEXTS, SUCCESSIONS, OTHERS, CITATIONS = 1.0, 0.35, 0.25, 0.1, 0.4
TEXT_RARITY = 1.5  # an exponent: a rare text in common tells more than its idf says
UNSEEN = 3.0  # what a description leaves unsaid, in median descriptions
GENERIC = 0.5  # the weight of a text that only a genre names
NO_TEXT_IN_COMMON = 0.5  # then likeness is mostly that of one cataloguer, or of one shelf
HALF_LABEL = 5  # terms of wording, and as many successions
COMMON_KEYWORD = 25  # one that more manuscripts have is a handbook's, and marks no kin
STEM = 6  # letters of a heading's word

_WORD = re.compile(r"\w+")


@dataclass(frozen=True, kw_only=True)
class ManuscriptComparison(Comparison):
    contents: Contents
    typical: Flags  # the manuscripts from which averages are taken
    origins: Indices  # for each term, a number for the text, item or citation that it comes with


class _Terms(NamedTuple):
    """The terms of one kind."""

    share: float
    wholes: Sparse  # a weighted row for each manuscript
    windows: Callable[[slice], Sparse]  # and for some of the windows
    described: Floats  # for each manuscript, 1 if its description has this kind at all


def compare_manuscripts(corpus: Corpus, settings: Settings) -> ManuscriptComparison:
    manuscripts, stretches = corpus.manuscripts, Stretches(corpus)
    contents = contents_of(stretches, len(manuscripts), settings.term_selection)
    holding, (windows, owners) = contents.holding, windows_of(contents.holders)
    held = present(csr_array(holding @ contents.texts.by_item))
    typical = main_component(held)

    def rarity(by_item: Sparse) -> Floats:
        return rarity_of(csr_array(holding @ by_item), int(typical.sum()))

    def terms(
        share: float, by_item: Sparse, weights: Floats, described: Floats, *, once: bool = False
    ) -> _Terms:
        def vectors(rows: Sparse) -> Sparse:
            counts = csr_array(rows @ by_item)
            return weighted(present(counts) if once else counts, weights)

        return _Terms(share, vectors(holding), lambda some: vectors(windows[some]), described)

    everyone = np.ones(len(manuscripts))
    worded = np.array([any(item.wording for item in m.items) for m in manuscripts], dtype=float)
    wording, texts, successions, others = (
        each.by_item
        for each in (contents.wording, contents.texts, contents.successions, contents.others)
    )
    telling, rare = rarity(wording), rarity(successions)
    if not worded.all():
        wording = csr_array(wording + usual_wording(contents, worded))
    plain = np.array([GENERIC if text.generic else 1 for text in corpus.texts])
    keywords = present(counts_of([manuscript.keywords for manuscript in manuscripts]))
    cited = frequencies(keywords)
    citations = weighted(keywords, rarity_of(keywords, int(typical.sum())) * (cited > 1))
    has_keywords: Floats = np.sign(keywords.sum(axis=1))
    kinds = [
        terms(
            WORDING, wording, telling * np.sqrt(contents.wording.repeats), everyone * worded.any()
        ),
        terms(TEXTS, texts, rarity(texts) ** TEXT_RARITY * plain, everyone, once=True),
        terms(SUCCESSIONS, successions, rare, everyone, once=True),
        terms(OTHERS, others, rarity(others) * np.sqrt(contents.others.repeats), worded),
        _Terms(CITATIONS, citations, lambda some: citations[owners[some]], has_keywords),
    ]
    wholes, parts = _joined(kinds, owners, typical)
    del kinds
    labels = [
        labels_of(stretches.pooled(contents.wording.by_item), telling, HALF_LABEL),
        labels_of(stretches.own_successions, rare, HALF_LABEL),
    ]
    evidence = Evidence(
        tuple(manuscript.id for manuscript in manuscripts),
        vectors=wholes,
        titles=present(counts_of([_title(manuscript) for manuscript in manuscripts])),
        clusters=Clusters(
            csr_array(hstack(labels, format="csr")),
            stretches.owners,
            stretches.lengths,
            len(manuscripts),
        ),
        references=held,
        apart=NO_TEXT_IN_COMMON,
        keywords=keywords[:, np.flatnonzero((cited > 1) & (cited <= COMMON_KEYWORD))],
        windows=Segments(parts, owners, len(manuscripts)),
    )
    firsts = (each.tocsc() for each in (contents.wording.by_item, texts, successions, others))
    origins = [contents.subjects[each.indices[each.indptr[:-1]]] for each in firsts]
    origins[1] = np.arange(len(corpus.texts))
    origins.append(len(corpus.texts) + len(contents.subjects) + np.arange(len(cited)))
    return ManuscriptComparison(
        evidence,
        settings.weights(),
        contents=contents,
        typical=typical,
        origins=np.concatenate(origins),
    )


def _joined(kinds: list[_Terms], owners: Indices, typical: Flags) -> tuple[Sparse, Sparse]:
    """For each manuscript and each window, a vector of length 1 from the kinds that it has.

    Each kind gets one more term, which no other manuscript shares, for what the description leaves
    unsaid. So two fragments that agree in one text count for less than two codices that agree in
    twenty.
    """
    total = np.sum([kind.share * kind.described for kind in kinds], axis=0)
    unseen = [_unseen(kind.wholes, typical) for kind in kinds]

    def joined(vectors: Iterator[Sparse], totals: Floats) -> Sparse:
        scaled = [
            divided(each, np.sqrt((squared_lengths(each) + more) * totals / kind.share))
            for kind, each, more in zip(kinds, vectors, unseen, strict=True)
        ]
        return csr_array(hstack(scaled, format="csr"))

    wholes = joined((kind.wholes for kind in kinds), total)
    counts, telling = np.bincount(owners), telling_terms(wholes)
    windows = [
        most_telling(
            joined((kind.windows(some) for kind in kinds), total[owners[some]]),
            counts[owners[some]],
            telling,
        )
        for some in blocks((2 * sizes(wholes) // counts)[owners])
    ]
    return wholes, csr_array(vstack(windows, format="csr"))


def _unseen(vectors: Sparse, typical: Flags) -> float:
    squares = squared_lengths(vectors)
    usual = squares[typical & (squares > 0)]
    return UNSEEN * float(np.median(usual)) if len(usual) else 0


def _title(manuscript: Manuscript) -> set[str]:
    # The item of a text that was left out has a heading but no wording, and must not count.
    headings = " ".join([item.heading for item in manuscript.items if item.wording])
    return {word[:STEM] for word in _WORD.findall(headings.casefold())}
