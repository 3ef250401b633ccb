"""Descriptions become one corpus: exclusions apply, and each item gets its text."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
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
from affinitas.texts.leaving_out import match_typed
from affinitas.texts.naming import ids_of_wording, name_texts
from affinitas.texts.ruling import TextKey
from affinitas.texts.wordings import commonest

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
    identified: Mapping[str, int] = frozendict()  # items by "id", "title" and "editor"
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
    manuscripts = _with_known_case([each.manuscript for each in described], respelled)
    infer = settings.identify == "titles" and not profile.series
    found = attribute(
        manuscripts, catalogue.authority, infer=infer, decisions=decisions, cache=cache
    )
    titles = (pair for each in described for pair in each.titles)
    texts = name_texts(found, titles, catalogue.authority, profile, settings.language)
    manuscripts = list(_with_attribution(found, texts))
    remarks = catalogue.remarks + _remarks(described, manuscripts) + respelled

    gone, no_texts = _texts_left_out(settings.leave_out_texts, found, texts, excluded, profile)
    texts = {key: text for key, text in texts.items() if text.id not in gone}
    manuscripts = [_without_texts(manuscript, gone) for manuscript in manuscripts]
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
    identified = Counter(i.identified_by for m in manuscripts for i in m.items if i.texts)
    unusable = _unusable(found, manuscripts, excluded, infer)
    return Assembly(
        corpus,
        remarks,
        left_out,
        replace(catalogue.tally, unusable_items=unusable),
        {str(way): count for way, count in sorted(identified.items())},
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
        return replace(_with_texts(item, own), identified_by="editor" if by_editor else "title")

    for manuscript, contents in zip(found.manuscripts, found.contents, strict=True):
        yield replace(
            manuscript, items=tuple(map(attributed, manuscript.items, contents, strict=True))
        )


def _texts_left_out(
    typed: Sequence[str],
    found: Attribution,
    texts: Mapping[TextKey, Text],
    excluded: Sequence[Manuscript],
    profile: Profile,
) -> tuple[set[str], list[str]]:
    """A text also goes by the ids that were merged into it, and by those that it may have had."""

    def names() -> Iterator[tuple[str, str]]:
        current = {text.id: text.id for text in texts.values()}
        yield from current.items()
        for key, text in texts.items():
            for wording in found.members[key]:
                former = {wording.id} if wording.id else ids_of_wording(wording)
                yield from ((id, text.id) for id in former if id not in current)
        yield from ((id, "") for manuscript in excluded for id in manuscript.texts)

    gone, unmatched = match_typed(typed, names(), lambda entry: (t for _, t in profile.read(entry)))
    return gone - {""}, unmatched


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


def _with_known_case(manuscripts: list[Manuscript], remarks: list[Remark]) -> list[Manuscript]:
    """A typed id takes the letter case that the TEI files give it, else that of most pages."""
    if all(manuscript.source == "tei" for manuscript in manuscripts):
        return manuscripts
    typed = [text for m in manuscripts if m.source != "tei" for text in m.texts]
    encoded = [text for m in manuscripts if m.source == "tei" for text in m.texts]
    usual = commonest((text.casefold(), text) for text in typed)
    usual |= commonest((text.casefold(), text) for text in encoded)
    slips = {text for text in set(typed) - set(encoded) if usual[text.casefold()] != text}

    def respell(manuscript: Manuscript) -> Manuscript:
        if not (own := sorted(slips.intersection(manuscript.texts))):
            return manuscript
        remarks.extend(
            Remark("respelled", manuscript.id, manuscript.page, text=t, other=usual[t.casefold()])
            for t in own
        )
        items = [
            _with_texts(item, [usual[t.casefold()] if t in slips else t for t in item.texts])
            for item in manuscript.items
        ]
        return replace(manuscript, items=tuple(items))

    return [respell(manuscript) for manuscript in manuscripts] if slips else manuscripts


def _without_texts(manuscript: Manuscript, gone: Collection[str]) -> Manuscript:
    """An item that loses all its texts loses its words."""

    def rest(item: Item) -> Item:
        kept = _with_texts(item, ["" if text in gone else text for text in item.texts])
        if kept.texts or not item.texts:
            return kept
        return Item((), item.number, item.locus, item.part, " ".join(item.texts), depth=item.depth)

    if not gone:
        return manuscript
    transcribed = tuple(text for text in manuscript.transcribed if text not in gone)
    return replace(manuscript, items=tuple(map(rest, manuscript.items)), transcribed=transcribed)


def _with_texts(item: Item, texts: Sequence[str]) -> Item:
    """`texts` has one for each of the item's own, if it has any. An empty one is dropped."""
    loci = item.text_loci
    if loci:
        new = dict(zip(item.texts, texts, strict=True))
        loci = tuple((new[text], locus) for text, locus in loci if new.get(text))
    return replace(item, texts=tuple(filter(None, texts)), text_loci=loci)
