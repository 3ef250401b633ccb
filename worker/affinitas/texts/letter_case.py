"""Typed ids that differ only in letter case name one text."""

from msgspec.structs import replace

from affinitas.corpus import Manuscript
from affinitas.sources.remarks import Remark
from affinitas.texts.wordings import commonest


def with_known_case(manuscripts: list[Manuscript], remarks: list[Remark]) -> list[Manuscript]:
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
            item.with_texts([usual[t.casefold()] if t in slips else t for t in item.texts])
            for item in manuscript.items
        ]
        return replace(manuscript, items=tuple(items))

    return [respell(manuscript) for manuscript in manuscripts] if slips else manuscripts
