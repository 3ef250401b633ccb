"""Descriptions become one corpus: exclusions apply, and titles get one spelling."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from affinitas.corpus import Corpus, Manuscript, Text
from affinitas.settings import Settings
from affinitas.sources.description import Description
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Catalogue
from affinitas.sources.tidy import tidy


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


def assemble(catalogue: Catalogue, profile: Profile, settings: Settings) -> Assembly:
    described = sorted(catalogue.descriptions, key=lambda description: description.manuscript.id)
    unwanted = {tidy(identifier).casefold() for identifier in settings.leave_out_manuscripts}
    excluded = [d.manuscript for d in described if d.manuscript.id.casefold() in unwanted]
    described = [d for d in described if d.manuscript.id.casefold() not in unwanted]

    remarks = catalogue.remarks + _remarks(described)
    described = [description for description in described if description.manuscript.texts]
    manuscripts = _with_known_case([d.manuscript for d in described], remarks)
    manuscripts, excluded_texts = _without_texts(manuscripts, profile, settings.leave_out_texts)

    titles = _commonest(pair for description in described for pair in description.titles)
    texts = []
    for text in sorted({text for manuscript in manuscripts for text in manuscript.texts}):
        period = profile.period_of(text) if profile.periods else None
        texts.append(
            Text(text, titles.get(text, ""), period.name_in(settings.language) if period else "")
        )
    periods = tuple(period.name_in(settings.language) for period in profile.periods)
    corpus = Corpus(tuple(manuscripts), tuple(texts), periods)
    pages = tuple(each.page for each in excluded if each.page is not None)
    left_out = LeftOut(tuple(each.id for each in excluded), excluded_texts, pages)
    return Assembly(corpus, remarks, left_out)


def _remarks(described: Sequence[Description]) -> list[Remark]:
    remarks = []
    for description in described:
        manuscript = description.manuscript
        own = description.remarks
        if not manuscript.texts and all(remark.kind != "too-many-texts" for remark in own):
            own += (Remark("no-texts"),)
        remarks += [replace(each, manuscript=manuscript.id, page=manuscript.page) for each in own]
    return remarks


def _with_known_case(manuscripts: list[Manuscript], remarks: list[Remark]) -> list[Manuscript]:
    """A typed id takes the letter case that the TEI files give it, else that of most pages."""
    if all(manuscript.source == "tei" for manuscript in manuscripts):
        return manuscripts
    typed = [text for m in manuscripts if m.source == "meta" for text in m.texts]
    encoded = [text for m in manuscripts if m.source == "tei" for text in m.texts]
    usual = _commonest((text.casefold(), text) for text in typed)
    usual |= _commonest((text.casefold(), text) for text in encoded)
    slips = {text for text in set(typed) - set(encoded) if usual[text.casefold()] != text}

    def respell(manuscript: Manuscript) -> Manuscript:
        if not (own := sorted(slips.intersection(manuscript.texts))):
            return manuscript
        remarks.extend(
            Remark("respelled", manuscript.id, manuscript.page, text=t, other=usual[t.casefold()])
            for t in own
        )
        return _with_texts(
            manuscript, lambda text: usual[text.casefold()] if text in slips else text
        )

    return [respell(manuscript) for manuscript in manuscripts] if slips else manuscripts


def _without_texts(
    manuscripts: list[Manuscript], profile: Profile, typed: Sequence[str]
) -> tuple[list[Manuscript], tuple[str, ...]]:
    if not typed:
        return manuscripts, ()
    unwanted = {text.casefold() for _, text in profile.read(" ".join(typed))}
    gone = {text for m in manuscripts for text in m.texts if text.casefold() in unwanted}
    rest = [
        m if gone.isdisjoint(m.texts) else _with_texts(m, lambda text: "" if text in gone else text)
        for m in manuscripts
    ]
    return [manuscript for manuscript in rest if manuscript.texts], tuple(sorted(gone))


def _with_texts(manuscript: Manuscript, change: Callable[[str], str]) -> Manuscript:
    """Each text changed, or dropped for "". An item that loses all its texts loses its words."""
    items = []
    for item in manuscript.items:
        texts = tuple(filter(None, map(change, item.texts)))
        if item.texts and not texts:
            item = replace(item, heading=" ".join(item.texts), wording="")
        items.append(replace(item, texts=texts))
    return replace(manuscript, items=tuple(items))


def _commonest(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each key its most frequent value; of equals the shortest, then the first in order."""
    ranked = sorted(
        Counter(pairs).items(), key=lambda each: (-each[1], len(each[0][1]), each[0][1])
    )
    return dict(pair for pair, _ in reversed(ranked))
