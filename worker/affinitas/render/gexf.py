"""GEXF 1.3, in the subset that Gephi, networkx and graphology all read."""

from collections.abc import Iterator
from operator import attrgetter

from affinitas import __version__
from affinitas.affinity.pairs import KEPT_PER_NODE, MOST_PAIRS
from affinitas.graphs.graph import Graph
from affinitas.render.edges import edge_lines
from affinitas.render.markup import escape, joined, tenths

_ATTRIBUTES = frozendict(
    {
        "count": "integer",
        "not_before": "integer",
        "not_after": "integer",
        "place": "string",
        "period": "string",
        "group": "integer",
        "family": "string",
        "collections": "string",
        "source": "string",
        "page": "long",
        "author": "string",
        "inferred": "boolean",
        "wordings": "string",
    }
)
_COMPLETE = "It holds every pair with a non-zero affinity."
_PRUNED = (
    f"More than {MOST_PAIRS:,} pairs have a non-zero affinity, "
    f"so it holds each node's {KEPT_PER_NODE} strongest edges."
)


def gexf(graph: Graph, citation: str) -> bytes:
    ids = [escape(node.id) for node in graph.nodes]
    extent = _COMPLETE if graph.affinities.complete else _PRUNED
    head = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">',
        f"<meta><creator>Affinitas {__version__}</creator>",
        f"<description>{escape(citation)} Graph {graph.name}. {extent}</description></meta>",
        '<graph mode="static" defaultedgetype="undirected">',
        '<attributes class="node">',
        *(f'<attribute id="{n}" title="{n}" type="{kind}"/>' for n, kind in _ATTRIBUTES.items()),
        "</attributes>",
        "<nodes>\n",
    ]
    edges = edge_lines(
        graph.affinities.edges(),
        [f'<edge source="{each}" ' for each in ids],
        [f'target="{each}" weight="' for each in ids],
        '"/>\n',
    )
    return joined(
        ["\n".join(head).encode()],
        map(str.encode, _nodes(graph, ids)),
        [b"</nodes>\n<edges>\n"],
        edges,
        [b"</edges>\n</graph>\n</gexf>\n"],
    )


def _nodes(graph: Graph, ids: list[str]) -> Iterator[str]:
    colours = [
        '<viz:color r="{}" g="{}" b="{}"/>'.format(*bytes.fromhex(swatch.colour[1:]))
        for swatch in graph.colouring.legend
    ]
    across, down = graph.placement.positions.T
    # In GEXF, y grows upwards.
    looks = tenths(across), tenths(-down), tenths(graph.placement.radii), graph.colouring.of
    values = map("".join, zip(*(_values(graph, name) for name in _ATTRIBUTES), strict=True))
    for node, id, value, x, y, radius, colour in zip(graph.nodes, ids, values, *looks, strict=True):
        yield (
            f'<node id="{id}" label="{escape(node.label)}"><attvalues>{value}</attvalues>'
            f'{colours[colour]}<viz:position x="{x}" y="{y}" z="0.0"/>'
            f'<viz:size value="{radius}"/></node>\n'
        )


def _values(graph: Graph, name: str) -> Iterator[str]:
    """One attribute of each node. Most values recur, and are written once."""
    values = list(map(attrgetter(name), graph.nodes))
    written = dict.fromkeys(values, "")
    for value in written.keys() - {None, "", ()}:
        text = "|".join(value) if isinstance(value, tuple) else str(value)
        text = text.lower() if isinstance(value, bool) else text
        written[value] = f'<attvalue for="{name}" value="{escape(text)}"/>'
    return map(written.__getitem__, values)
