"""The pictures of findings. One whose finding and witnesses are unchanged is not drawn again."""

import zlib
from collections.abc import Iterable

from affinitas.collections.results import Collection
from affinitas.corpus import Corpus, by_id
from affinitas.grouping.results import Family
from affinitas.records import Record, Records, digest_of
from affinitas.render.alignment import collection_svg, family_svg
from affinitas.render.spool import Files

SHARES = 4  # that are drawn side by side


def pictures(
    corpus: Corpus,
    findings: Iterable[Collection | Family],
    language: str,
    records: Records,
    share: int,
) -> Files:
    record = Record(f"step-pictures-{share}", dict[str, bytes])
    earlier, drawn = records.read(record) or {}, {}
    for found in findings:
        if zlib.crc32(found.id.encode()) % SHARES == share:
            shown = _shown(corpus, found)
            key = digest_of(shown, found, language)
            drawn[key] = earlier.get(key) or _svg(shown, found, language)
            yield found.picture, drawn[key]
    records.write(record, drawn)


def _shown(corpus: Corpus, found: Collection | Family) -> Corpus:
    """All that its picture gets to see."""
    witnesses = tuple(by_id(corpus.manuscripts, id) for id in sorted(found.manuscripts))
    texts = set(found.texts)
    if isinstance(found, Family):
        texts.update(*(witness.texts for witness in witnesses))
    return Corpus(witnesses, tuple(by_id(corpus.texts, id) for id in sorted(texts)))


def _svg(corpus: Corpus, found: Collection | Family, language: str) -> bytes:
    if isinstance(found, Family):
        return family_svg(corpus, found, language)
    return collection_svg(corpus, found, language)
