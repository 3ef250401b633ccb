"""The names of a map's regions. Each is true of most of the nodes in its circle."""

from collections.abc import Sequence

import numpy as np

from affinitas.affinity.matrices import sizes
from affinitas.corpus import Corpus
from affinitas.graphs.maps import Map
from affinitas.languages import NotedWords, Words
from affinitas.layout.geometry import outline
from affinitas.layout.metrics import isolated, shorten, text_width
from affinitas.layout.placement import Region
from affinitas.layout.regions import Circle, Traits, find_circles
from affinitas.present.traits import Kind, Table, traits_of
from affinitas.texts.folding import plain

# How much each kind of trait tells a stranger.
WORTH = frozendict(
    {
        Kind.AUTHOR: 1.0,
        Kind.TITLE: 0.9,
        Kind.WORD: 0.5,
        Kind.COMPANION: 0.3,
        Kind.WITNESSES: 0.2,
        Kind.PLACE: 0.45,
        Kind.SHELF: 0.2,
        Kind.CENTURY: 0.1,
    }
)
# These say little of a handful of nodes; any other trait needs three.
FEWEST = frozendict({Kind.WORD: 8, Kind.CENTURY: 12, Kind.SHELF: 20})
ORIGINS = (Kind.PLACE, Kind.SHELF, Kind.CENTURY)
LINE = 11.0  # of a name, in units of its font size
DETAIL = 17.0


def regions_of(drawn: Map, corpus: Corpus, words: Words) -> list[Region]:
    """The most telling first."""
    words = NotedWords(words.language)
    table, placement = traits_of(corpus, drawn.subject, words), drawn.placement
    traits = Traits(
        table.of,
        np.array([WORTH[kind] for kind in table.kinds]),
        np.array([FEWEST.get(kind, 3) for kind in table.kinds]),
        np.array([kind not in ORIGINS for kind in table.kinds]),
    )
    weights = np.ones(len(placement.radii))
    if drawn.subject.kind == "texts":
        # A text matters by its copies, and the contents of one miscellany count as few texts.
        weights = np.sqrt(sizes(drawn.subject.holdings))
        for patch in placement.patches:
            weights[list(patch.nodes)] /= len(patch.nodes) ** 0.5
    circles = find_circles(placement.positions, traits, weights)
    scores = [circle.score for circle in circles]
    return [
        Region(
            lines=_lines(table.names[circle.trait], table.kinds[circle.trait]),
            detail=_detail(circle, table),
            origin=table.kinds[circle.trait] in ORIGINS,
            x=float(circle.centre[0]),
            y=float(circle.centre[1]),
            radius=circle.radius,
            size=round(float(np.clip((circle.score / _landmark(scores)) ** 0.3, 0.8, 1.5)), 2),
            nodes=sorted(circle.bearers.tolist()),
            outline=circle.bearers[outline(placement.positions[circle.bearers])].tolist(),
            translations={
                code: _lines(said[name], table.kinds[circle.trait])
                for code, said in words.others.items()
                if (name := table.names[circle.trait]) in said
            },
        )
        for circle in circles
    ]


def _landmark(scores: Sequence[float]) -> float:
    """The score of a name of the usual size."""
    return scores[min(len(scores) // 3, 24)]


def _lines(name: str, kind: Kind) -> tuple[str, ...]:
    if kind is Kind.WITNESSES:
        return tuple(name.split("\n"))
    name = shorten(name[0].upper() + name[1:] if kind is Kind.WORD else name, 1, 2 * LINE)
    spaces = [place for place, letter in enumerate(name) if letter == " "]
    if text_width(name) <= LINE or not spaces:
        return (name,)
    cut = min(spaces, key=lambda space: abs(2 * space - len(name)))
    return name[:cut], name[cut + 1 :]


def _detail(circle: Circle, table: Table) -> str:
    """What else is true of most: an author's title or a title's author, the place, the century."""
    own = table.kinds[circle.trait]
    best = {table.kinds[trait]: table.names[trait] for trait in circle.others[::-1].tolist()}
    kinds = [Kind.AUTHOR, Kind.TITLE, Kind.PLACE, Kind.CENTURY]
    said = plain(table.names[circle.trait]).casefold()
    parts: list[str] = []
    for kind in kinds[2:] if own in ORIGINS else kinds:
        part = best.get(kind, "") if kind is not own else ""
        key = plain(part).casefold()
        if key not in said and said not in key and text_width(" · ".join([*parts, part])) <= DETAIL:
            parts.append(part)
    return " · ".join(map(isolated, parts[:2]))
