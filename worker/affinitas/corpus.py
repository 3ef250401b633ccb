"""Manuscripts, texts and their order: plain immutable data."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

INFERRED = "≈"  # before the label of an inferred text


class Item(Struct, frozen=True, gc=False, array_like=True):
    """One entry in a manuscript's contents, in the catalogue's own words."""

    texts: tuple[str, ...] = ()  # ids: from a source the catalogue's, in a corpus also inferred
    number: str = ""  # the catalogue's own, else the position in the list
    locus: str = ""  # folios, as in "12r-14v"; several stretches are parted by commas
    part: int = 0  # the codicological unit, counted from 0
    heading: str = ""  # a few words that name an item without a text
    wording: str = ""  # all that the cataloguer says of it, less links to other manuscripts
    author: str = ""
    title: str = ""
    incipit: str = ""
    other_titles: tuple[str, ...] = ()  # the same title in other languages or scripts
    other_authors: tuple[str, ...] = ()  # the same author, likewise
    author_key: str = ""  # the author's id in the catalogue's list of persons
    identified_by: Literal["id", "title", "editor"] = "id"  # how it came by its texts
    depth: int = 0  # how many items it stands in; they come before it in the list
    text_loci: tuple[tuple[str, str], ...] = ()  # those of its texts that have folios of their own
    quotations: tuple[str, ...] = ()  # the codex's own words: rubrics, incipits and explicits

    def locus_of(self, text: str) -> str:
        return dict(self.text_loci).get(text, self.locus) if self.text_loci else self.locus

    def with_texts(self, texts: Sequence[str]) -> Item:
        """`texts` has one for each of the item's own, if it has any. An empty one is dropped."""
        loci = self.text_loci
        if loci:
            new = dict(zip(self.texts, texts, strict=True))
            loci = tuple((new[text], locus) for text, locus in loci if new.get(text))
        return replace(self, texts=tuple(filter(None, texts)), text_loci=loci)


class Citation(Struct, frozen=True, gc=False, array_like=True):
    """A work cited or a subject term."""

    words: str
    keywords: tuple[str, ...]  # that it gives the manuscript


class Manuscript(Struct, frozen=True, gc=False, array_like=True):
    id: str
    label: str
    items: tuple[Item, ...] = ()
    not_before: int | None = None
    not_after: int | None = None
    place: str = ""  # in its own words, doubts included
    place_key: str = ""  # only for counting; empty where the name is all
    keywords: tuple[str, ...] = ()  # bibliography keys and subject terms
    source: Literal["tei", "meta", "table"] = "tei"
    page: int | None = None  # the WordPress post id
    transcribed: tuple[str, ...] = ()  # texts that it holds, though its list of contents lacks them
    other_ids: tuple[str, ...] = ()  # of further descriptions of this codex
    other_pages: tuple[int, ...] = ()  # likewise
    other_places: tuple[str, ...] = ()  # second opinions, and those of parts without texts
    citations: tuple[Citation, ...] = ()  # those of its keywords that may be quoted

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.other_ids)

    @property
    def pages(self) -> tuple[int, ...]:
        return self.other_pages if self.page is None else (self.page, *self.other_pages)

    @property
    def texts(self) -> tuple[str, ...]:
        """The texts in the codex's order, repeats included."""
        return tuple([text for item in self.items for text in item.texts])


class Text(Struct, frozen=True, gc=False, array_like=True):
    id: str
    title: str = ""
    period: str = ""  # one of `Corpus.periods`, or empty
    author: str = ""
    inferred: bool = False  # the catalogue has no id for it
    wordings: tuple[str, ...] = ()  # of the items that were joined to it without an id
    generic: bool = False  # named by a bare genre, so never the sole ground of a finding
    cited: bool = False  # its id is a number that scholars cite, and no database key

    @property
    def label(self) -> str:
        """Its id shows only if scholars cite it, or if there is no title."""
        id = self.id if self.cited or not self.title else ""
        name = ": ".join(filter(None, [self.author, self.title]))
        return " ".join(filter(None, [INFERRED * self.inferred, id, name]))


class Textless(Struct, frozen=True):
    """A public manuscript that is in no graph."""

    id: str
    label: str
    reason: Literal["no-items", "no-texts", "too-many-texts"]
    source: str
    pages: tuple[int, ...]


class Corpus(Struct, frozen=True):
    """The manuscripts that hold a text, and those texts; both sorted by id."""

    manuscripts: tuple[Manuscript, ...]
    texts: tuple[Text, ...]
    periods: tuple[str, ...] = ()  # in historical order
    period_names: dict[str, tuple[str, ...]] = {}  # the same, in each language
    page_ids: dict[str, str] = {}  # other ids that texts' pages may have, each with its text
    textless: tuple[Textless, ...] = ()
    abbreviations: tuple[tuple[str, str], ...] = ()  # the profile's, each with what it stands for


def by_id[Entry: (Manuscript, Text)](entries: Sequence[Entry], id: str) -> Entry:
    return entries[bisect_left(entries, id, key=attrgetter("id"))]


def midpoint(not_before: int | None, not_after: int | None) -> float | None:
    """The middle of a dating, or its only end."""
    if not_before is None or not_after is None:
        return not_after if not_before is None else not_before
    return (not_before + not_after) / 2
