"""What can be said of a manuscript or a text in a few words: the stuff of a region's name."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from itertools import batched
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from affinitas.affinity.matrices import (
    columns_by_row,
    counts_of,
    divided,
    frequencies,
    present,
    sizes,
    with_values,
)
from affinitas.affinity.pairs import Sparse
from affinitas.corpus import Corpus, Manuscript, Text, midpoint
from affinitas.graphs.maps import Subject
from affinitas.languages import Words
from affinitas.present.figures import counted, years
from affinitas.present.short_labels import short_author, short_shelfmark
from affinitas.texts.folding import plain
from affinitas.texts.phrases import says_nothing

FEWEST = 3  # nodes with a trait, and titles with a word
LONGEST = 30  # letters of a place; a longer one is an argument
VAGUEST = 150  # years of a dating that has a century
COMPANIONS = 400  # the commonest authors and titles, which other texts may be found with
LISTED = 4  # witnesses in a name

_CLAUSE = re.compile(r"[,:;،] | [(\[]")
# After any article, and neither an abbreviation nor a rubric.
_FIRST_WORD = re.compile(r"^(?:\S{1,3} )?([^\s,.:;،()\[\]\"“”…?!\d]{4,}+)(?![.:])")
_NUMBER = re.compile(r"(?: \w\.? ?)?\d")


class Kind(Enum):
    AUTHOR = "author"
    TITLE = "title"
    WORD = "word"  # with which several titles begin
    COMPANION = "companion"  # an author or title in most of a text's witnesses
    WITNESSES = "witnesses"
    PLACE = "place"
    CENTURY = "century"
    SHELF = "shelf"  # what shelfmarks have before their numbers


class Table(NamedTuple):
    of: Sparse  # nodes × traits
    kinds: list[Kind]
    names: list[str]


def traits_of(corpus: Corpus, subject: Subject, words: Words) -> Table:
    """A manuscript has the subjects of all its texts; a text has the origin of most witnesses."""
    subjects, origins = _subjects(corpus.texts), _origins(corpus.manuscripts)
    held = subject.holdings
    if subject.kind == "manuscripts":
        shelves = _table(Kind.SHELF, [_shelf(each.label) for each in corpus.manuscripts])
        return _telling([subjects._replace(of=present(held @ subjects.of)), origins, shelves])

    def of_most(table: Table) -> Table:
        shares = divided(csr_array(held @ table.of), sizes(held).astype(float))
        return table._replace(of=with_values(shares, shares.data > 0.5))

    companions = _companions(subjects, csr_array(held.T), words)
    witnesses = _witnesses(corpus.manuscripts, held, words)
    return _telling([subjects, of_most(companions), of_most(origins), witnesses])


def heading_of(title: str) -> str:
    """ "Book of Hours, Use of Rome" is a "Book of Hours"."""
    return _CLAUSE.split(title, maxsplit=1)[0]


def _subjects(texts: Sequence[Text]) -> Table:
    authors, titles = [text.author for text in texts], [text.title for text in texts]
    return _joined(
        [
            _table(Kind.AUTHOR, authors, lambda author: [short_author(author, np.inf)], _plain),
            _table(Kind.TITLE, titles, lambda title: [title, heading_of(title)]),
            _table(Kind.WORD, titles, _FIRST_WORD.findall, fewest=FEWEST),
        ]
    )


def _origins(manuscripts: Sequence[Manuscript]) -> Table:
    places, centuries = [each.place for each in manuscripts], list(map(_century, manuscripts))
    return _joined([_table(Kind.PLACE, places, _places), _table(Kind.CENTURY, centuries)])


def _places(place: str) -> Iterator[str]:
    """ "Italian, Venice" is also "Italian". A doubt stays with its place."""
    for each in place, place.partition(", ")[0]:
        if len(each) <= LONGEST and not says_nothing(each.partition(" ")[0]):
            yield each.rstrip(".")


def _century(manuscript: Manuscript) -> str:
    first, last = manuscript.not_before, manuscript.not_after
    if first is None or last is None or last - first > VAGUEST or first < 1:
        return ""
    start = int((midpoint(first, last) or 0) - 1) // 100 * 100
    return years(start + 1, start + 100)


def _shelf(label: str) -> str:
    """ "MS Tamil" says something, where "Lat." does not."""
    shelf = _NUMBER.split(label.rpartition(", ")[2], maxsplit=1)[0].strip(" _-")
    return shelf if " " in shelf and max(map(len, shelf.split())) > 4 else ""


def _companions(subjects: Table, holdings: Sparse, words: Words) -> Table:
    """Of the manuscripts."""
    held = present(holdings @ subjects.of)
    counts = frequencies(held) * [kind is not Kind.WORD for kind in subjects.kinds]
    counts[2 * counts > held.shape[0]] = 0  # nearly anything is found with these
    commonest = np.argsort(-counts, kind="stable")[:COMPANIONS]
    commonest = commonest[counts[commonest] >= FEWEST]
    commonest = commonest[np.array([not says_nothing(subjects.names[n]) for n in commonest], bool)]
    names = [words("With {name}", name=subjects.names[each]) for each in commonest]
    return Table(csr_array(held[:, commonest]), [Kind.COMPANION] * len(names), names)


def _witnesses(manuscripts: Sequence[Manuscript], holdings: Sparse, words: Words) -> Table:
    """Of texts that share all their witnesses with others."""
    rows = list(map(tuple, columns_by_row(holdings)))
    names = {}
    for row, count in Counter(rows).items():
        if count >= FEWEST and len(row) == len(manuscripts):
            names[row] = words("In all {nodes}", nodes=counted("manuscripts", len(row), words))
        elif count >= FEWEST and len(row) <= LISTED:
            marks = [short_shelfmark(manuscripts[each].label) for each in row]
            listed = "\n".join(" · ".join(two) for two in batched(marks, 2, strict=False))
            names[row] = words("Only in {name}", name=listed)
    return _table(Kind.WITNESSES, [names.get(row, "") for row in rows])


def _plain(name: str) -> str:
    return plain(name).casefold()


def _table(
    kind: Kind,
    values: Sequence[str],
    names_in: Callable[[str], Iterable[str]] = lambda value: [value],
    key: Callable[[str], str] = str.casefold,
    fewest: int = 1,
) -> Table:
    """The traits that so many different values have. Each goes by its commonest spelling."""
    uses = Counter(values)
    names = {value: [name for name in names_in(value) if name] for value in uses}
    spellings = Counter(name for value in values for name in names[value])
    keys = {name: key(name) for name in spellings}
    usual = {keys[name]: name for name, _ in reversed(spellings.most_common())}
    of = counts_of([{keys[name] for name in own} for own in names.values()])
    table = Table(of, [kind] * len(usual), [usual[each] for each in sorted(usual)])
    table = _only(table, np.flatnonzero(frequencies(of) >= fewest).tolist())
    rows = {value: row for row, value in enumerate(uses)}
    return table._replace(of=csr_array(table.of[np.array([rows[each] for each in values], int)]))


def _joined(tables: Sequence[Table]) -> Table:
    of = csr_array(hstack([table.of for table in tables], format="csr"))
    kinds = [kind for table in tables for kind in table.kinds]
    return Table(of, kinds, [name for table in tables for name in table.names])


def _telling(tables: Sequence[Table]) -> Table:
    table = _joined(tables)
    common = np.flatnonzero(frequencies(table.of) >= FEWEST).tolist()
    kinds, names = table.kinds, table.names
    return _only(
        table, [n for n in common if kinds[n] is Kind.CENTURY or not says_nothing(names[n])]
    )


def _only(table: Table, kept: list[int]) -> Table:
    of = csr_array(table.of[:, np.array(kept, int)])
    return Table(of, [table.kinds[n] for n in kept], [table.names[n] for n in kept])
