"""What a title, a name or an incipit says, once the cataloguer's way of putting it is taken off."""

import re
from functools import lru_cache

from msgspec import Struct

from affinitas.texts.folding import plain, spelling
from affinitas.texts.tokens import TOKEN, by_script, parted, token_of, tokens_of, words_and_numbers
from affinitas.texts.vocabulary import (
    CHAPTERS,
    DESCRIPTIVE,
    DIVISIONS,
    EMPTY,
    FILLERS,
    GENRES,
    LISTS,
    NAMES,
    NO_NAMES,
    PASSED_OVER,
    PIECES,
    PLACEHOLDER_TITLES,
    PLACEHOLDERS,
    PSEUDO,
    RANKS,
)

LONGEST = 400  # characters that are read of a title, name or incipit
INCIPIT_WORDS = 16

# Unfolded, or the ṭīkā would be found in Historia scholastica.
_ENDINGS = [each.lower() for each in plain(LISTS["commentary_endings"]).split()]
_COMMENTARY = re.compile(
    rf"(?:{'|'.join(rf'\w{{5}}-?{e}' if e.isascii() else e for e in _ENDINGS)})\W*$", re.IGNORECASE
)
_ASIDE = re.compile(r"\(([^()]*)\)?|\[(?<=\w\s\[)([^\[\]]*)\]")
_NOISE = re.compile(
    r"(?=[fbp<\[\d\u4e00-\u9fff])(?:"
    r"\b(?:fols?|folios?|ff?|bl|pp?)\b\.? ?\d+[rvab]*(?:[-.]\d+[rvab]*)*|</?\w+>|\[/?i\]"
    r"|[卷巻]之?第?[一二三四五六七八九十百上中下\d]+|第?[一二三四五六七八九十百\d]+[卷巻冊册]|[殘残][卷片])",
    re.IGNORECASE,
)
_NUMBER = r"(?:\d{1,3}|[ivxl]+)"
# Books 1-5, or book 2, chapter 26: a stretch of the text, where a single number may name it.
_STRETCH = re.compile(rf"\b{_NUMBER}(?:(?: ?- ?|[.:] ?){_NUMBER})+\b", re.IGNORECASE)
_ALTERNATIVE = re.compile(r" = | / |;? (?:or|siue|sive|seu|oder|ou|eða),? ")
_CLAUSE = re.compile(r"[,:;] | - |\.(?<=\w{6}\.) ")
_WITH = re.compile(r"\b(?:with|cum|mit|avec|con|glossed)\b.*", re.IGNORECASE)
_CHIEF_FIRST = re.compile(r"[^\s,،]+(?:[,،]| (?:of|de|von|van|the|ab) )", re.IGNORECASE)
_UPON = re.compile(r"(?:in|super) ", re.IGNORECASE)  # In Lucam is not Luke
_PART_OF = re.compile(r"^(?:a )?(?:parts?|portions?|leaf|leaves) (?:of|from) ", re.IGNORECASE)
_CENTURY = re.compile(r"\d(?:th|\.|e) (?:cent|jh|jahrh|siecle)", re.IGNORECASE)
_SUBJECT = re.compile(r".{3,}(?:ical|iscen?|iscer|icues?)$")  # medical, theologische, liturgique


def _spelt(text: str) -> str:
    return " ".join([spelling(word.rstrip(".")) for word in TOKEN.findall(text) if word[0] > "9"])


_FORMULAS = re.compile(f"^(?:(?:{'|'.join(_spelt(plain(each)) for each in LISTS['formulas'])}) )+")


class Title(Struct, frozen=True, gc=False, array_like=True):
    """Each phrase is folded words, parted by spaces. A placeholder has none."""

    phrases: tuple[str, ...] = ()  # one for each script or language
    shortened: tuple[str, ...] = ()  # without what follows a comma or stands in brackets
    numbers: str = ""  # those that tell it from its like, as in Psalm 50
    derived: str = ""  # commentary, translation, …
    genre: bool = False  # Sermons
    descriptive: bool = False  # Treatise on geomancy, Marian prayer, Alchemy: 16th cent.
    piece: bool = False  # Sermon for Easter

    @property
    def vague(self) -> bool:
        return self.genre or self.descriptive


class Person(Struct, frozen=True, gc=False, array_like=True):
    """An anonymous one has no phrases."""

    phrases: tuple[str, ...] = ()
    years: tuple[int, ...] = ()
    numbers: str = ""  # as in Gregory IX
    pseudo: bool = False
    chief_first: bool = False  # the first word says most, as in Jāmī, ʿAbd or Isidore of Seville


def says_nothing(name: str) -> bool:
    """Whether it has only words such as "with", "fragment", "treatise" and "unknown"."""
    words = (word[0].rstrip(".") for word in TOKEN.finditer(plain(name).lower()))
    return all(word.isdigit() or word in PASSED_OVER or spelling(word) in EMPTY for word in words)


