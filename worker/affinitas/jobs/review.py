"""What the admin's tab Texts shows. It is made after publication, and kept only in Redis."""

import base64
import gzip

import msgspec
from msgspec import Struct

from affinitas.jobs.reading import Reading
from affinitas.present.short_labels import short_names
from affinitas.texts.decisions import Member
from affinitas.texts.doubts import Case, doubts
from affinitas.texts.variants import Variant, Variants

CASES = 3000


class Entry(Struct, frozen=True):
    id: str
    author: str
    title: str
    inferred: bool
    member: Member | None  # names the whole text, if the catalogue has an id for it
    witnesses: int
    variants: tuple[Variant, ...]


class Review(Struct, frozen=True):
    through: int  # the number of the last step of the editors that it heeds
    total: int  # of cases, listed or not
    cases: tuple[Case, ...]
    texts: list[Entry]  # the commonest first
    manuscripts: dict[str, tuple[str, str, int | None]]  # the label, short name and page of each


def review_of(reading: Reading) -> Review:
    assembly, entries = reading.assembly, []
    if found := assembly.attribution:
        variants = Variants(found)
        for key, text in assembly.texts.items():
            wordings = found.members[key]
            whole = Member(key) if isinstance(key, str) else None
            witnesses, own = len(variants.witnesses(wordings)), variants.of(wordings, finely=True)
            entries.append(
                Entry(text.id, text.author, text.title, text.inferred, whole, witnesses, own)
            )
    entries.sort(key=lambda entry: (-entry.witnesses, entry.id))
    listed = doubts(assembly, CASES)
    held = assembly.corpus.manuscripts
    names = short_names([each.id for each in held], [each.label for each in held])
    manuscripts = {
        each.id: (each.label, " ".join(name.lines), each.page)
        for each, name in zip(held, names, strict=True)
    }
    return Review(reading.last_step, listed.total, listed.cases, entries, manuscripts)


def packed(review: Review) -> str:
    """The plugin hands it to the browser as it is."""
    return base64.b64encode(gzip.compress(msgspec.json.encode(review), 3, mtime=0)).decode()
