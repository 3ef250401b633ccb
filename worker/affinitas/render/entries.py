"""The lines of relatives.tsv that are not nodes, so that a page reads only the entries it shows."""

import msgspec

from affinitas.graphs.maps import Analysis
from affinitas.languages import LANGUAGES, words_in
from affinitas.present.captions import runs_note
from affinitas.present.findings import Entry, Findings


def entry_lines(analysis: Analysis, findings: Findings) -> bytes:
    """Unsorted lines. A list's keys count from 1, padded so that they sort as numbers do."""
    entries: dict[str, Entry] = {}
    for prefix, found in (
        ("c", findings.collections),
        ("f", findings.families),
        ("r", findings.runs),
    ):
        entries |= {f"{prefix}:{number:06}": each for number, each in enumerate(found, 1)}
    for key, entry in list(entries.items()):
        if "id" in entry:
            entries[f"i:{entry['id']}"] = {"key": key}
    entries["n:runs"] = {
        code: runs_note(analysis.transmission, words_in(code)) for code in LANGUAGES
    }
    family_of = {
        member: f"f:{number:06}"
        for number, family in enumerate(findings.families, 1)
        for member in family["manuscripts"]
    }
    for manuscript in analysis.corpus.manuscripts:
        for page in manuscript.pages:
            line = {"id": manuscript.id, "family": family_of.get(manuscript.id)}
            entries[f"p:{page}"] = line
    return b"".join(
        f"{key}\t".encode() + msgspec.json.encode(entry) + b"\n" for key, entry in entries.items()
    )
