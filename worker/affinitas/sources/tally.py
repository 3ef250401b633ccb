"""How much of a catalogue was read, and why the rest could not be used."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from affinitas.sources.description import Description
from affinitas.sources.remarks import UNUSABLE_FILE, Remark


class Tally(Struct, frozen=True):
    files: int = 0  # usable or not
    unusable_files: dict[str, int] = {}  # by the kind of the remark that names each
    items: int = 0  # usable or not
    unusable_items: dict[str, int] = {}  # by reason; "unnamed" has no id, title or incipit


def tally_of(files: int, descriptions: Sequence[Description], remarks: Iterable[Remark]) -> Tally:
    used = {description.file for description in descriptions}
    reasons = {r.file: r.kind for r in remarks if r.kind in UNUSABLE_FILE and r.file not in used}
    items = [item for description in descriptions for item in description.manuscript.items]
    unnamed = sum(not (item.texts or item.title or item.incipit) for item in items)
    return Tally(
        files, dict(Counter(reasons.values())), len(items), {"unnamed": unnamed} if unnamed else {}
    )
