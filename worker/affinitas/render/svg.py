"""The map as a picture to print or cite: its title, the drawing, a legend and how to read it."""

from collections.abc import Iterator

from affinitas.graphs.graph import DRAWN, Graph
from affinitas.layout.placement import MARGIN
from affinitas.present.palette import NEUTRAL
from affinitas.render.drawing import EDGES, OUTLINE, PATCH, drawing, edge_steps
from affinitas.render.figure import Sheet
from affinitas.render.lettering import BOLD, text_width
from affinitas.render.markup import escape

LINES_ACROSS = 125  # the map's width in units of the legend's font size

type Entry = tuple[str, float, str]  # a legend's symbol, its width and its meaning

_WORDS = {
    "en": {
        "manuscripts-tfidf": "Manuscripts that share texts",
        "manuscripts-csvs": "Kinship of manuscripts",
        "texts-tfidf": "Texts that travel together",
        "manuscripts-tfidf by": "tf-idf affinity of their contents",
        "manuscripts-csvs by": "CS-VS affinity of their contents, order, wording and bibliography",
        "texts-tfidf by": "tf-idf affinity of their witnesses",
        "manuscripts": "{} manuscripts",
        "one of manuscripts": "1 manuscript",
        "texts": "{} texts",
        "one of texts": "1 text",
        "subtitle": "{}, placed by the {}.",
        "empty": "No manuscript holds a recognised text yet.",
        "manuscripts size": "Texts held",
        "texts size": "Witnesses",
        "affinity": "Affinity",
        "from": "from {}",
        "under": "under {}",
        "manuscripts twins": "Identical contents",
        "texts twins": "Identical witnesses",
        "reading": "Near neighbours are closely related; long distances and directions mean "
        f"nothing. Lines lead from each circle to its {DRAWN} closest relatives.",
        "groups": "A group is named after its most central manuscript.",
        "islands": "Islands without close ties to the rest stand apart, in rows.",
        "some": "There is room for {} labels; “+3” means “and three identical ones”.",
        "thousands": ",",
        "point": ".",
    },
    "de": {
        "manuscripts-tfidf": "Handschriften mit gemeinsamen Texten",
        "manuscripts-csvs": "Verwandtschaft der Handschriften",
        "texts-tfidf": "Gemeinsam überlieferte Texte",
        "manuscripts-tfidf by": "tf-idf-Affinität des Inhalts",
        "manuscripts-csvs by": "CS-VS-Affinität von Inhalt, Reihenfolge, Wortlaut und Literatur",
        "texts-tfidf by": "tf-idf-Affinität der Überlieferung",
        "manuscripts": "{} Handschriften",
        "one of manuscripts": "1 Handschrift",
        "texts": "{} Texte",
        "one of texts": "1 Text",
        "subtitle": "{}, angeordnet nach der {}.",
        "empty": "Noch enthält keine Handschrift einen erkannten Text.",
        "manuscripts size": "Enthaltene Texte",
        "texts size": "Zeugen",
        "affinity": "Affinität",
        "from": "ab {}",
        "under": "unter {}",
        "manuscripts twins": "Gleicher Inhalt",
        "texts twins": "Gleiche Zeugen",
        "reading": "Nahe Nachbarn sind eng verwandt; große Abstände und Richtungen bedeuten "
        f"nichts. Linien führen von jedem Kreis zu seinen {DRAWN} nächsten Verwandten.",
        "groups": "Eine Gruppe ist nach ihrer zentralen Handschrift benannt.",
        "islands": "Inseln ohne enge Verbindung zum Rest stehen abseits in Reihen.",
        "some": "Der Platz reicht für {} Beschriftungen; „+3“ heißt: und drei gleiche.",
        "thousands": ".",
        "point": ",",
    },
}


def map_svg(graph: Graph, language: str, citation: str) -> bytes:
    words, placement, count = _WORDS[language], graph.placement, len(graph.nodes)
    size = max(12, round(placement.width / LINES_ACROSS))
    nodes = words[f"one of {graph.kind}" if count == 1 else graph.kind]
    subtitle = words["subtitle"].format(
        nodes.format(_number(count, words)), words[f"{graph.name} by"]
    )
    subtitle = subtitle if count else words["empty"]
    sheet = Sheet(words[graph.name], subtitle, placement.width - 2 * MARGIN.real, size, language)
    if count:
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
        sheet.legend(_colours(graph, size))
        overhang = max(0, round(float(placement.radii.max()) - size))  # of the largest circle
        sheet.y += overhang
        sheet.legend(_marks(graph, size, words))
        notes = [words["reading"]]
        if graph.colouring is graph.colourings.get("group"):
            notes.append(words["groups"])
        if placement.islands > 1:
            notes.append(words["islands"])
        if len(placement.labels) < count:
            notes.append(words["some"].format(_number(len(placement.labels), words)))
        sheet.y += overhang + size // 3
        sheet.note(" ".join(notes))
    sheet.note(citation)
    return sheet.svg()


def _colours(graph: Graph, size: int) -> Iterator[Entry]:
    yield _heading(graph.colouring.title, size)
    for swatch in graph.colouring.legend:
        yield _circle(size / 2, swatch.colour, swatch.label)


def _marks(graph: Graph, size: int, words: dict[str, str]) -> Iterator[Entry]:
    """The sizes are those of real nodes: the smallest, the largest and one between."""
    yield _heading(words[f"{graph.kind} size"], size)
    radii = dict(
        zip((node.count for node in graph.nodes), graph.placement.radii.tolist(), strict=True)
    )
    middle = min(radii, key=lambda count: (abs(count - max(radii) / 5), count))
    for count in sorted({min(radii), middle, max(radii)}):
        yield _circle(radii[count], "#fff", _number(count, words))

    if len(steps := edge_steps(graph)) > 1:
        yield _heading(words["affinity"], size, 2 * size)
        for least, stroke in zip(steps, EDGES, strict=False):
            meaning = words["from"].format(least) if least else words["under"].format(steps[-2])
            line = f'<path d="M0 0h{2 * size}" {stroke}/>'
            yield line, 2 * size, meaning.replace(".", words["point"])
    if graph.placement.patches:
        box = f'x="{2 * size}" y="{-0.6 * size:g}" width="{2 * size}" height="{1.2 * size:g}"'
        yield f'<rect {box} rx="{size / 2:g}" {PATCH}/>', 4 * size, words[f"{graph.kind} twins"]


def _heading(title: str, size: int, indent: int = 0) -> Entry:
    text = f'<text x="{indent}" y="{size / 3:.0f}" font-weight="bold">{escape(title)}</text>'
    return text, indent + BOLD * text_width(title, size) - 1.5 * size, ""


def _circle(radius: float, colour: str, meaning: str) -> Entry:
    return (
        f'<circle cx="{radius:g}" r="{radius:g}" fill="{colour}" {OUTLINE}/>',
        2 * radius,
        meaning,
    )


def _number(number: int, words: dict[str, str]) -> str:
    return f"{number:,}".replace(",", words["thousands"])
