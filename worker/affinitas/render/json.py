"""The graphs and the manuscripts' contents, for the viewer. See docs/formats.md."""

from operator import attrgetter
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from affinitas.corpus import Corpus
from affinitas.graphs.graph import DRAWN, Graph
from affinitas.present.figures import DECIMALS

ROWS_AT_ONCE = 4_000
_SHOWN = attrgetter("texts", "number", "locus", "part", "heading")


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
            "nodes": graph.nodes,
            "positions": _rows(list(np.round(placement.positions, 1).T)),
            "radii": np.round(placement.radii, 1).tolist(),
            "colourings": graph.colourings,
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
    return msgspec.json.encode(
        {
            "texts": {text.id: text.title for text in corpus.texts},
            "manuscripts": {
                manuscript.id: msgspec.Raw(msgspec.json.encode(list(map(_SHOWN, manuscript.items))))
                for manuscript in corpus.manuscripts
            },
        }
    )
