"""What a build tells editors: its line in the history, the data report and the files' contents."""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from affinitas.errors import AffinitasError
from affinitas.graphs.kinds import CSVS
from affinitas.jobs.changes import compare
from affinitas.jobs.environment import Environment
from affinitas.jobs.reading import Reading
from affinitas.jobs.survey import Survey
from affinitas.languages import LANGUAGES, words_in
from affinitas.present.remarks import headings, place, sentence
from affinitas.present.tally import lines
from affinitas.publishing.memory import stored_nodes
from affinitas.sources.profile import load_profile, profile_names
from affinitas.sources.remarks import Remark
from affinitas.sources.tei.folder import descriptions_of
from affinitas.sources.tei.source import profile_with_texts
from affinitas.sources.wordpress.typed import rows_of
from affinitas.texts.lookalikes import review

MOST_CHANGES = 50
MOST_REMARKS = 500


@dataclass(frozen=True)
class Report:
    stamp: str
    json: bytes
    contents: dict[str, bytes]
    tally: dict[str, list[str]]  # in words, by language


@dataclass(frozen=True)
class Outcome:
    kind: Literal["published", "unchanged", "superseded", "failed", "inactive"]
    publication: str = ""
    changes: dict[str, Any] = field(default_factory=dict)
    report: Report | None = None
    error: AffinitasError | None = None  # why it failed, or what it had to work around
    reading: Reading | None = None  # it stays in the build's process


def changes_between(earlier: Mapping[str, bytes], now: Mapping[str, bytes]) -> dict[str, Any]:
    changes = msgspec.structs.asdict(compare(earlier, now))
    nodes = {
        node.id: {"id": node.id, "label": node.label, "page": node.page}
        for memory in (earlier, now)
        for node in stored_nodes(memory, CSVS)
    }
    listed = {kind: [nodes[each] for each in ids[:MOST_CHANGES]] for kind, ids in changes.items()}
    return listed | {"counts": {kind: len(ids) for kind, ids in changes.items()}}


def report_on(environment: Environment, found: Survey, reading: Reading) -> Report:
    remarks = review(reading.assembly)
    by_kind = defaultdict(list)
    for remark in remarks:
        by_kind[remark.kind].append(remark)
    empty = not reading.assembly.corpus.texts
    tally = {language: lines(reading.assembly.tally, words_in(language)) for language in LANGUAGES}
    report = {
        "time": time.time(),
        "tei": reading.entries is not None,
        "suggested_profile": _other_profile(environment, found, reading) if empty else None,
        "tally": tally,
        "unmatched": dict(reading.assembly.unmatched),
        "counts": Counter(remark.kind for remark in remarks),
        "headings": {language: headings(words_in(language)) for language in LANGUAGES},
        "remarks": [_worded(remark) for each in by_kind.values() for remark in each[:MOST_REMARKS]],
    }
    encoded = descriptions_of(reading.entries or {})[0].values()
    # A page's slug may stand for an id in another letter case.
    described = {(each.file, each.manuscript.id.casefold()): each for each in encoded}
    contents = {
        identifier: msgspec.json.encode({"file": file, "texts": rows_of(description.manuscript)})
        for identifier, file in reading.files.items()
        if (description := described.get((file, identifier.casefold())))
    }
    return Report(found.stamp, msgspec.json.encode(report), contents, tally)


def _worded(remark: Remark) -> dict[str, Any]:
    """With its place and sentence in every language, as each editor has their own."""
    said = {w.language: [place(remark, w), sentence(remark, w)] for w in map(words_in, LANGUAGES)}
    return {**msgspec.to_builtins(remark), "words": said}


def _other_profile(environment: Environment, found: Survey, reading: Reading) -> str | None:
    """One that finds texts in the TEI files or the meta, where the chosen one finds none."""
    described = [d for entry in (reading.entries or {}).values() for d in entry.descriptions]
    fruitless = not any(each.manuscript.texts for each in described)
    if found.folder and fruitless and not reading.trouble:
        other = profile_with_texts(found.folder, found.settings.profile, environment.profiles)
        if other:
            return other
    typed = [f for f in reading.assembly.remarks if f.kind == "unrecognised"]
    for name in profile_names(environment.profiles) if typed else ():
        profile = load_profile(name, environment.profiles)
        for_pages = profile != found.profile and not profile.table.columns
        if for_pages and any(profile.recognise(each.text) for each in typed):
            return name
    return None
