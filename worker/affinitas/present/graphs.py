"""A map with its nodes and colours, ready to be drawn."""

from collections.abc import Sequence

from msgspec.structs import replace

from affinitas.graphs.graph import Graph, Node
from affinitas.graphs.maps import Analysis, Map
from affinitas.graphs.nodes import manuscript_nodes, text_nodes
from affinitas.languages import NotedWords, words_in
from affinitas.layout.lettering import with_names
from affinitas.layout.placement import LabelText
from affinitas.present.figures import years
from affinitas.present.palette import colourings
from affinitas.present.regions import regions_of
from affinitas.present.short_labels import one_liners


def graph_of(
    drawn: Map, analysis: Analysis, language: str, groups: Sequence[tuple[int, str]] = ()
) -> Graph:
    """`groups` are their numbers and labels."""
    corpus, grouping, subject = analysis.corpus, analysis.grouping, drawn.subject
    describe = text_nodes if subject.kind == "texts" else manuscript_nodes
    nodes = describe(corpus, subject.holdings, grouping, analysis.transmission.collections)
    names = list(drawn.names)
    regions = regions_of(drawn, corpus, words_in(language))
    words = NotedWords(language)
    colours = colourings(subject.kind, nodes, corpus.periods, list(groups), words)
    for code, said in words.others.items():
        said.update(zip(corpus.periods, corpus.period_names.get(code, ()), strict=False))
    return Graph(
        subject.name,
        subject.kind,
        tuple(map(_in_words, nodes, names, strict=True)),
        drawn.affinities,
        drawn.relatives,
        with_names(drawn.placement, regions, labels_first=subject.kind == "texts"),
        colours,
        names,
        words.others,
    )


def _in_words(node: Node, name: LabelText) -> Node:
    short = one_liners(name, node.label, node.id)
    date = years(node.not_before, node.not_after)
    return replace(node, date=date, short=() if short == (node.label,) else short)
