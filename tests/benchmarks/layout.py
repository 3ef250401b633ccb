"""The maps' quality and steadiness: python -m tests.benchmarks.layout

Name corpora to measure only those. `--work DIR` keeps the corpora for the next run.
"""

import random
import statistics
import time

from affinitas.cli.catalogue import read_catalogue
from affinitas.graphs.kinds import GRAPHS, TFIDF
from affinitas.layout.arrange import place
from affinitas.layout.neighbours import neighbour_graph
from affinitas.present.short_labels import short_names
from affinitas.publishing.memory import earlier_map
from affinitas.render.json import graph_json
from affinitas.render.svg import map_svg
from affinitas.settings import Settings
from tests.benchmarks.choices import chosen
from tests.benchmarks.corpora import corpus_in
from tests.support.maps import edited, graph_for, kept_by, median_move

CORPORA = ("capitularia", "betamasaheft", "x10", "x10hard", "islands")
EDITED = ("capitularia", "x10")
EDITS = 200


def seconds_for(graph, earlier=None):
    """CPU time to place a graph's nodes and write its SVG."""
    memory = {f"{graph.name}.json": graph_json(earlier)} if earlier else {}
    counts, labels = zip(*((node.count, node.label) for node in graph.nodes), strict=True)
    start = time.process_time()
    names = short_names(graph.affinities.ids, labels)
    neighbours = neighbour_graph(graph.affinities.matrix)
    place(graph.affinities.ids, neighbours, counts, names, earlier_map(memory, graph.name))
    map_svg(graph, "en", "")
    return time.process_time() - start


def report_fresh(name, corpus, graph):
    revised = graph_for(edited(corpus, random.Random(0)), graph.name, graph)
    print(
        f"{name:13}{graph.name:18}{len(graph.nodes):6} nodes, {len(graph.placement.labels)} "
        f"labels, SVG {len(map_svg(graph, 'en', '')) / 1e6:.2f} MB, "
        f"kept {kept_by(graph, corpus):.3f}, "
        f"CPU {seconds_for(graph):.2f} s, after an edit {seconds_for(revised, graph):.2f} s",
        flush=True,
    )


def report_edits(corpus, graph):
    chance, moves = random.Random(0), []
    for _ in range(EDITS):
        corpus = edited(corpus, chance)
        before, graph = graph, graph_for(corpus, graph.name, graph)
        moves.append(median_move(before, graph))
    print(
        f"{'':13}over {EDITS} edits the median node moves {statistics.median(moves):.2%} of the "
        f"width, at worst {max(moves):.2%}; then kept {kept_by(graph, corpus):.3f}, "
        f"fresh {kept_by(graph_for(corpus, graph.name), corpus):.3f}",
        flush=True,
    )


def main():
    for name, work in chosen(__doc__, CORPORA):
        folder, profile = corpus_in(work, name)
        corpus = read_catalogue(folder, Settings(profile=profile)).corpus
        for graph_name in GRAPHS:
            graph = graph_for(corpus, graph_name)
            report_fresh(name, corpus, graph)
            if name in EDITED and graph_name in TFIDF:
                report_edits(corpus, graph)


if __name__ == "__main__":
    main()
