"""A map with its nodes and colours, ready to be drawn."""

from affinitas.graphs.graph import Graph
from affinitas.graphs.maps import Analysis, Map
from affinitas.graphs.nodes import manuscript_nodes, text_nodes
from affinitas.present.labels import group_labels
from affinitas.present.palette import colourings


def graph_of(drawn: Map, analysis: Analysis, language: str) -> Graph:
    corpus, grouping, subject = analysis.corpus, analysis.grouping, drawn.subject
    describe = text_nodes if subject.kind == "texts" else manuscript_nodes
    nodes = describe(corpus, subject.holdings, grouping, analysis.transmission.collections)
    groups = list(group_labels(corpus, grouping.groups).items())
    colours = colourings(subject.kind, nodes, corpus.periods, groups, language)
    return Graph(
        subject.name,
        subject.kind,
        nodes,
        drawn.affinities,
        drawn.relatives,
        drawn.placement,
        colours,
    )
