"""The lines of relatives.tsv that are not nodes, so that a page reads only the entries it shows."""

from collections.abc import Iterable

import msgspec

from affinitas.collections.results import Collection, Run
from affinitas.corpus import Corpus
from affinitas.grouping.results import Family


def entry_lines(
    corpus: Corpus,
    collections: Iterable[Collection],
    families: Iterable[Family],
    runs: Iterable[Run],
) -> bytes:
    """Unsorted lines. A list's keys count from 1, padded so that they sort as numbers do."""
    entries: dict[str, object] = {}
    for prefix, found in ("c", collections), ("f", families), ("r", runs):
        entries |= {f"{prefix}:{number:06}": each for number, each in enumerate(found, 1)}
    family_of = {
        member: key
        for key, family in entries.items()
        if isinstance(family, Family)
        for member in family.manuscripts
    }
    for manuscript in corpus.manuscripts:
        if manuscript.page is not None:
            line = {"id": manuscript.id, "family": family_of.get(manuscript.id)}
            entries[f"p:{manuscript.page}"] = line
    return b"".join(
        f"{key}\t".encode() + msgspec.json.encode(entry) + b"\n" for key, entry in entries.items()
    )
