"""Which files a result has. They are written side by side."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.json import encode
from msgspec.structs import asdict, replace

from affinitas.affinity.correspondences import Correspondences
from affinitas.collections.results import Collection
from affinitas.corpus import Corpus
from affinitas.graphs.graph import Graph
from affinitas.graphs.maps import Analysis, Map
from affinitas.grouping.results import Family
from affinitas.present.findings import Entry, Findings
from affinitas.present.graphs import graph_of
from affinitas.records import Records
from affinitas.render.correspondences import correspondence_files
from affinitas.render.csv import edges_csv
from affinitas.render.entries import entry_lines
from affinitas.render.exploration import exploration_files
from affinitas.render.gexf import gexf
from affinitas.render.json import contents_json, graph_json
from affinitas.render.lookup import LOOKUP, lookup_lines, sorted_lookup
from affinitas.render.matrix import matrix_svg
from affinitas.render.pictures import SHARES, pictures
from affinitas.render.spool import Files, Spool
from affinitas.render.svg import map_svg
from affinitas.render.tables import collections_csv, contents_csv, families_csv, nodes_csv, runs_csv


def files_of(
    analysis: Analysis,
    found: Findings,
    language: str,
    citations: Mapping[str, str],
    records: Records,
    progress: Callable[[float], None],
) -> Spool:
    corpus, groups = analysis.corpus, [(each["number"], each["label"]) for each in found.groups]

    def of_map(drawn: Map) -> Files:
        graph, subject = graph_of(drawn, analysis, language, groups), drawn.subject
        yield from graph_files(graph, language, citations[language], citations).items()
        if analysis.whole and graph.name != "manuscripts-tfidf":
            lines = lookup_lines(corpus, graph, subject.holdings, subject.held_ids)
            yield f"{LOOKUP} {graph.kind}", lines
            yield f"{graph.kind}.csv", nodes_csv(corpus, graph.kind, graph.nodes)

    def of_pairs(drawn: Map, places: Correspondences) -> Files:
        return correspondence_files(corpus, drawn.relatives.pairs, places).items()

    jobs: list[Callable[[], Files]] = [partial(of_map, drawn) for drawn in analysis.maps]
    if analysis.whole:
        jobs.append(lambda: exploration_files(analysis).items())
        jobs.append(lambda: [("contents.csv", contents_csv(corpus))])
        jobs += [
            partial(of_pairs, drawn, drawn.correspondences)
            for drawn in analysis.maps
            if drawn.correspondences is not None
        ]
        jobs += _findings(analysis, found, language, records)
    jobs.append(lambda: contents_file(corpus).items())
    files = Spool()
    files.add(jobs, progress)
    if pieces := [name for name in files if name.startswith(LOOKUP)]:
        files[LOOKUP] = sorted_lookup(map(files.pop, pieces))
    return files


def graph_files(
    graph: Graph, language: str, citation: str, citations: Mapping[str, str] = frozendict()
) -> dict[str, bytes]:
    return {
        f"{graph.name}.svg": map_svg(graph, language, citation, citations),
        f"{graph.name}.json": graph_json(graph),
        f"{graph.name}.csv": edges_csv(graph.affinities),
        f"{graph.name}.gexf": gexf(graph, citation),
    }


def contents_file(corpus: Corpus) -> dict[str, bytes]:
    return {"contents.json": contents_json(corpus)}


def _findings(
    analysis: Analysis, found: Findings, language: str, records: Records
) -> list[Callable[[], Files]]:
    corpus, grouping, transmission = analysis.corpus, analysis.grouping, analysis.transmission
    families = _labelled(grouping.families, found.families)
    collections = _labelled(transmission.collections, found.collections)

    def lists() -> Files:
        together = asdict(transmission) | {"collections": found.collections}
        return {
            "groups.json": encode({"groups": found.groups, "families": found.families}),
            "collections.json": encode(together),
            "collections.csv": collections_csv(corpus, found.collections),
            "families.csv": families_csv(corpus, found.families),
            "runs.csv": runs_csv(corpus, transmission),
            "matrix.svg": matrix_svg(corpus, collections, grouping, language),
            f"{LOOKUP} findings": entry_lines(analysis, found),
        }.items()

    draw = partial(pictures, corpus, [*collections, *families], language, records)
    return [lists, *(partial(draw, share) for share in range(SHARES))]


def _labelled[Found: (Collection, Family)](
    found: Sequence[Found], entries: list[Entry]
) -> list[Found]:
    pairs = zip(found, entries, strict=True)
    return [replace(each, name=entry["label"], picture=entry["picture"]) for each, entry in pairs]
