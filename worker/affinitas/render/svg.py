"""The map as a picture to print or cite: its title, the drawing, a legend and how to read it."""

from collections.abc import Iterator, Mapping
from math import floor, log10

from affinitas.graphs.graph import Graph
from affinitas.languages import Words
from affinitas.layout.metrics import BOLD, text_width
from affinitas.layout.placement import MARGIN
from affinitas.present.captions import TERMS, map_caption
from affinitas.present.palette import NEUTRAL
from affinitas.render.drawing import EDGES, OUTLINE, PATCH, drawing, edge_steps
from affinitas.render.figure import Sheet
from affinitas.render.markup import escape

LINES_ACROSS = 125  # the map's width in units of the legend's font size

type Entry = tuple[str, float, str]  # a legend's symbol, its width and its meaning


def map_svg(
    graph: Graph, language: str, citation: str, citations: Mapping[str, str] = frozendict()
) -> bytes:
    """`citations` has the line to cite in other languages."""
    placement = graph.placement
    size = max(12, round(placement.width / LINES_ACROSS))
    width = placement.width - 2 * MARGIN.real
    sheet = Sheet(lambda words: map_caption(graph, words)[:2], width, size, language)
    if graph.nodes:
        x, y = sheet.margin - MARGIN.real, sheet.y
        sheet.parts += [
            f'<g class="map" transform="translate({x:g} {y:g})">',
            *drawing(graph),
            "</g>",
        ]
        sheet.y += placement.height
        sheet.parts.append(
            f'<path d="M{sheet.margin} {sheet.y:g}H{sheet.width - sheet.margin}" '
            f'stroke="{NEUTRAL}" stroke-width="{size / 15:.1f}"/>'
        )
    for words in sheet.in_each_language():
        if graph.nodes:
            sheet.legend(_colours(graph, size, words))
            overhang = max(0, round(float(placement.radii.max()) - size))  # of the largest circle
            sheet.y += overhang
            sheet.legend(_marks(graph, size, words))
            sheet.y += overhang + size // 3
            sheet.note(" ".join(map_caption(graph, words).notes))
        sheet.note(citations.get(words.language, citation))
    return sheet.svg()


def _colours(graph: Graph, size: int, words: Words) -> Iterator[Entry]:
    said = graph.translations.get(words.language, {})
    yield _heading(said.get(graph.colouring.title, graph.colouring.title), size)
    for swatch in graph.colouring.legend:
        yield _circle(size / 2, swatch.colour, said.get(swatch.label, swatch.label))


def _marks(graph: Graph, size: int, words: Words) -> Iterator[Entry]:
    """The sizes are those of real nodes: the smallest, the largest and one between."""
    yield _heading(words(TERMS[f"{graph.kind} size"]), size)
    radii = dict(
        zip((node.count for node in graph.nodes), graph.placement.radii.tolist(), strict=True)
    )
    middle = min(radii, key=lambda count: (abs(count - max(radii) / 5), count))
    for count in sorted({min(radii), middle, max(radii)}):
        yield _circle(radii[count], "#fff", words.number(count))

    if len(steps := edge_steps(graph)) > 1:
        yield _heading(words(TERMS["affinity"]), size, 2 * size)
        for least, stroke in zip(steps, EDGES, strict=False):
            bound = least or steps[-2]
            figure = words.number(bound, -floor(log10(bound)))
            meaning = words(TERMS["from" if least else "under"], least=figure)
            line = f'<path d="M0 0h{2 * size}" {stroke}/>'
            yield line, 2 * size, meaning
    if graph.placement.patches:
        box = f'x="{2 * size}" y="{-0.6 * size:g}" width="{2 * size}" height="{1.2 * size:g}"'
        yield (
            f'<rect {box} rx="{size / 2:g}" {PATCH}/>',
            4 * size,
            words(TERMS[f"{graph.kind} twins"]),
        )


def _heading(title: str, size: int, indent: int = 0) -> Entry:
    text = f'<text x="{indent}" y="{size / 3:.0f}" font-weight="bold">{escape(title)}</text>'
    return text, indent + BOLD * text_width(title, size) - 1.5 * size, ""


def _circle(radius: float, colour: str, meaning: str) -> Entry:
    return (
        f'<circle cx="{radius:g}" r="{radius:g}" fill="{colour}" {OUTLINE}/>',
        2 * radius,
        meaning,
    )
