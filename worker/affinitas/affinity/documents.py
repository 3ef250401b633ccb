"""CS-VS on any documents that have terms and references. See docs/kinship.md."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.clusters import Clusters, labels_of
from affinitas.affinity.components import components
from affinitas.affinity.csvs import Comparison, Evidence
from affinitas.affinity.matrices import counts_of, divided, present, squared_lengths, tally
from affinitas.affinity.pairs import Indices, Sparse, entries_of
from affinitas.affinity.terms import rarity_of, weighted
from affinitas.affinity.transition_point import Selection, select_terms
from affinitas.settings import Weights

__all__ = ["Document", "Reference", "Weights", "compare"]

LABEL_LENGTH = 10


@dataclass(frozen=True)
class Reference:
    id: str
    context: Collection[str] = ()  # the terms around the citation, or those of the cited work
    passage: Hashable = None  # references in one passage form a cluster; None: by their contexts


@dataclass(frozen=True)
class Document:
    id: str
    terms: Collection[str] = ()  # with repeats
    references: Collection[Reference] = ()
    title: Collection[str] = ()
    keywords: Collection[str] = ()

    def __post_init__(self) -> None:
        contexts = (reference.context for reference in self.references)
        if any(
            isinstance(each, str) for each in (self.terms, self.title, self.keywords, *contexts)
        ):
            raise TypeError(f"{self.id}: give terms as a list of strings, not as one string")


def compare(
    documents: Iterable[Document], weights: Weights | None = None, terms: Selection = "all"
) -> Comparison:
    """The result's positions follow the sorted ids, so the documents' order does not matter."""
    ordered = sorted(documents, key=lambda document: document.id)
    ids = tuple(document.id for document in ordered)
    if doubled := [id for id, count in Counter(ids).items() if count > 1]:
        raise ValueError(f"two documents have the id {doubled[0]!r}")
    counts = counts_of([document.terms for document in ordered])
    vectors = weighted(select_terms(counts, terms), rarity_of(counts))
    evidence = Evidence(
        ids,
        vectors=divided(vectors, np.sqrt(squared_lengths(vectors))),
        titles=present(counts_of([document.title for document in ordered])),
        clusters=_clusters(ordered),
        references=present(counts_of([[r.id for r in each.references] for each in ordered])),
        keywords=present(counts_of([document.keywords for document in ordered])),
    )
    return Comparison(evidence, weights or Weights())


def _clusters(documents: Sequence[Document]) -> Clusters:
    references = [reference for document in documents for reference in document.references]
    owners = np.repeat(np.arange(len(documents)), [len(each.references) for each in documents])
    everyone = np.arange(len(references))
    contexts = counts_of([reference.context for reference in references])
    rarity = rarity_of(csr_array(tally(owners, everyone, (len(documents), len(owners))) @ contexts))

    linked = _linked(references, owners, labels_of(contexts, rarity, LABEL_LENGTH))
    _, firsts, members = np.unique(linked, return_index=True, return_counts=True)
    pooled = csr_array(tally(linked, everyone, (len(firsts), len(owners))) @ contexts)
    return Clusters(
        labels_of(pooled, rarity, LABEL_LENGTH), owners[firsts], members, len(documents)
    )


def _linked(references: Sequence[Reference], owners: Indices, labels: Sparse) -> Indices:
    """Each reference's cluster.

    A document's references are linked by their passage or, lacking one, by a telling term.
    """
    ties: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, reference in enumerate(references):
        if reference.passage is not None:
            ties[owners[index], "passage", reference.passage].append(index)
    for index, term in zip(*entries_of(labels)[:2], strict=True):
        if references[index].passage is None:
            ties[owners[index], "term", term].append(index)
    links = [link for tie in ties.values() for link in pairwise(tie)]
    rows, columns = np.array(links, dtype=np.intp).reshape(-1, 2).T
    return components(len(references), rows, columns)
