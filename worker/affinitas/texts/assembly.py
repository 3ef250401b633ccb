"""Descriptions become one corpus: exclusions apply, and each item gets its text."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from affinitas.corpus import Corpus, Item, Manuscript, Text, Textless
from affinitas.languages import LANGUAGES
from affinitas.records import Record, Records
from affinitas.settings import Settings
from affinitas.sources.description import Description
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Catalogue
from affinitas.sources.tally import Tally
from affinitas.texts.attribution import Attribution, attribute
from affinitas.texts.decisions import Decision
from affinitas.texts.identification import Cache, Wording
from affinitas.texts.leaving_out import match_typed, texts_left_out, without_texts
from affinitas.texts.letter_case import with_known_case
from affinitas.texts.naming import name_texts
from affinitas.texts.ruling import TextKey

TEXTS = Record("texts", Cache)


class LeftOut(Struct, frozen=True):
    """Of what editors excluded, that which would otherwise have been there."""

    manuscripts: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    pages: tuple[int, ...] = ()  # the post ids of those manuscripts


@dataclass(frozen=True)
class Assembly:
    corpus: Corpus
    remarks: list[Remark]
    left_out: LeftOut
    tally: Tally = field(default_factory=Tally)
    unmatched: Mapping[str, list[str]] = frozendict()  # by setting, typed ids that fit nothing
    decisions: tuple[Decision, ...] = ()  # as far as they are about this corpus, without notes
    attribution: Attribution | None = field(default=None, compare=False, repr=False)
    texts: Mapping[TextKey, Text] = frozendict()  # those of the corpus, by the attribution's keys


@contextmanager
def identification_in(records: Records, *, afresh: bool = False) -> Iterator[Cache]:
    """What the last identification left, to be kept again if it changes."""
    cache = (None if afresh else records.read(TEXTS)) or Cache()
    identified = cache.digest
    yield cache
    if cache.digest != identified:
        records.write(TEXTS, cache)


def assemble(
    catalogue: Catalogue,
    profile: Profile,
    settings: Settings,
    decisions: Sequence[Decision] = (),
    cache: Cache | None = None,
) -> Assembly:
    described = sorted(catalogue.descriptions, key=attrgetter("manuscript.id"))
    names = ((id, each.manuscript.id) for each in described for id in each.manuscript.ids)
    unwanted, no_manuscripts = match_typed(settings.leave_out_manuscripts, names)
    excluded = [each.manuscript for each in described if each.manuscript.id in unwanted]
    described = [each for each in described if each.manuscript.id not in unwanted]

    respelled: list[Remark] = []
    manuscripts = with_known_case([each.manuscript for each in described], respelled)
    infer = settings.identify == "titles" and not profile.series
    found = attribute(
        manuscripts, catalogue.authority, infer=infer, decisions=decisions, cache=cache
    )
    titles = (pair for each in described for pair in each.titles)
    texts = name_texts(found, titles, catalogue.authority, profile, settings.language)
    manuscripts = list(_with_attribution(found, texts))
    remarks = catalogue.remarks + _remarks(described, manuscripts) + respelled

    gone, no_texts = texts_left_out(settings.leave_out_texts, found, texts, excluded, profile)
    texts = {key: text for key, text in texts.items() if text.id not in gone}
    manuscripts = [without_texts(manuscript, gone) for manuscript in manuscripts]
    corpus = Corpus(
        tuple(manuscript for manuscript in manuscripts if manuscript.texts),
        tuple(sorted(texts.values(), key=attrgetter("id"))),
        profile.periods_in(settings.language),
        {code: profile.periods_in(code) for code in LANGUAGES},
        profile.page_ids(sorted(text.id for text in texts.values() if not text.inferred)),
        tuple(_textless(m, d) for m, d in zip(manuscripts, described, strict=True) if not m.texts),
        tuple(profile.abbreviations.items()),
    )
    left_out = LeftOut(
        tuple(id for each in excluded for id in each.ids),
        tuple(sorted(gone)),
        tuple(page for each in excluded for page in each.pages),
    )
    unusable = _unusable(found, manuscripts, excluded, infer)
    return Assembly(
        corpus,
        remarks,
        left_out,
        replace(catalogue.tally, unusable_items=unusable),
        {"leave_out_manuscripts": no_manuscripts, "leave_out_texts": no_texts},
        tuple(found.ruling.decisions_on(texts)),
        found,
        texts,
    )


def _textless(manuscript: Manuscript, description: Description) -> Textless:
    too_long = any(remark.kind == "too-many-texts" for remark in description.remarks)
    return Textless(
        manuscript.id,
        manuscript.label,
        "too-many-texts" if too_long else "no-texts" if manuscript.items else "no-items",
        manuscript.source,
        manuscript.pages,
    )


def _with_attribution(found: Attribution, texts: Mapping[TextKey, Text]) -> Iterator[Manuscript]:
    ids = {wording: texts[key].id for key in texts for wording in found.members[key]}

    def attributed(item: Item, wordings: tuple[Wording, ...]) -> Item:
        own = tuple([ids.get(wording, "") for wording in wordings])
        if own == item.texts or not (item.texts or any(own)):
            return item
        by_editor = item.texts or wordings[0] in found.ruling.decided
        return replace(item.with_texts(own), identified_by="editor" if by_editor else "title")

    for manuscript, contents in zip(found.manuscripts, found.contents, strict=True):
        yield replace(
            manuscript, items=tuple(map(attributed, manuscript.items, contents, strict=True))
        )


def _unusable(
    found: Attribution,
    manuscripts: Sequence[Manuscript],
    excluded: Sequence[Manuscript],
    infer: bool,
) -> dict[str, int]:
    reasons = Counter({"left-out": sum(len(manuscript.items) for manuscript in excluded)})
    for before, after, contents in zip(found.manuscripts, manuscripts, found.contents, strict=True):
        for item, now, wordings in zip(before.items, after.items, contents, strict=True):
            if now.texts:
                continue
            if not (item.texts or item.title or item.incipit):
                reasons["unnamed"] += 1
            elif not (now.title or now.incipit):
                reasons["left-out"] += 1
            else:
                reasons["no-id" if not infer else "placeholder" if wordings else "chapter"] += 1
    return dict(+reasons)


def _remarks(described: Sequence[Description], manuscripts: Sequence[Manuscript]) -> list[Remark]:
    remarks = []
    for description, manuscript in zip(described, manuscripts, strict=True):
        own = description.remarks
        if not manuscript.texts and all(remark.kind != "too-many-texts" for remark in own):
            own += (Remark("no-texts"),)
        remarks += [replace(each, manuscript=manuscript.id, page=manuscript.page) for each in own]
    return remarks
