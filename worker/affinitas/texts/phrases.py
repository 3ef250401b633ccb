"""What a title, a name or an incipit says, once the cataloguer's way of putting it is taken off."""

import re
import tomllib
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from anyascii import anyascii
from msgspec import Struct

from affinitas.texts.folding import plain, script_of, spelling

LONGEST = 400  # characters that are read of a title, name or incipit
INCIPIT_WORDS = 16

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def _listed(words: str) -> frozenset[str]:
    return frozenset(spelling(word) for word in plain(words).split())


def _table(name: str) -> frozendict[str, str]:
    return frozendict({word: key for key, words in _LISTS[name].items() for word in _listed(words)})


# Folded any further, such short words would be taken for others.
_PASSED_OVER = frozenset(plain(f"{_LISTS['particles']} {_LISTS['qualifiers']}").lower().split())
_PSEUDO, _CHAPTERS = _listed(_LISTS["pseudo"]), _listed(_LISTS["chapters"])
_DIVISIONS = _listed(_LISTS["divisions"]) | _CHAPTERS
_PLACEHOLDERS = _listed(_LISTS["placeholders"]) | _DIVISIONS
_PLACEHOLDER_TITLES = frozenset(title.casefold() for title in _LISTS["placeholder_titles"])
_DERIVED, _ORDINALS = _table("derived"), _table("ordinals")
_FILLERS, _RANKS = _listed(_LISTS["fillers"]), _listed(_LISTS["ranks"]) | _PSEUDO
_PIECES = _listed(_LISTS["pieces"])
_CARDINALS = frozendict({word: n for n, word in enumerate(_LISTS["cardinals"].split(), 1)})
NAMES = _table("names")
# Unfolded, or the ṭīkā would be found in Historia scholastica.
_ENDINGS = [each.lower() for each in plain(_LISTS["commentary_endings"]).split()]
_COMMENTARY = re.compile(
    rf"(?:{'|'.join(rf'\w{{5}}-?{e}' if e.isascii() else e for e in _ENDINGS)})\W*$", re.IGNORECASE
)
_SYNONYMS = _table("synonyms") | _DERIVED
_GENRES = _listed(_LISTS["genres"]) | set(_SYNONYMS.values()) | _PLACEHOLDERS | _FILLERS
_EMPTY = _PLACEHOLDERS | _FILLERS
_NO_NAMES = _PLACEHOLDERS | _RANKS | _listed("folio folios fols portion portions")
_DESCRIPTIVE = {_SYNONYMS.get(word, word) for word in _listed(_LISTS["descriptive"])}

