"""Pages meet TEI files. A page makes a manuscript public; a file with its id describes it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from affinitas.sources.description import Description
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Catalogue
from affinitas.sources.tei.folder import Entry, authority_for, descriptions_of


@dataclass(frozen=True)
class Matching:
    catalogue: Catalogue  # no description without a public page is in it
    files: dict[str, str]  # the file that speaks for each id, whether public or not


def match(pages: Catalogue, entries: Mapping[str, Entry] | None) -> Matching:
    """`entries` is None for a site without a TEI folder. Of pages with one id, the first wins."""
    encoded, faults = descriptions_of(entries or {})
    files = {identifier: description.file for identifier, description in encoded.items()}
    claimed = {typed.manuscript.id for typed in pages.descriptions}
    unclaimed = _by_folded_id([identifier for identifier in encoded if identifier not in claimed])

    chosen: dict[str, Description] = {}
    remarks = []
    for typed in pages.descriptions:
        identifier, post = typed.manuscript.id, typed.manuscript.page
        # Slugs are lower-cased and ids are not. A page with texts of its own means no such file.
        if identifier not in encoded and not typed.manuscript.items:
            identifier = unclaimed.get(identifier.casefold(), identifier)
        if identifier in chosen:
            remarks.append(Remark("duplicate-page", identifier, post))
        elif identifier in encoded:
            chosen[identifier] = _on_page(encoded[identifier], typed)
            files[typed.manuscript.id] = files[identifier]
        else:
            chosen[identifier] = typed
            if entries is not None:
                remarks.append(Remark("page-without-file", identifier, post))

    remarks += [
        Remark("file-without-page", identifier, file=files[identifier])
        for identifier in encoded
        if identifier not in chosen
    ]
    faults = [
        replace(fault, page=chosen[fault.manuscript].manuscript.page)
        if fault.manuscript in chosen
        else fault
        for fault in faults
    ]
    public = list(chosen.values())
    authority = authority_for(public, entries or {})
    return Matching(Catalogue(public, faults + remarks, authority, len(entries or {})), files)


def _on_page(encoded: Description, typed: Description) -> Description:
    manuscript = encoded.manuscript
    label = typed.manuscript.label if manuscript.label == manuscript.id else manuscript.label
    return replace(encoded, manuscript=replace(manuscript, label=label, page=typed.manuscript.page))


def _by_folded_id(identifiers: list[str]) -> dict[str, str]:
    counts = Counter(identifier.casefold() for identifier in identifiers)
    return {each.casefold(): each for each in identifiers if counts[each.casefold()] == 1}
