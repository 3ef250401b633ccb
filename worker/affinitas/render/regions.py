"""The regions of a map in SVG: a tint behind each one's nodes, and its name over them."""

from collections.abc import Iterator, Sequence
from statistics import mode

from affinitas.graphs.graph import Graph
from affinitas.languages import LANGUAGES
from affinitas.layout.lettering import DETAIL, LINE_HEIGHT
from affinitas.layout.metrics import ASCENT, BOLD, text_width
from affinitas.layout.placement import Region, RegionName
from affinitas.present.palette import as_ink
from affinitas.render.figure import MUTED, layer
from affinitas.render.markup import escape

PADDING = 20
ORIGIN = f'fill="{MUTED}" font-style="italic"'


def tints(graph: Graph) -> Iterator[str]:
    """A broad outline rounds each hull and takes in its circles."""
    placement = graph.placement
    yield f'<g class="tints" stroke-linejoin="round" stroke-width="{2 * PADDING}">'
    for region, *_ in placement.names:
        if not region.origin:
            corners = " ".join(f"{x:.0f} {y:.0f}" for x, y in placement.positions[region.outline])
            colour = _colour(region, graph)
            yield f'<path d="M{corners}z" fill="{colour}" stroke="{colour}" opacity=".14"/>'
    yield "</g>"


def region_names(graph: Graph) -> Iterator[str]:
    for name in graph.placement.names:
        if not (others := name.region.translations):
            yield from _name(name, name.region.lines, graph)
            continue
        for code in LANGUAGES:
            yield layer(code, shown=code not in others)
            yield from _name(name, others.get(code, name.region.lines), graph)
            yield "</g>"


def _name(name: RegionName, words: Sequence[str], graph: Graph) -> Iterator[str]:
    """It has a pale ground, as a white outline would spoil it in some print software."""
    region, centre, half, size = name
    lines = [(line, size, BOLD if not region.origin else 1.0, "") for line in words]
    if region.detail:
        plain = f' font-size="{DETAIL * size:.1f}" font-weight="normal"'
        lines.append((region.detail, DETAIL * size, 1.0, plain))
    top, spans = centre.imag - half.imag, []
    for line, own, stretch, look in lines:
        # A translation is squeezed into the room that was found for the name.
        stretch *= min(1, 2 * half.real / max(text_width(line, own * stretch), 0.1))
        width = text_width(line, own * stretch)
        yield (
            f'<rect x="{centre.real - width / 2 - 2:.0f}" y="{top:.0f}" width="{width + 4:.0f}"'
            f' height="{LINE_HEIGHT * own:.0f}" rx="{own / 3:.0f}" fill="#fff" opacity=".7"/>'
        )
        spans.append(
            f'<tspan x="{centre.real:.1f}" y="{top + ASCENT * own:.1f}"{look} '
            f"{pinned(line, own * stretch)}>{escape(line)}</tspan>"
        )
        top += LINE_HEIGHT * own
    subject = f'fill="{as_ink(_colour(region, graph))}" font-weight="bold"'
    yield (
        f'<text class="region" font-size="{size:g}" text-anchor="middle" '
        f"{ORIGIN if region.origin else subject}>{''.join(spans)}</text>"
    )


def pinned(text: str, size: float) -> str:
    """Holds a line to its measured width, so that no font makes it collide with another."""
    return f'textLength="{max(text_width(text, size), 0.1):.1f}" lengthAdjust="spacingAndGlyphs"'


def _colour(region: Region, graph: Graph) -> str:
    colouring = graph.colouring
    return colouring.legend[mode(colouring.of[node] for node in region.nodes)].colour
