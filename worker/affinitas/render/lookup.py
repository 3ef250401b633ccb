"""relatives.tsv: a sorted line for each node, which a page finds by bisection."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import msgspec
import numpy as np

from affinitas.affinity.matrices import frequencies
from affinitas.affinity.pairs import Sparse
from affinitas.corpus import Corpus, by_id
from affinitas.graphs.graph import DRAWN, RELATIVES, Graph, ranked
from affinitas.present.figures import decimals_of
from affinitas.present.labels import cited_as

LOOKUP = "relatives.tsv"
SHARED_NAMED = 8


def sorted_lookup(pieces: Iterable[bytes]) -> bytes:
    """A tab sorts before anything in a key, so whole lines sort as their keys do."""
    return b"".join(sorted(line for piece in pieces for line in piece.splitlines(keepends=True)))


def lookup_lines(corpus: Corpus, graph: Graph, holdings: Sparse, held_ids: Sequence[str]) -> bytes:
    """`holdings` has a row for each node, and a column for each of `held_ids`."""
    by_rarity = np.argsort(frequencies(holdings), kind="stable")
    names = [held_ids[column] for column in by_rarity.tolist()]
    rarities = np.argsort(by_rarity)[holdings.indices].tolist()
    held = [set(rarities[start:end]) for start, end in pairwise(holdings.indptr.tolist())]

    rows, columns, weights = ranked(len(graph.nodes), graph.relatives.pairs, RELATIVES)
    pairs = list(zip(columns.tolist(), np.round(weights, 6).tolist(), strict=True))
    starts = np.searchsorted(rows, np.arange(len(graph.nodes) + 1)).tolist()
    closest = [pairs[start:end] for start, end in pairwise(starts)]

    ids, colouring, lines = graph.affinities.ids, graph.colouring, []
    looks = zip(graph.nodes, graph.names, colouring.of, strict=True)
    for (node, name, swatch), own, nearest in zip(looks, held, closest, strict=True):
        relatives = []
        for other, weight in nearest:
            shared = sorted(own & held[other])
            named = [names[rarity] for rarity in shared[:SHARED_NAMED]]
            relatives.append((ids[other], weight, len(shared), named))
        entry = {
            "label": node.label,
            "page": node.page,
            "colour": colouring.legend[swatch].colour,
            "count": node.count,
            "family": node.family,
            "relatives": relatives,
            "decimals": [decimals_of(weight) for _, weight in nearest],
            "ties": _ties(nearest, closest),
            "lines": name.lines,
            **_particulars(corpus, graph.kind, node.id),
        }
        lines.append(f"{graph.kind[0]}:{node.id}\t".encode() + msgspec.json.encode(entry) + b"\n")
    return b"".join(lines)


def _particulars(corpus: Corpus, kind: str, id: str) -> dict[str, object]:
    if kind == "manuscripts":
        manuscript = by_id(corpus.manuscripts, id)
        return {"other_pages": manuscript.other_pages, "source": manuscript.source}
    text = by_id(corpus.texts, id)
    fields = "title", "author", "inferred", "wordings"
    return {"cited_as": cited_as(text)} | {field: getattr(text, field) for field in fields}


def _ties(
    nearest: list[tuple[int, float]], closest: list[list[tuple[int, float]]]
) -> list[tuple[int, int, float]]:
    places = {node: place for place, (node, _) in enumerate(nearest)}
    ties = {
        (place, other, weight) if place < other else (other, place, weight)
        for node, place in places.items()
        for relative, weight in closest[node][:DRAWN]
        if (other := places.get(relative)) is not None
    }
    return sorted(ties)
