"""Where each manuscript and its relatives are kin. See docs/formats.md."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec

from affinitas.affinity.correspondences import Correspondences
from affinitas.affinity.pairs import Pairs
from affinitas.corpus import Corpus, Manuscript
from affinitas.render.csv import Row, spreadsheet

_SIDE = "manuscript", "first_item", "last_item", "first_locus", "last_locus"
_COLUMNS = *_SIDE, *(f"other_{name}" for name in _SIDE), "answering_items", "label", "other_label"


def correspondence_files(corpus: Corpus, pairs: Pairs, found: Correspondences) -> dict[str, bytes]:
    manuscripts = corpus.manuscripts
    ends = pairs.rows[found.pair], pairs.columns[found.pair]
    lines = list(zip(*(column.tolist() for column in (*ends, *found[1:])), strict=True))
    nested: defaultdict[str, defaultdict[str, list[list[int]]]]
    nested = defaultdict(lambda: defaultdict(list))
    for one, other, *spans in lines:
        nested[manuscripts[one].id][manuscripts[other].id].append(spans)

    def rows() -> Iterator[Row]:
        for one, other, first, last, other_first, other_last, items in lines:
            a, b = manuscripts[one], manuscripts[other]
            cells = *_side(a, first, last), *_side(b, other_first, other_last), items
            yield dict(zip(_COLUMNS, (*cells, a.label, b.label), strict=True))

    return {
        "correspondences.json": msgspec.json.encode(nested),
        "correspondences.csv": spreadsheet(_COLUMNS, rows()),
    }


def _side(manuscript: Manuscript, first: int, last: int) -> tuple[object, ...]:
    items = manuscript.items
    return manuscript.id, first + 1, last + 1, items[first].locus, items[last].locus
