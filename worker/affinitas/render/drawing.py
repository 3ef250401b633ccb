"""The map itself in SVG, from the back: regions, edges, patches, nodes, labels and names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from affinitas.graphs.graph import DRAWN, Graph
from affinitas.layout.geometry import as_columns, nearest_on_box
from affinitas.layout.metrics import ASCENT, LEADING, text_width
from affinitas.layout.neighbours import IDENTICAL
from affinitas.layout.placement import Label, Placement
from affinitas.present.captions import tooltip
from affinitas.render.figure import INK
from affinitas.render.markup import escape, tenths
from affinitas.render.regions import pinned, region_names, tints

EDGES = (  # from the strongest
    'stroke="#8795a3" stroke-width="1.5"',
    'stroke="#adb8c2" stroke-width="1"',
    'stroke="#c6ced6" stroke-width=".7"',
)
GREY = "#5f6b76"
OUTLINE = 'stroke="#33404a" stroke-width=".5"'
PATCH = 'fill="#f3f0e8" stroke="#cfc7b4" stroke-width=".7"'
# Long edges are paler, or they would hide the short ones; more so on a crowded map.
LONG = (330, 160)
PALE = (0.55, 0.14)
MOST_EDGES = 100_000
EDGES_PER_PATH = 2000  # XML parsers refuse very long attributes
TOOLTIPS_UP_TO = 5000


def drawing(graph: Graph) -> Iterator[str]:
    yield from tints(graph)
    yield from _edges(graph)
    yield from _grounds(label for label in graph.placement.labels if not label.leader)
    yield from _patches(graph.placement)
    yield from _nodes(graph)
    yield from _grounds(label for label in graph.placement.labels if label.leader)
    yield from _leaders(graph.placement)
    for label in graph.placement.labels:
        yield _label(label, graph.nodes[label.node].id)
    yield from region_names(graph)


def edge_steps(graph: Graph) -> list[float]:
    """The least affinity of each kind of line: round numbers near the thirds of those drawn."""
    weights = np.sort(graph.relatives.pairs.weights[graph.relatives.ranks <= DRAWN])
    weights = weights[(weights > 0) & (weights < IDENTICAL)]
    thirds = [weights[len(weights) * third // 3] for third in (1, 2) if len(weights)]
    return sorted({0.0, *(float(f"{weight:.1g}") for weight in thirds)}, reverse=True)


def _edges(graph: Graph) -> Iterator[str]:
    """Twins share their edges, which end on their patch."""
    placement, (rows, columns, weights) = graph.placement, graph.relatives.pairs
    ends, owner = placement.positions.copy(), np.arange(len(graph.nodes))
    if twins := [(n, each.nodes[0], each.centre) for each in placement.patches for n in each.nodes]:
        nodes, firsts, centres = map(np.array, zip(*twins, strict=True))
        ends[nodes], owner[nodes] = as_columns(centres), firsts
    rows, columns = np.sort([owner[rows], owner[columns]], axis=0)
    drawn = np.flatnonzero((graph.relatives.ranks <= DRAWN) & (rows != columns))
    drawn = drawn[np.unique(rows[drawn] * len(owner) + columns[drawn], return_index=True)[1]]
    drawn = drawn[np.argsort(-weights[drawn], kind="stable")[:MOST_EDGES]]
    ends = np.rint(ends).astype(int)
    starts, ways = ends[rows[drawn]], ends[columns[drawn]] - ends[rows[drawn]]
    kinds = np.digitize(weights[drawn], edge_steps(graph))
    crowded = len(placement.labels) < len(owner)
    long = np.hypot(*ways.T) > LONG[crowded]
    lines = np.hstack([starts, ways])
    for pale in True, False:
        for kind, stroke in reversed(list(enumerate(EDGES))):
            chosen = lines[(kinds == kind) & (long == pale)]
            look = stroke + (f' stroke-opacity="{PALE[crowded]}"' if pale else "")
            for start in range(0, len(chosen), EDGES_PER_PATH):
                some = chosen[start : start + EDGES_PER_PATH]
                path = "M%d %dl%d %d" * len(some) % tuple(some.ravel().tolist())
                yield f'<path class="edges" fill="none" {look} d="{path}"/>'


def _patches(placement: Placement) -> Iterator[str]:
    yield f'<g class="twins" {PATCH}>'
    for _, centre, half, corner in placement.patches:
        low = centre - half
        yield (
            f'<rect x="{low.real:.1f}" y="{low.imag:.1f}" width="{2 * half.real:.1f}" '
            f'height="{2 * half.imag:.1f}" rx="{corner:.1f}"/>'
        )
    yield "</g>"


def _grounds(labels: Iterable[Label]) -> Iterator[str]:
    """What lies behind a label fades. A white outline would spoil it in some print software."""
    boxes = []
    for label in labels:
        for line, top in _lines(label):
            width = text_width(line, label.size) + 2
            left = label.centre.real - width / 2
            boxes.append(f"M{left:.0f} {top:.0f}h{width:.0f}v{label.size * 1.15:.0f}h-{width:.0f}z")
    if boxes:
        yield f'<path fill="#fff" fill-opacity=".6" d="{"".join(boxes)}"/>'


def _nodes(graph: Graph) -> Iterator[str]:
    colouring, placement = graph.colouring, graph.placement
    circles: list[list[str]] = [[] for _ in colouring.legend]
    tooltips = len(graph.nodes) <= TOOLTIPS_UP_TO
    looks = map(tenths, [*placement.positions.T, placement.radii])
    for node, colour, x, y, radius in zip(graph.nodes, colouring.of, *looks, strict=True):
        end = f"><title>{escape(tooltip(node))}</title></circle>" if tooltips else "/>"
        circles[colour].append(f'<circle cx="{x}" cy="{y}" r="{radius}"{end}')
    for swatch, coloured in zip(colouring.legend, circles, strict=True):
        yield "\n".join([f'<g class="nodes" fill="{swatch.colour}" {OUTLINE}>', *coloured, "</g>"])


def _leaders(placement: Placement) -> Iterator[str]:
    rims = {patch.nodes[0]: (patch.centre, patch.corner) for patch in placement.patches}
    lines = defaultdict(list)
    for label in placement.labels:
        if label.leader:
            own = complex(*placement.positions[label.node]), placement.radii[label.node]
            centre, radius = rims.get(label.node, own)
            end = nearest_on_box(centre, label.centre, label.half + (1 + 0j))
            start = centre + radius * (end - centre) / abs(end - centre)
            lines[label.size].append(
                f"M{start.real:.1f} {start.imag:.1f} {end.real:.1f} {end.imag:.1f}"
            )
    for size, path in lines.items():
        yield f'<path stroke="{INK}" stroke-width="{size / 18:.1f}" d="{"".join(path)}"/>'


def _label(label: Label, id: str) -> str:
    x, size, (first, beside, below) = label.centre.real, label.size, label.name
    start = f'<text class="label" data-id="{escape(id)}" font-size="{size:g}" text-anchor="middle"'
    top = escape(first) + (f' <tspan fill="{GREY}">{escape(beside)}</tspan>' if beside else "")
    (line, y), *second = _lines(label)
    y += ASCENT * size
    if not second:
        return f'{start} x="{x:.1f}" y="{y:.1f}" {pinned(line, size)}>{top}</text>'
    # A space parts the lines for those who search or copy. It takes room, which x makes up for.
    return (
        f'{start}><tspan x="{x + text_width(" ", size) / 2:.1f}" y="{y:.1f}" '
        f'{pinned(f"{line} ", size)}>{top} </tspan><tspan x="{x:.1f}" y="{y + LEADING * size:.1f}" '
        f'{pinned(below, size)} fill="{GREY}">{escape(below)}</tspan></text>'
    )


def _lines(label: Label) -> list[tuple[str, float]]:
    """Each line's text and its top."""
    top = label.centre.imag - label.half.imag
    return [(line, top + row * LEADING * label.size) for row, line in enumerate(label.name.lines)]