def read_title(title: str) -> Title:
    if title.casefold().strip("[]() ") in PLACEHOLDER_TITLES:
        return Title()
    text = _NOISE.sub(" ", _PART_OF.sub("", plain(title[:LONGEST])))
    main = _ASIDE.sub(" ", text)
    words, numbers = _without_extent(main)
    if PLACEHOLDERS.issuperset(words):
        if main == text or PLACEHOLDERS.issuperset(words_and_numbers(text)[0]) or words:
            return Title()
        main, (words, numbers) = text, _without_extent(text)
    if len(words) <= 2 and _UPON.match(main):
        return read_title(f"Commentary {title}")
    genre = _is_genre(words)
    whole, all_numbers = (words, numbers) if main == text else _without_extent(text)
    if genre:
        numbers = all_numbers
    elif numbers and (unstretched := _STRETCH.sub(", ", main)) != main:
        main, numbers = unstretched, _without_extent(unstretched)[1]
    phrases = by_script(_without_fillers(whole))
    parts = [_CLAUSE.split(main, maxsplit=1)[0], *_ALTERNATIVE.split(main)]
    shorter = [words] if main != text else []
    shorter += [_without_extent(part)[0] for part in parts if part != main]
    shorter = [_without_fillers(each) for each in shorter if genre or not _is_genre(each)]
    shortened = {
        phrase: 0 for each in shorter for phrase in by_script(each) if phrase not in phrases
    }
    described = not numbers and not DESCRIPTIVE.isdisjoint({words[0], words[-1]})
    return Title(
        phrases,
        tuple(shortened)[:3],
        " ".join(numbers),
        _derived(text, words, whole),
        genre and _is_genre(whole) and not numbers,
        len(words) <= 5 and (described or bool(_CENTURY.search(main))),
        not numbers
        and not PIECES.isdisjoint(spelling(word.strip(".,:")) for word in main.split()[:2]),
    )


def read_person(name: str) -> Person:
    if name.casefold().strip("[]() ") in PLACEHOLDER_TITLES:
        return Person()
    words, numbers = words_and_numbers(plain(name[:LONGEST]))
    named = [
        NAMES.get(word, word)
        for word in words
        if word.rstrip(".") not in RANKS and len(word.rstrip(".")) + (not word.isascii()) > 1
    ]
    if PLACEHOLDERS.issuperset(named):
        return Person()
    years = tuple(
        sorted({int(number) for number in numbers if number.isdigit() and len(number) > 2})
    )
    regnal = "" if re.search(r"\d", name) else " ".join(numbers)
    return Person(
        by_script(named),
        years,
        regnal,
        not PSEUDO.isdisjoint(words),
        bool(_CHIEF_FIRST.match(name)),
    )


def read_incipit(incipit: str) -> str:
    text = plain(incipit[:LONGEST])
    text = _NOISE.sub(" ", re.sub(r"^[^:]{0,30}\d[^:]{0,6}:", "", text))
    words = _FORMULAS.sub("", f"{_spelt(text)} ").split()
    return "" if PLACEHOLDERS.issuperset(words) else " ".join(words[:INCIPIT_WORDS])


def is_untitled(title: str) -> bool:
    return not _surely_names(title) and not read_title(title).phrases


@lru_cache(maxsize=2**15)
def is_anonymous(name: str) -> bool:
    return not _surely_names(name) and not read_person(name).phrases


def _surely_names(text: str) -> bool:
    """Most do, and then the rest need not be read."""
    words = (token_of(written).rstrip(".") for written in TOKEN.findall(plain(text[:30]))[:3])
    return any(len(word) > 3 and word[0] != "#" and word not in NO_NAMES for word in words) and (
        "(" not in text[:30] and "[" not in text[:30]
    )


def is_chapter_heading(title: str) -> bool:
    return not CHAPTERS.isdisjoint(tokens_of(_NOISE.sub(" ", plain(title[:40])))[:2])


def _without_fillers(words: list[str]) -> list[str]:
    return [word for word in words if word not in FILLERS] or words


def _derived(text: str, main: list[str], whole: list[str]) -> str:
    """In the middle of a title such a word is part of it, and "with gloss" is the text itself."""
    telling = {*main[:2], *main[-1:], *(word for word in whole if word not in main)}
    kinds = {word for word in whole if word in LISTS["derived"]}
    if kinds:
        kinds -= {"commentary", "gloss"} - telling
        kinds -= {word for added in _WITH.findall(text) for word in words_and_numbers(added)[0]}
    if _COMMENTARY.search(_ASIDE.sub("", text)[-24:]):
        kinds.add("commentary")
    return " ".join(sorted(kinds))


def _is_genre(words: list[str]) -> bool:
    return all(word.rstrip(".") in GENRES or _SUBJECT.match(word) for word in words)


def _without_extent(text: str) -> tuple[list[str], list[str]]:
    """The words and the numbers, less a closing "book 2" or "second part"."""
    tokens = tokens_of(text)
    for place in range(1, len(tokens) - 1) if not DIVISIONS.isdisjoint(tokens) else ():
        first, second = tokens[place : place + 2]
        if (first in DIVISIONS and second[0] == "#") or (first[0] == "#" and second in DIVISIONS):
            if not _is_genre(parted(tokens[:place])[0]):
                rest = [t for t in tokens[place:] if t[0] != "#" and t not in DIVISIONS]
                tokens = tokens[:place] + rest
            break
    return parted(tokens)
