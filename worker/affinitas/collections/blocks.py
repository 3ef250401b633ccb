"""An order of manuscripts and texts in which the collections form blocks along the diagonal."""

from collections import Counter
from collections.abc import Collection as Among
from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from affinitas.collections.order import like_beside_like
from affinitas.collections.results import Collection
from affinitas.corpus import Corpus

MOST_LINES = 400  # manuscripts, and texts
EXCERPT = 14  # as many of each collection's, where the corpus has more


class Arrangement(NamedTuple):
    manuscripts: list[str]
    texts: list[str]
    cells: dict[tuple[int, int], bool]  # by row and column: does the copy belong to a collection?
    blocks: list[tuple[Collection, range, range]]  # with its rows and columns


def arrange(corpus: Corpus, collections: Sequence[Collection]) -> Arrangement:
    contents = {manuscript.id: manuscript.texts for manuscript in corpus.manuscripts}
    manuscripts, texts, leading = _excerpt(contents, collections)
    held = {id: [t for t in dict.fromkeys(contents[id]) if t in texts] for id in manuscripts}
    copies = [
        [(id, t) for id in entry.manuscripts if id in held for t in held[id] if t in members]
        for entry in leading
        for members in [set(entry.texts)]
    ]
    homes_of_rows = _homes([Counter(id for id, _ in pairs) for pairs in copies])
    # A text goes where it fills most of a block, now that the blocks have their rows.
    homes_of_columns = _homes(
        [
            Counter(text for id, text in pairs if homes_of_rows[id] == n)
            for n, pairs in enumerate(copies)
        ]
    )

    rows: list[str] = []
    columns: list[str] = []
    blocks = []
    for n in like_beside_like([{*entry.texts, *entry.manuscripts} for entry in leading]):
        entry = leading[n]
        own_texts = [text for text in entry.texts if homes_of_columns.get(text) == n]
        own = [id for id in entry.manuscripts if homes_of_rows.get(id) == n]
        own.sort(key=lambda id: [text not in held[id] for text in own_texts])
        first_row, first_column = len(rows), len(columns)
        rows += own
        columns += own_texts
        if own and own_texts:
            blocks.append((entry, range(first_row, len(rows)), range(first_column, len(columns))))

    rows, columns = _with_the_rest(rows, columns, held)
    column_of = {text: n for n, text in enumerate(columns)}
    belonging = {
        (id, text)
        for entry in collections
        for id in entry.manuscripts
        if id in held
        for text in entry.texts
    }
    cells = {
        (row, column_of[text]): (id, text) in belonging
        for row, id in enumerate(rows)
        for text in held[id]
    }
    return Arrangement(rows, columns, cells, blocks)


def _excerpt(
    contents: Mapping[str, Sequence[str]], collections: Sequence[Collection]
) -> tuple[Among[str], Among[str], Sequence[Collection]]:
    """The manuscripts and texts to show, and the collections that get a block."""
    frequency = Counter(text for texts in contents.values() for text in dict.fromkeys(texts))
    if max(len(contents), len(frequency)) <= MOST_LINES:
        return contents.keys(), frequency.keys(), collections
    manuscripts: dict[str, None] = {}
    texts: dict[str, None] = {}
    leading: list[Collection] = []
    for entry in collections[:MOST_LINES]:
        if max(len(manuscripts), len(texts)) > MOST_LINES - EXCERPT:
            return manuscripts.keys(), texts.keys(), leading
        members = set(sorted(entry.core, key=lambda text: -frequency[text])[:EXCERPT])
        fullest = sorted(entry.manuscripts, key=lambda id: -len(members.intersection(contents[id])))
        manuscripts |= dict.fromkeys(fullest[:EXCERPT])
        texts |= dict.fromkeys(text for text in entry.core if text in members)
        leading.append(entry)
    for id in sorted(contents, key=lambda id: -len(contents[id])):
        if len(manuscripts) < MOST_LINES:
            manuscripts[id] = None
    shown = Counter(text for id in manuscripts for text in dict.fromkeys(contents[id]))
    for text, _ in shown.most_common():
        if len(texts) < MOST_LINES:
            texts[text] = None
    return manuscripts.keys(), texts.keys(), leading


def _homes(copies: Sequence[Counter[str]]) -> dict[str, int]:
    """For each id the collection in which it has most copies; of equals, the first."""
    homes: dict[str, int] = {}
    for n, counts in enumerate(copies):
        for id, count in counts.items():
            if id not in homes or count > copies[homes[id]][id]:
                homes[id] = n
    return homes


def _with_the_rest(
    rows: list[str], columns: list[str], held: Mapping[str, Sequence[str]]
) -> tuple[list[str], list[str]]:
    """Those outside all blocks follow, in the order of what they hold or are held by."""
    column_of = {text: n for n, text in enumerate(columns)}
    placed = set(rows)
    rest = [id for id in held if id not in placed]
    rest.sort(key=lambda id: -len(held[id]))
    for id in rows + rest:
        for text in held[id]:
            column_of.setdefault(text, len(column_of))
    rest.sort(key=lambda id: median([column_of[text] for text in held[id]] or [len(column_of)]))
    return rows + rest, list(column_of)
