"""One TEI file as descriptions: one for each `msDesc`."""

from collections import Counter

from msgspec.structs import replace

from affinitas.corpus import Manuscript
from affinitas.sources.description import (
    KEY_MARK,
    LABEL_LENGTH,
    Description,
    TextReader,
    checked_id,
    named_place,
)
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.shelfmarks import Shelfmark, tokens
from affinitas.sources.tei import origin, wording
from affinitas.sources.tei.elements import CODICES, ITEMS, UNITS, Element, id_of
from affinitas.sources.tei.items import Contents
from affinitas.sources.tei.naming import label_of, shelfmark_of
from affinitas.sources.tei.pointers import Pointers
from affinitas.sources.tidy import abridge, tidy

_TITLE = "{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}title"


def describe(root: Element, stem: str, profile: Profile, *, prose: bool) -> list[Description]:
    """`prose` adds what only CS-VS and the data report need. This takes the descriptions out."""
    codices = list(root.iter(*CODICES))
    if not codices:
        return []
    documents = {codex: next(codex.iterancestors("{*}TEI", "{*}TEI.2"), root) for codex in codices}
    # One that only cites another codex, without its contents, leaves the file to the real one.
    real = {codex for codex in codices if next(codex.iter(*ITEMS), None) is not None}
    shared = Counter(documents[codex] for codex in real or codices)
    pointers = Pointers(root)
    descriptions = []
    for number, codex in reversed(list(enumerate(codices, 1))):  # inner ones first
        document = documents[codex]
        alone = shared[document] == 1 and (codex in real or not real)
        mark = shelfmark_of(codex, document.find(_TITLE) if alone else None)
        if len(codices) == 1:
            given, fallback = id_of(root), tidy(stem)
        else:
            given = id_of(codex) or (id_of(document) if alone else "")
            base = id_of(root) or tidy(stem)
            fallback = base if alone and document is root else f"{base}-{_slug(mark) or number}"
        identifier = checked_id(given or fallback)
        transcription = document if prose and alone else None
        description = _description(codex, identifier, mark, profile, pointers, transcription, prose)
        descriptions.append(replace(description, named_by_file=not given))
        if (parent := codex.getparent()) is not None and len(codices) > 1:
            parent.remove(codex)
    return descriptions[::-1]


def _slug(mark: Shelfmark) -> str:
    """Unlike a position in the file, it outlasts the insertion of another description."""
    return "-".join([*tokens(mark.town), *mark.key])[:100] if mark.key else ""


def _description(
    codex: Element,
    identifier: str,
    mark: Shelfmark,
    profile: Profile,
    pointers: Pointers,
    transcription: Element | None,
    prose: bool,
) -> Description:
    label = abridge(label_of(codex, mark), LABEL_LENGTH) or identifier
    reader = TextReader(profile)
    contents = Contents(codex, reader, pointers)
    remarks = reader.respellings()
    if contents.items and not mark.key and mark.has_holder:
        remarks.append(Remark("no-shelfmark"))
    listed = {text for item in contents.items.values() for text in item.texts}
    transcribed = () if transcription is None else _transcribed_only(transcription, profile, listed)
    remarks += [Remark("transcribed-only", text=text) for text in transcribed]

    parts = {item: next(item.iterancestors(*UNITS)) for item in contents.items}
    held: Counter[Element] = Counter()
    for element, item in contents.items.items():
        if weight := len(item.texts) or (not profile.series and bool(item.title or item.incipit)):
            held[parts[element]] += weight
    holders = [part for part, _ in held.most_common()] or [codex]
    span = origin.date_of(holders, remarks)
    place, other_places = origin.place_of(codex, holders, pointers)

    wording.remove_verdicts(codex)
    keywords = wording.keywords_of(codex) if prose else ()
    citations = wording.citations_of(codex) if prose else ()
    manuscript = Manuscript(
        identifier,
        label,
        contents.worded(parts, prose=prose),
        *span,
        named_place(place.words, {}),
        place.key,
        keywords,
        transcribed=transcribed,
        citations=citations,
        other_places=tuple(filter(None, (named_place(words, {}) for words in other_places))),
    )
    return Description(
        manuscript,
        tuple(contents.titles),
        tuple(dict.fromkeys(remarks)),
        shelfmark=mark,
        keyed_place=place.words if KEY_MARK in place.words else "",
    )


def _transcribed_only(root: Element, profile: Profile, listed: set[str]) -> tuple[str, ...]:
    values = {
        element.get(attribute, "")
        for tag, attribute in profile.transcribed.items()
        for element in root.iter("{*}" + tag)
    }
    found = {text for _, text in profile.read(" ".join(values))}
    return tuple(sorted(found - listed - {""}))
