"""Catalogues and settings become a result. This is the one place that joins the steps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from msgspec import structs, to_builtins

from affinitas.affinity.correspondences import Correspondences, correspondences
from affinitas.affinity.manuscripts import compare_manuscripts
from affinitas.affinity.pairs import Affinities, Floats, Indices
from affinitas.affinity.tfidf import tfidf
from affinitas.collections.discovery import find_collections
from affinitas.collections.results import Collection, Transmission
from affinitas.collections.runs import Runs, find_runs
from affinitas.corpus import Corpus
from affinitas.graphs.kinds import CSVS, GRAPHS, TFIDF
from affinitas.graphs.maps import Analysis, Map, Parts, map_of, subjects_of
from affinitas.graphs.names import with_names
from affinitas.graphs.successors import with_earlier_ids
from affinitas.grouping.groups import find_groups, numbered
from affinitas.grouping.results import Grouping
from affinitas.parallel import side_by_side
from affinitas.present.findings import findings_of
from affinitas.present.short_labels import short_names
from affinitas.progress import Progress
from affinitas.publishing.archive import ARCHIVE, archive
from affinitas.publishing.memory import earlier_findings, earlier_groups, earlier_map
from affinitas.publishing.recipe import NO_RECIPE, Recipe
from affinitas.publishing.result import Result, manifest_of
from affinitas.records import NO_RECORDS, Records
from affinitas.render.files import files_of
from affinitas.render.page import PAGE, index_html
from affinitas.reuse import Inputs
from affinitas.settings import Settings
from affinitas.texts.assembly import Assembly


def build(
    assembly: Assembly,
    settings: Settings,
    *,
    only: Sequence[str] | None = None,
    earlier: Mapping[str, bytes] = frozendict(),
    recipe: Recipe = NO_RECIPE,
    page: bool = False,
    records: Records = NO_RECORDS,
    progress: Progress = lambda phase, fraction: None,
) -> Result:
    """`only` names graphs to build without findings; `earlier` is the last result's memory."""
    progress("affinities", 0.0)
    manifest = manifest_of(assembly, settings, recipe)
    analysis = analyse(assembly.corpus, manifest.settings, earlier, progress, only, records)
    sizes = {drawn.subject.name: drawn.size for drawn in analysis.maps}
    manifest = manifest.with_figures(analysis.counts(), sizes)

    def writing(share: float) -> None:
        progress("files", 0.7 + 0.2 * share)

    writing(0)
    found = findings_of(analysis)
    citations = {code: forms["line"] for code, forms in manifest.cite.items()}
    files = files_of(analysis, found, settings.language, citations, records, writing)
    writing(1)
    page_beside = index_html(analysis, found, to_builtins(manifest))
    if analysis.whole:
        files[ARCHIVE] = archive(files, page_beside(files), manifest)
    if page:
        files[PAGE] = page_beside(files)
    return Result(manifest, files)


def analyse(
    corpus: Corpus,
    settings: Settings,
    earlier: Mapping[str, bytes],
    progress: Progress,
    only: Sequence[str] | None = None,
    records: Records = NO_RECORDS,
) -> Analysis:
    subjects, held = subjects_of(corpus), Inputs.of_texts(corpus, records)
    contents = Inputs.of_contents(corpus, records)

    def draw(name: str, affinities: Affinities, parts: Parts | None = None) -> Map:
        subject = subjects[name]
        names = short_names(subject.ids, subject.labels, subject.kind)
        return map_of(subject, affinities, names, earlier_map(earlier, name), parts)

    def by_tfidf(name: str) -> dict[str, Any]:
        holdings, ids = subjects[name].holdings, subjects[name].ids
        return {name: draw(name, held.step(name, Affinities, lambda _: tfidf(holdings, ids)))}

    def by_csvs() -> dict[str, Any]:
        measuring = structs.replace(settings, names=())
        step = contents.and_also(measuring).step
        compared = cache(lambda: compare_manuscripts(contents.corpus, measuring))
        affinities = step(CSVS, Affinities, lambda _: compared().affinities)

        def parts(*pairs: Indices) -> dict[str, Floats]:
            return step("parts", dict[str, Floats], lambda _: compared().parts(*pairs))

        progress("layout", 0.3)
        drawn = draw(CSVS, affinities, parts)
        if only:
            return {CSVS: drawn}
        progress("grouping", 0.5)
        found = step("groups", Grouping, lambda c: find_groups(c, compared(), measuring, {}))
        groups = numbered(found.groups, earlier_groups(earlier))
        families = with_earlier_ids(found.families, earlier_findings(earlier, "families"))
        pairs = drawn.relatives.pairs[:2]
        where = step(
            "correspondences",
            Correspondences,
            lambda _: correspondences(compared().contents, *pairs),
        )
        return {
            CSVS: replace(drawn, correspondences=where),
            "grouping": Grouping(groups, with_names(families, settings.names)),
        }

    def transmission() -> dict[str, Any]:
        runs, left_out = contents.step("runs", Runs, find_runs)
        found = held.step("collections", tuple[Collection, ...], find_collections)
        found = with_earlier_ids(found, earlier_findings(earlier, "collections"))
        return {"transmission": Transmission(runs, with_names(found, settings.names), left_out)}

    # The longest steps go first, so that the cores finish together.
    steps: dict[str, Callable[[], dict[str, Any]]] = {CSVS: by_csvs, "transmission": transmission}
    steps |= {name: partial(by_tfidf, name) for name in reversed(TFIDF)}
    chosen = [step for name, step in steps.items() if not only or name in only]
    made = {name: part for parts in side_by_side(chosen) for name, part in parts.items()}
    maps = [made[name] for name in reversed(GRAPHS) if name in made]
    findings = made.get("grouping", Grouping()), made.get("transmission", Transmission())
    return Analysis(corpus, maps, *findings, whole=not only)
