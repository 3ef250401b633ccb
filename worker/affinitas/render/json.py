"""The graphs and the manuscripts' contents, for the viewer. See docs/formats.md."""

from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from affinitas.corpus import Corpus, Item
from affinitas.graphs.graph import DRAWN, Graph
from affinitas.present.figures import DECIMALS
from affinitas.present.labels import cited_as, wording_of

ROWS_AT_ONCE = 4_000


def graph_json(graph: Graph) -> bytes:
    relatives, placement = graph.relatives, graph.placement
    columns: list[NDArray[Any]] = [
        relatives.pairs.rows,
        relatives.pairs.columns,
        np.round(relatives.pairs.weights, 6),
        relatives.shared,
        relatives.ranks,
        *(np.round(part, 4) for part in relatives.parts.values()),
    ]
    return msgspec.json.encode(
        {
            "graph": graph.name,
            "kind": graph.kind,
            "width": placement.width,
            "height": placement.height,
            # The viewer starts from this file, and finds the wordings in contents.json.
            "nodes": [replace(node, author="", wordings=()) for node in graph.nodes],
            "positions": _rows(list(np.round(placement.positions, 1).T)),
            "radii": np.round(placement.radii, 1).tolist(),
            "regions": placement.regions,
            "colourings": graph.colourings,
            "translations": dict(graph.translations),
            "drawn": DRAWN,
            "decimals": DECIMALS,
            "parts": list(relatives.parts),
            "edges": _rows(columns),
        }
    )


def _rows(columns: list[NDArray[Any]]) -> msgspec.Raw:
    """A list of rows, made in pieces: as Python's objects it would take far more room."""
    pieces = []
    for start in range(0, len(columns[0]), ROWS_AT_ONCE):
        cells = (column[start : start + ROWS_AT_ONCE].tolist() for column in columns)
        pieces.append(msgspec.json.encode(list(zip(*cells, strict=True)))[1:-1])
    return msgspec.Raw(b"[%b]" % b",".join(pieces))


def contents_json(corpus: Corpus) -> bytes:
    texts, known = corpus.texts, {text.id for text in corpus.texts}
    return msgspec.json.encode(
        {
            "texts": {text.id: text.title for text in texts},
            "labels": {text.id: text.label for text in texts if text.label != text.title},
            "cited_as": {
                text.id: cited for text in texts if (cited := cited_as(text)) != text.label
            },
            "wordings": {text.id: text.wordings for text in texts if text.wordings},
            "manuscripts": {
                manuscript.id: msgspec.Raw(msgspec.json.encode(list(map(_item, manuscript.items))))
                for manuscript in corpus.manuscripts
            },
            "transcribed": {
                manuscript.id: unlisted
                for manuscript in corpus.manuscripts
                if (unlisted := [text for text in manuscript.transcribed if text in known])
            },
        }
    )


def _item(item: Item) -> tuple[object, ...]:
    more: dict[str, object] = {"loci": dict(item.text_loci)} if item.text_loci else {}
    if item.texts and item.identified_by != "id":
        more |= {"identified_by": item.identified_by, "wording": wording_of(item)}
    return item.texts, item.number, item.locus, item.part, item.heading, *filter(None, [more])
