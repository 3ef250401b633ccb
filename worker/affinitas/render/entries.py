"""The lines of relatives.tsv that are not nodes, so that a page reads only the entries it shows."""

from collections import defaultdict

import msgspec

from affinitas.corpus import Corpus
from affinitas.graphs.maps import Analysis
from affinitas.languages import LANGUAGES, words_in
from affinitas.present.captions import runs_note
from affinitas.present.findings import Entry, Findings
from affinitas.present.folding import folded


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
            for id in entry.get("earlier_ids", ()):
                entries.setdefault(f"i:{id}", {"key": key})
            entries[f"i:{entry['id']}"] = {"key": key}
    entries["n:runs"] = {
        code: runs_note(analysis.transmission, words_in(code)) for code in LANGUAGES
    }
    entries |= _spellings(analysis.corpus)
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


def _spellings(corpus: Corpus) -> dict[str, Entry]:
    """The text that a page's id means, however it is typed, unless it could mean several."""
    own = {text.id: text.id for text in corpus.texts if not text.inferred}
    meant = defaultdict(set)
    for id, text in (corpus.page_ids | own).items():
        meant[folded(id)].add(text)
    return {f"s:{id}": {"id": min(texts)} for id, texts in meant.items() if id and len(texts) == 1}
