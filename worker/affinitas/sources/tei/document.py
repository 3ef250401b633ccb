"""One TEI file as a description."""

from collections import Counter
from typing import Any

from lxml import etree

from affinitas.corpus import Manuscript
from affinitas.sources.description import LABEL_LENGTH, Description, TextReader, checked_id
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.tei import origin, wording
from affinitas.sources.tei.elements import CODICES, UNITS, Element, child, id_of, text_of
from affinitas.sources.tei.items import Contents
from affinitas.sources.tei.pointers import Pointers
from affinitas.sources.tidy import abridge, tidy


class _NothingExternal(etree.Resolver):
    """Without `collect_ids`, libxml2 asks for a file's DTD whatever `load_dtd` says."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        return self.resolve_string("", context, base_url=None)


def new_parser() -> etree.XMLParser:
    """No network and no external entity; libxml2 itself limits nesting and entity expansion."""
    parser = etree.XMLParser(
        collect_ids=False,  # real files repeat an xml:id
        resolve_entities="internal",  # type: ignore[arg-type]  # the stubs predate this value
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_NothingExternal())
    return parser


def describe(root: Element, stem: str, profile: Profile, *, prose: bool) -> list[Description]:
    """One for each `msDesc`. `prose` adds what only CS-VS and the data report need."""
    codex = next(root.iter(*CODICES), None)
    if codex is None:
        return []
    identifier = checked_id(id_of(root) or tidy(stem))
    label = abridge(_label(codex), LABEL_LENGTH) or identifier

    reader = TextReader(profile)
    contents = Contents(codex, reader, Pointers(root))
    remarks = reader.respellings()
    listed = {text for item in contents.items.values() for text in item.texts}
    transcribed = _transcribed_only(root, profile, listed) if prose else ()
    remarks += [Remark("transcribed-only", text=text) for text in transcribed]

    parts = {item: next(item.iterancestors(*UNITS)) for item in contents.items}
    held = Counter([parts[element] for element, item in contents.items.items() for _ in item.texts])
    holders = [part for part, _ in (held or Counter(parts.values())).most_common()] or [codex]
    span = origin.date_of(holders, remarks)
    place, place_key = origin.place_of(holders)

    wording.remove_verdicts(codex)
    keywords = wording.keywords_of(codex) if prose else ()
    items = contents.worded(parts, prose=prose)
    manuscript = Manuscript(
        identifier, label, items, *span, place, place_key, keywords, transcribed=transcribed
    )
    return [Description(manuscript, tuple(contents.titles), tuple(dict.fromkeys(remarks)))]


def _label(codex: Element) -> str:
    head = child(codex, "{*}head")
    for title in () if head is None else head.iterchildren("{*}title"):
        if title.get("type") == "main" and (main := _name_in(title)):
            return main
    identifier = child(codex, "{*}msIdentifier")
    if shelfmark := text_of(child(identifier, "{*}idno")):
        library = [text_of(child(identifier, tag)) for tag in ("{*}settlement", "{*}repository")]
        unsaid = [name for name in library if name and f" {name} " not in f" {shelfmark} "]
        return ", ".join([*unsaid, shelfmark])
    return text_of(child(identifier, "{*}msName")) or text_of(child(head, "{*}title"))


def _name_in(title: Element) -> str:
    """A title may go on to link other manuscripts, or to say when and where it was written."""
    wording.remove_verdicts(title)
    runs_on = len(title) and title[0] is child(title, "{*}origDate", "{*}origPlace")
    return (tidy(title.text or "") if runs_on else "") or text_of(title)


def _transcribed_only(root: Element, profile: Profile, listed: set[str]) -> tuple[str, ...]:
    values = {
        element.get(attribute, "")
        for tag, attribute in profile.transcribed.items()
        for element in root.iter("{*}" + tag)
    }
    found = {text for _, text in profile.read(" ".join(values))}
    return tuple(sorted(found - listed - {""}))
