"""A corpus and its settings become a result. This is the one place that joins the steps."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from affinitas.affinity.kinship import kinship
from affinitas.corpus import Corpus
from affinitas.grouping.collections import find_collections
from affinitas.grouping.groups import find_groups
from affinitas.grouping.names import with_names
from affinitas.grouping.results import Grouping, Transmission
from affinitas.grouping.runs import find_runs
from affinitas.maps import Analysis, Map, graph_of, map_of, subjects_of, tfidf_map
from affinitas.memory import earlier_groups
from affinitas.parallel import side_by_side
from affinitas.render.archive import archive
from affinitas.render.files import Files, contents_file, files_of, graph_files
from affinitas.result import CSVS, GRAPHS, TFIDF, GraphSize, Manifest, Result, manifest_of
from affinitas.settings import Settings
from affinitas.sources.assembly import Assembly

type Progress = Callable[[str, float], None]


def build(
    assembly: Assembly,
    settings: Settings,
    *,
    only: Sequence[str] | None = None,
    earlier: Mapping[str, bytes] = {},
    origin: str = "",
    progress: Progress = lambda phase, fraction: None,
) -> Result:
    """`only` names graphs to build without the rest; `earlier` is the last result's memory."""
    progress("affinities", 0.0)
    corpus, manifest = assembly.corpus, manifest_of(assembly, settings, origin)
    if only:
        progress("layout", 0.2)
        return graphs_alone(only, corpus, manifest, earlier)
    analysis = analyse(corpus, manifest.settings, earlier, progress)
    sizes = {drawn.subject.name: drawn.size for drawn in analysis.maps}
    manifest = manifest.with_figures(analysis.counts(), sizes)
    progress("files", 0.7)
    files = files_of(analysis, settings.language, manifest.citation)
    return Result(manifest, files | {"affinitas.zip": archive(files, manifest)})


def analyse(
    corpus: Corpus, settings: Settings, earlier: Mapping[str, bytes], progress: Progress
) -> Analysis:
    subjects = subjects_of(corpus)

    def group() -> tuple[Map, Grouping]:
        kin = kinship(corpus, settings)
        progress("grouping", 0.3)
        found = find_groups(corpus, kin, settings, earlier_groups(earlier))
        progress("layout", 0.5)
        named = Grouping(found.groups, with_names(found.families, settings.names))
        return map_of(subjects[CSVS], kin.affinities, earlier, kin.parts), named

    def trace() -> Transmission:
        return Transmission(find_runs(corpus), with_names(find_collections(corpus), settings.names))

    # The longest steps go first, so that the cores finish together.
    steps: list[Callable[[], Any]] = [group, trace]
    steps += [partial(tfidf_map, subjects[name], earlier) for name in reversed(TFIDF)]
    (by_csvs, grouping), transmission, *by_tfidf = side_by_side(steps)
    return Analysis(corpus, [by_csvs, *by_tfidf], grouping, transmission)


def graphs_alone(
    names: Sequence[str], corpus: Corpus, manifest: Manifest, earlier: Mapping[str, bytes]
) -> Result:
    """Without groups and collections, no graph has to wait for another."""
    settings, bare = manifest.settings, Analysis(corpus, [], Grouping(), Transmission())
    subjects = subjects_of(corpus)

    def finish(name: str) -> tuple[GraphSize, Files]:
        if name == CSVS:
            kin = kinship(corpus, settings)
            drawn = map_of(subjects[name], kin.affinities, earlier, kin.parts)
        else:
            drawn = tfidf_map(subjects[name], earlier)
        graph = graph_of(drawn, bare, settings.language)
        return drawn.size, graph_files(graph, settings.language, manifest.citation)

    names = [name for name in reversed(GRAPHS) if name in names]
    made = side_by_side([partial(finish, name) for name in names])
    sizes = {name: size for name, (size, _) in zip(names, made, strict=True)}
    files = {name: contents for _, each in made for name, contents in each.items()}
    return Result(manifest.with_figures(bare.counts(), sizes), files | contents_file(corpus))
