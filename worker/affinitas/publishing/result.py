"""A finished result: its files, and the manifest that names it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import PurePath

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from affinitas import __version__
from affinitas.corpus import Corpus
from affinitas.graphs.kinds import GRAPHS, GraphSize
from affinitas.languages import LANGUAGES
from affinitas.present.citation import Citation
from affinitas.publishing.recipe import NO_RECIPE, Recipe
from affinitas.settings import Settings
from affinitas.texts.assembly import Assembly, LeftOut

MANIFEST = "manifest.json"


class Manifest(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """See docs/formats.md. The fields with defaults are filled in on publication."""

    format: int
    version: str
    publication: str = ""
    fingerprint: str
    inputs: str = ""  # a digest of all that the files depend on
    sources: str = ""
    time: str = ""
    citation: str  # as the files have it
    cite: dict[str, dict[str, str]] = {}  # by language and form
    settings: Settings
    recipe: Recipe = NO_RECIPE
    counts: dict[str, int]
    graphs: dict[str, GraphSize]
    left_out: LeftOut
    files: dict[str, int]
    older_files: dict[str, int] = {}  # that a build of only some graphs left in place
    checksums: dict[str, int] = {}  # CRC-32; on a site, not of the pictures

    def cited_on(self, day: str) -> Manifest:
        cite = {}
        for language in LANGUAGES:
            title = self.recipe.titles.get(language, self.settings.title)
            settings = replace(self.settings, language=language, title=title)
            cited = Citation.of(settings, self.fingerprint, day)
            cite[language] = {"line": cited.line(), "bibtex": cited.bibtex(), "ris": cited.ris()}
        return replace(self, cite=cite)

    def with_figures(self, counts: dict[str, int], graphs: dict[str, GraphSize]) -> Manifest:
        return replace(self, counts=counts, graphs={n: graphs[n] for n in GRAPHS if n in graphs})


@dataclass(frozen=True)
class Result:
    manifest: Manifest
    files: Mapping[str, bytes]  # all but the manifest

    @property
    def fingerprint(self) -> str:
        return self.manifest.fingerprint

    @property
    def memory(self) -> dict[str, bytes]:
        """What the next build starts from, so that its maps stay familiar and old links lead on."""
        return {name: self.files[name] for name in memory_files() if name in self.files}


def memory_files() -> list[str]:
    return [f"{name}.json" for name in (*GRAPHS, "groups", "collections")]


def manifest_of(assembly: Assembly, settings: Settings, recipe: Recipe = NO_RECIPE) -> Manifest:
    """All that is known of a result before it is computed."""
    settings = _public_settings(settings, assembly)
    fingerprint = _fingerprint(assembly.corpus, settings)
    recipe = replace(recipe, decisions=assembly.decisions)
    left_out = replace(assembly.left_out, texts=settings.leave_out_texts)
    return Manifest(
        format=1,
        version=__version__,
        fingerprint=fingerprint,
        inputs=_digest([fingerprint, recipe, settings, left_out, _as_shown(assembly.corpus)]),
        citation=Citation.of(settings, fingerprint).line(),
        settings=settings,
        recipe=recipe,
        counts={},
        graphs={},
        left_out=left_out,
        files={},
    ).cited_on("")


def _public_settings(settings: Settings, assembly: Assembly) -> Settings:
    """Settings may name manuscripts that are no longer public, or a path on this machine."""
    known = {
        "family": {manuscript.id for manuscript in assembly.corpus.manuscripts},
        "collection": {text.id for text in assembly.corpus.texts},
    }
    names = [
        replace(name, members=tuple(each for each in name.members if each in known[name.kind]))
        for name in settings.names
    ]
    return replace(
        settings,
        profile=PurePath(settings.profile).name,
        names=tuple(name for name in names if len(name.members) > 1),
        leave_out_manuscripts=assembly.left_out.manuscripts,
        leave_out_texts=_ids_left_out(assembly),
    )


def _ids_left_out(assembly: Assembly) -> tuple[str, ...]:
    """Decisions on a text that is left out stay private, so each id merged into it is named."""
    members = assembly.attribution.members if assembly.attribution else {}
    gone = {each.id for key in members.keys() - assembly.texts.keys() for each in members[key]}
    gone -= {"", *(each.id for key in assembly.texts for each in members[key])}
    return tuple(sorted(gone.union(assembly.left_out.texts)))


def _fingerprint(corpus: Corpus, settings: Settings) -> str:
    """Of the data and the settings of the analysis, wherever they came from."""
    # The other settings say how a result is shown, or have done their work once there is a corpus.
    analysed = [settings.weights(), settings.term_selection, settings.groups]
    rank = {period: str(number) for number, period in enumerate(corpus.periods)}
    texts = [replace(text, period=rank.get(text.period, "")) for text in corpus.texts]
    manuscripts = (replace(each, source="tei", page=None) for each in corpus.manuscripts)
    return _digest(chain([__version__, analysed, texts], manuscripts))


def _as_shown(corpus: Corpus) -> object:
    """What the fingerprint leaves out of a corpus."""
    return (
        corpus.periods,
        corpus.period_names,
        corpus.textless,
        corpus.abbreviations,
        corpus.page_ids,
        [(each.source, each.page) for each in corpus.manuscripts],
    )


def _digest(values: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for value in values:
        digest.update(msgspec.msgpack.encode(value))
    return digest.hexdigest()
