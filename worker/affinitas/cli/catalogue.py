"""Catalogues on disk as a corpus, with no WordPress."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from affinitas.errors import AffinitasError
from affinitas.progress import Progress
from affinitas.publishing.recipe import NO_RECIPE, Recipe
from affinitas.records import NO_RECORDS, Records
from affinitas.settings import Settings
from affinitas.sources.gathering import gather
from affinitas.sources.profile import parse_profile, profile_named
from affinitas.sources.source import Source
from affinitas.sources.tables.source import SUFFIXES, TableSource, tables_in
from affinitas.sources.tei.folder import scan
from affinitas.sources.tei.source import TeiSource, profile_with_texts
from affinitas.texts.assembly import Assembly, assemble, identification_in


def read_catalogue(
    paths: Path | Sequence[Path],
    settings: Settings,
    *,
    recipe: Recipe = NO_RECIPE,
    prose: bool = True,
    records: Records = NO_RECORDS,
    progress: Progress = lambda phase, fraction: None,
) -> Assembly:
    name = settings.profile
    profile = parse_profile(recipe.profile, name) if recipe.profile else profile_named(name)
    named = [paths] if isinstance(paths, Path) else paths
    named = [each for path in named for each in (_tables_alone_in(path) or [path])]
    once = list({path.resolve(): path for path in named}.values())

    def advance(before: int, fraction: float) -> None:
        progress("reading", (before + fraction) / len(once))

    def source(path: Path) -> Source:
        if path.suffix.lower() in SUFFIXES and not path.is_dir():
            return TableSource(path, recipe.columns_of(path), records)
        return TeiSource(path, prose, records)

    catalogues = [source(path).read(profile, partial(advance, n)) for n, path in enumerate(once)]
    progress("identifying", 0)
    with identification_in(records) as cache:
        return assemble(gather(catalogues), profile, settings, recipe.decisions, cache)


def _tables_alone_in(path: Path) -> list[Path]:
    """Beside TEI files, tables are a catalogue's working notes."""
    tables = tables_in(path)
    return [] if tables and scan(path) else tables


def require_matches(typed: Mapping[str, object], assembly: Assembly) -> None:
    """A slip in an id must not publish what was to be left out. Stored settings may be stale."""
    for setting, ids in assembly.unmatched.items():
        if ids and typed.get(setting):
            option, named = setting.replace("_", "-"), ", ".join(map(repr, ids))
            reason = f"--{option} names {named}, but the catalogue has no such id"
            raise AffinitasError("settings", reason, "give ids as manuscripts.csv and texts.csv do")


def require_texts(paths: Sequence[Path], settings: Settings, assembly: Assembly) -> None:
    """An empty result must not take the place of a good one."""
    if assembly.corpus.manuscripts:
        return
    where = ", ".join(map(str, paths))
    if assembly.left_out.manuscripts or assembly.left_out.texts:
        raise AffinitasError("no-texts", f"All texts of {where} are left out", "leave out less")
    for path in filter(Path.is_dir, paths):
        if other := profile_with_texts(path, settings.profile):
            reason = f"The profile {settings.profile} finds no text in {path}, but {other} does"
            raise AffinitasError("no-texts", reason, f"use --profile {other}")
    remedy = "try --identify titles" if settings.identify == "ids" else "check the path and files"
    raise AffinitasError("no-texts", f"Nothing that can be read in {where} names a text", remedy)