# A number, a Chinese character or kana, or letters with any full stop after them.
_TOKEN = re.compile(
    r"[A-Za-z\x80-\u303f\ua000-\U0010ffff]+\.?|\d+(?:(?:st|nd|rd|th)\b)?|[\u3040-\u9fff]"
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
_ROMAN = re.compile(r"(?=.)c{0,3}(xc|xl|l?x{0,4})(ix|iv|v?i{0,4})")
_ROMAN_VALUES = frozendict(i=1, v=5, x=10, l=50, c=100)
_ALTERNATIVE = re.compile(r" = | / |;? (?:or|siue|sive|seu|oder|ou|eða),? ")
_CLAUSE = re.compile(r"[,:;] | - |\.(?<=\w{6}\.) ")
_WITH = re.compile(r"\b(?:with|cum|mit|avec|con|glossed)\b.*", re.IGNORECASE)
_CHIEF_FIRST = re.compile(r"[^\s,،]+(?:[,،]| (?:of|de|von|van|the|ab) )", re.IGNORECASE)
_UPON = re.compile(r"(?:in|super) ", re.IGNORECASE)  # In Lucam is not Luke
_PART_OF = re.compile(r"^(?:a )?(?:parts?|portions?|leaf|leaves) (?:of|from) ", re.IGNORECASE)
_CENTURY = re.compile(r"\d(?:th|\.|e) (?:cent|jh|jahrh|siecle)", re.IGNORECASE)
_SUBJECT = re.compile(r".{3,}(?:ical|iscen?|iscer|icues?)$")  # medical, theologische, liturgique


def _spelt(text: str) -> str:
    return " ".join([spelling(word.rstrip(".")) for word in _TOKEN.findall(text) if word[0] > "9"])


_FORMULAS = re.compile(f"^(?:(?:{'|'.join(_spelt(plain(each)) for each in _LISTS['formulas'])}) )+")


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
    words = (word[0].rstrip(".") for word in _TOKEN.finditer(plain(name).lower()))
    return all(word.isdigit() or word in _PASSED_OVER or spelling(word) in _EMPTY for word in words)


def read_title(title: str) -> Title:
    if title.casefold().strip("[]() ") in _PLACEHOLDER_TITLES:
        return Title()
    text = _NOISE.sub(" ", _PART_OF.sub("", plain(title[:LONGEST])))
    main = _ASIDE.sub(" ", text)
    words, numbers = _without_extent(main)
    if _PLACEHOLDERS.issuperset(words):
        if main == text or _PLACEHOLDERS.issuperset(_words(text)[0]) or words:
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
    phrases = _by_script(_without_fillers(whole))
    parts = [_CLAUSE.split(main, maxsplit=1)[0], *_ALTERNATIVE.split(main)]
    shorter = [words] if main != text else []
    shorter += [_without_extent(part)[0] for part in parts if part != main]
    shorter = [_without_fillers(each) for each in shorter if genre or not _is_genre(each)]
    shortened = {
        phrase: 0 for each in shorter for phrase in _by_script(each) if phrase not in phrases
    }
    described = not numbers and not _DESCRIPTIVE.isdisjoint({words[0], words[-1]})
    return Title(
        phrases,
        tuple(shortened)[:3],
        " ".join(numbers),
        _derived(text, words, whole),
        genre and _is_genre(whole) and not numbers,
        len(words) <= 5 and (described or bool(_CENTURY.search(main))),
        not numbers
        and not _PIECES.isdisjoint(spelling(word.strip(".,:")) for word in main.split()[:2]),
    )


def read_person(name: str) -> Person:
    if name.casefold().strip("[]() ") in _PLACEHOLDER_TITLES:
        return Person()
    words, numbers = _words(plain(name[:LONGEST]))
    named = [
        NAMES.get(word, word)
        for word in words
        if word.rstrip(".") not in _RANKS and len(word.rstrip(".")) + (not word.isascii()) > 1
    ]
    if _PLACEHOLDERS.issuperset(named):
        return Person()
    years = tuple(
        sorted({int(number) for number in numbers if number.isdigit() and len(number) > 2})
    )
    regnal = "" if re.search(r"\d", name) else " ".join(numbers)
    return Person(
        _by_script(named),
        years,
        regnal,
        not _PSEUDO.isdisjoint(words),
        bool(_CHIEF_FIRST.match(name)),
    )


def read_incipit(incipit: str) -> str:
    text = plain(incipit[:LONGEST])
    text = _NOISE.sub(" ", re.sub(r"^[^:]{0,30}\d[^:]{0,6}:", "", text))
    words = _FORMULAS.sub("", f"{_spelt(text)} ").split()
    return "" if _PLACEHOLDERS.issuperset(words) else " ".join(words[:INCIPIT_WORDS])


def is_untitled(title: str) -> bool:
    return not _surely_names(title) and not read_title(title).phrases


@lru_cache(maxsize=2**15)
def is_anonymous(name: str) -> bool:
    return not _surely_names(name) and not read_person(name).phrases


def _surely_names(text: str) -> bool:
    """Most do, and then the rest need not be read."""
    words = (_token(written).rstrip(".") for written in _TOKEN.findall(plain(text[:30]))[:3])
    return any(len(word) > 3 and word[0] != "#" and word not in _NO_NAMES for word in words) and (
        "(" not in text[:30] and "[" not in text[:30]
    )


def is_chapter_heading(title: str) -> bool:
    return not _CHAPTERS.isdisjoint(_tokens(_NOISE.sub(" ", plain(title[:40])))[:2])


def _without_fillers(words: list[str]) -> list[str]:
    return [word for word in words if word not in _FILLERS] or words


def _derived(text: str, main: list[str], whole: list[str]) -> str:
    """In the middle of a title such a word is part of it, and "with gloss" is the text itself."""
    telling = {*main[:2], *main[-1:], *(word for word in whole if word not in main)}
    kinds = {word for word in whole if word in _LISTS["derived"]}
    if kinds:
        kinds -= {"commentary", "gloss"} - telling
        kinds -= {word for added in _WITH.findall(text) for word in _words(added)[0]}
    if _COMMENTARY.search(_ASIDE.sub("", text)[-24:]):
        kinds.add("commentary")
    return " ".join(sorted(kinds))


def _is_genre(words: list[str]) -> bool:
    return all(word.rstrip(".") in _GENRES or _SUBJECT.match(word) for word in words)


def _without_extent(text: str) -> tuple[list[str], list[str]]:
    """The words and the numbers, less a closing "book 2" or "second part"."""
    tokens = _tokens(text)
    for place in range(1, len(tokens) - 1) if not _DIVISIONS.isdisjoint(tokens) else ():
        first, second = tokens[place : place + 2]
        if (first in _DIVISIONS and second[0] == "#") or (first[0] == "#" and second in _DIVISIONS):
            if not _is_genre(_parted(tokens[:place])[0]):
                rest = [t for t in tokens[place:] if t[0] != "#" and t not in _DIVISIONS]
                tokens = tokens[:place] + rest
            break
    return _parted(tokens)


def _words(text: str) -> tuple[list[str], list[str]]:
    return _parted(_tokens(text))


def _parted(tokens: list[str]) -> tuple[list[str], list[str]]:
    words = [token for token in tokens if token[0] != "#"]
    return words, [t[1:] for t in tokens if t[0] == "#"] if len(words) < len(tokens) else []


def _tokens(text: str) -> list[str]:
    """Folded words, and numbers with a # before them."""
    written = _TOKEN.findall(text)
    tokens = list(map(_token, written))
    head = next((place for place, token in enumerate(tokens) if token), None)
    if head is not None and written[head].lower() in _CARDINALS:
        tokens[head] = ""
    # A closing letter is a numeral in Greek, Hebrew and Slavonic, and names a version elsewhere.
    last = written[-1].rstrip(".") if len(written) > 1 else ""
    lone = len(last) == 1 and last.isalpha() and script_of(last) != "CJK"
    if lone and not text.rstrip(". ").endswith(f"-{last}"):
        tokens[-1] = f"#{_ROMAN_VALUES.get(last.lower(), last.lower())}"
    return list(filter(None, tokens))


@lru_cache(maxsize=2**18)
def _token(written: str) -> str:
    """The empty string for a word that is passed over. An abbreviation keeps its full stop."""
    bare = written.rstrip(".")
    if bare[0].isdigit():
        return f"#{int(bare.rstrip('stndrh'))}"
    if _ROMAN.fullmatch(lower := bare.lower()) and (
        bare in "IVX"
        or (len(bare) > 1 and (bare.isupper() or lower not in ("li", "ci", "xi", "civ", "liv")))
    ):
        values = [_ROMAN_VALUES[letter] for letter in lower]
        signed = (-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
        return f"#{sum(signed)}"
    if lower in _CARDINALS:
        return f"#{_CARDINALS[lower]}"
    if (word := spelling(bare)) in _ORDINALS:
        return f"#{_ORDINALS[word]}"
    if lower in _PASSED_OVER:
        return ""
    if word in _SYNONYMS or word in _GENRES or word in _PSEUDO:
        return _SYNONYMS.get(word, word)
    return f"{word}." if bare != written and len(word) < 8 and lower[-1] not in "aeiou" else word


def _by_script(words: list[str]) -> tuple[str, ...]:
    if (phrase := " ".join(words)).isascii():
        return (phrase,) if phrase else ()
    phrases = []
    for script, own in groupby(sorted(words, key=_script), _script):
        run = list(own)
        # By their readings, traditional and simplified characters are one. A short title needs
        # the characters themselves, as too many sound alike.
        if script == "CJK" and len(run) > 3:
            run = [f"{anyascii(character).lower()}_" for character in run]
        phrases.append(" ".join(run))
    # A single word among many of another script is a quotation, not a second title.
    return tuple(each for each in phrases if " " in each or len(words) < 5)


def _script(word: str) -> str:
    return script_of(word[0])
