"""evidence.json: the words and citations that a manuscript shares with any other.

Only the codex's own words, authors, titles and citations stand here, never a cataloguer's prose.
Each has numbers for its traits, and two that have a number in common agree.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.json import encode

from affinitas.affinity.shingles import LEVELLED
from affinitas.corpus import Corpus, Manuscript
from affinitas.sources.tidy import without_accents
from affinitas.texts.phrases import is_anonymous

LETTERS = 24  # in which two quotations begin or end alike
FEWEST_LETTERS = 12  # shorter ones agree by chance

_NOT_LETTERS = re.compile(r"[\W_]+")


class _Statement(NamedTuple):
    kind: Literal["author", "title", "quotation", "citation"]
    item: int | None
    words: str
    traits: tuple[str, ...]


def evidence_json(corpus: Corpus) -> bytes:
    stated = {each.id: list(_statements(each)) for each in corpus.manuscripts}
    holders = Counter(
        trait for own in stated.values() for trait in {t for each in own for t in each.traits}
    )
    shared = sorted((count, trait) for trait, count in holders.items() if count > 1)
    number = {trait: place for place, (_, trait) in enumerate(shared)}
    manuscripts = {
        id: [
            (kind, item, words, numbers)
            for kind, item, words, traits in own
            if (numbers := sorted({number[trait] for trait in traits if trait in number}))
        ]
        for id, own in stated.items()
    }
    return encode({"holders": [count for count, _ in shared], "manuscripts": manuscripts})


def _statements(manuscript: Manuscript) -> Iterator[_Statement]:
    authors = {""}
    for place, item in enumerate(manuscript.items):
        quotations = item.quotations or (item.incipit,)
        for words in dict.fromkeys(quotations):
            if len(letters := _levelled(words)) >= FEWEST_LETTERS:
                ends = () if words.endswith("…") else (f">{letters[-LETTERS:]}",)
                yield _Statement("quotation", place, words, (f"<{letters[:LETTERS]}", *ends))
        if item.title not in quotations and (letters := _levelled(item.title)):
            yield _Statement("title", place, item.title, (f"={letters}",))
        if item.author not in authors and not is_anonymous(item.author):
            authors.add(item.author)
            yield _Statement("author", place, item.author, (f"@{_levelled(item.author)}",))
    for citation in dict.fromkeys(manuscript.citations):
        traits = tuple([f"#{keyword}" for keyword in citation.keywords if keyword])
        yield _Statement("citation", None, citation.words, traits)


def _levelled(words: str) -> str:
    letters = _NOT_LETTERS.sub("", without_accents(words.casefold()))
    return letters.translate(LEVELLED).replace("ae", "e")
