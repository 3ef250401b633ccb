"""Groups, families and collections as they are published, with all that a list says of each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from affinitas.collections.results import Collection
from affinitas.corpus import Corpus, Manuscript, by_id
from affinitas.graphs.maps import Analysis
from affinitas.grouping.results import Family
from affinitas.languages import LANGUAGES, Words, words_in
from affinitas.present.figures import confidence, counted, significance
from affinitas.present.labels import cited_as, finding_labels, group_labels
from affinitas.present.origins import dates_in_words, first_of, places_in_words, places_of, span_of

type Entry = dict[str, Any]  # see docs/formats.md

HINTED = 4  # texts beside a heading


class Shown(Struct, frozen=True):
    """One finding in one language."""

    kind: str
    size: str
    facts: dict[str, str]  # by their terms
    lists: list[tuple[str, str, str]]  # a term, "manuscripts" or "texts", and the entry's key


class Findings(NamedTuple):
    groups: list[Entry]
    families: list[Entry]
    collections: list[Entry]
    runs: list[Entry]


def findings_of(analysis: Analysis) -> Findings:
    corpus, groups = analysis.corpus, analysis.grouping.groups
    labels = group_labels(corpus, groups)
    return Findings(
        [asdict(group) | {"label": labels[group.number]} for group in groups],
        _entries(corpus, analysis.grouping.families),
        _entries(corpus, analysis.transmission.collections),
        [asdict(run) | {"hint": _hint(corpus, run.texts)} for run in analysis.transmission.runs],
    )


def shown(found: Collection | Family, witnesses: Sequence[Manuscript], words: Words) -> Shown:
    facts = {
        words("Dates"): dates_in_words(witnesses, words),
        words("Places"): places_in_words(witnesses, words),
        words("Significance"): significance(found.significance, words),
        words("Confidence"): confidence(found.confidence, words),
    }
    if isinstance(found, Family):
        lists = [
            (words("Manuscripts"), "manuscripts", "manuscripts"),
            (words("Marked by"), "texts", "texts"),
        ]
        return Shown(words("Family"), counted("manuscripts", len(witnesses), words), facts, lists)
    lists = [
        (words("Core texts"), "texts", "core"),
        (words("Occasional texts"), "texts", "occasional"),
        (words("Witnesses"), "manuscripts", "manuscripts"),
    ]
    sizes = counted("texts", len(found.texts), words), counted("witnesses", len(witnesses), words)
    return Shown(words("Collection"), " · ".join(sizes), facts, lists)


def _entries(corpus: Corpus, found: Sequence[Collection | Family]) -> list[Entry]:
    entries = []
    for each, label in zip(found, finding_labels(corpus, found), strict=True):
        witnesses = [by_id(corpus.manuscripts, id) for id in each.manuscripts]
        not_before, not_after = span_of(witnesses)
        entries.append(
            asdict(each)
            | {
                "label": each.name or label,
                "subject": label,
                "hint": _hint(corpus, each.core)
                if isinstance(each, Collection)
                else by_id(corpus.manuscripts, each.medoid).label,
                "not_before": not_before,
                "not_after": not_after,
                "places": places_of(witnesses),
                "unplaced": sum(not witness.place for witness in witnesses),
                "picture": f"pictures/{each.id}.svg",
                "shown": {code: shown(each, witnesses, words_in(code)) for code in LANGUAGES},
            }
        )
    return entries


def _hint(corpus: Corpus, texts: Sequence[str]) -> str:
    return first_of([cited_as(by_id(corpus.texts, id)) for id in texts[: HINTED + 1]], HINTED)
