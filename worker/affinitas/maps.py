"""From affinities to a graph: who is related to whom, and where each stands on the page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.holdings import holdings
from affinitas.affinity.matrices import dot_products, sizes
from affinitas.affinity.pairs import Affinities, Floats, Indices, Pairs, Sparse, strongest
from affinitas.affinity.tfidf import tfidf
from affinitas.corpus import Corpus, by_id
from affinitas.graph import RELATIVES, Graph, Relatives
from affinitas.grouping.results import Grouping, Transmission
from affinitas.layout.arrange import place
from affinitas.layout.placement import Placement
from affinitas.memory import earlier_map
from affinitas.nodes import manuscript_nodes, text_nodes
from affinitas.render.palette import colourings
from affinitas.result import GRAPHS, GraphSize


@dataclass(frozen=True)
class Subject:
    """What one graph is about: the corpus, seen from its manuscripts or from its texts."""

    name: str
    kind: Literal["manuscripts", "texts"]
    ids: tuple[str, ...]
    labels: tuple[str, ...]
    held_ids: tuple[str, ...]  # those of the other kind
    holdings: Sparse  # ids × held_ids


@dataclass(frozen=True)
class Map:
    """The part of a graph that needs no groups or collections, and so need not wait for them."""

    subject: Subject
    affinities: Affinities
    relatives: Relatives
    placement: Placement

    @property
    def size(self) -> GraphSize:
        affinities = self.affinities
        return GraphSize(len(affinities.ids), affinities.matrix.nnz // 2, affinities.complete)


@dataclass(frozen=True)
class Analysis:
    """All that was found in a corpus."""

    corpus: Corpus
    maps: list[Map]
    grouping: Grouping
    transmission: Transmission

    def counts(self) -> dict[str, int]:
        return {
            "manuscripts": len(self.corpus.manuscripts),
            "texts": len(self.corpus.texts),
            "groups": len(self.grouping.groups),
            "families": len(self.grouping.families),
            "runs": len(self.transmission.runs),
            "collections": len(self.transmission.collections),
        }


def subjects_of(corpus: Corpus) -> dict[str, Subject]:
    """By the names of their graphs."""
    held = holdings(corpus)
    manuscripts = tuple([manuscript.id for manuscript in corpus.manuscripts])
    texts = tuple([text.id for text in corpus.texts])
    shelfmarks = tuple([manuscript.label for manuscript in corpus.manuscripts])
    titles = tuple([text.label for text in corpus.texts])
    return {
        name: Subject(name, "texts", texts, titles, manuscripts, csr_array(held.T))
        if name.startswith("texts")
        else Subject(name, "manuscripts", manuscripts, shelfmarks, texts, held)
        for name in GRAPHS
    }


def tfidf_map(subject: Subject, memory: Mapping[str, bytes]) -> Map:
    return map_of(subject, tfidf(subject.holdings, subject.ids), memory)


def map_of(
    subject: Subject,
    affinities: Affinities,
    memory: Mapping[str, bytes],
    parts: Callable[[Indices, Indices], dict[str, Floats]] = lambda rows, columns: {},
) -> Map:
    pairs, ranks = _closest_pairs(affinities.matrix)
    shared = dot_products(subject.holdings, pairs.rows, pairs.columns).astype(np.intp)
    relatives = Relatives(pairs, ranks, shared, parts(pairs.rows, pairs.columns))
    counts = sizes(subject.holdings).tolist()
    placement = place(affinities, counts, subject.labels, earlier_map(memory, subject.name))
    return Map(subject, affinities, relatives, placement)


def graph_of(drawn: Map, analysis: Analysis, language: str) -> Graph:
    corpus, grouping, subject = analysis.corpus, analysis.grouping, drawn.subject
    describe = text_nodes if subject.kind == "texts" else manuscript_nodes
    nodes = describe(corpus, subject.holdings, grouping, analysis.transmission.collections)
    medoids = [(g.number, by_id(corpus.manuscripts, g.medoid).label) for g in grouping.groups]
    colours = colourings(subject.kind, nodes, corpus.periods, medoids, language)
    return Graph(
        subject.name,
        subject.kind,
        nodes,
        drawn.affinities,
        drawn.relatives,
        drawn.placement,
        colours,
    )


def _closest_pairs(matrix: Sparse) -> tuple[Pairs, Indices]:
    """Each pair in which one end is among the other's closest, and the better of its two ranks."""
    (rows, columns, weights), ranks = strongest(matrix, RELATIVES)
    lower, higher = np.minimum(rows, columns), np.maximum(rows, columns)
    keys = lower * matrix.shape[0] + higher
    order = np.argsort(keys * RELATIVES + ranks)
    first = order[np.diff(keys[order], prepend=-1) != 0]
    return Pairs(lower[first], higher[first], weights[first]), ranks[first] + 1
