"""Whether two descriptions are of one codex."""

import re
from functools import lru_cache

from msgspec import Struct

from affinitas.sources.tidy import without_accents

type Tokens = tuple[str, ...]

_TOKEN = re.compile(r"\d+|[^\W\d_]+|[*†+′]|(?<=\d)[-–](?=\d)")
_MANUSCRIPT = frozenset({"ms", "mss", "hs", "cod", "codex", "manuscript", "no", "nr"})
# These count descriptions or parts, and not codices.
_ENTRY = frozenset({"part", "teil", "partie", "unit", "description", "beschreibung", "notice"})
_LANGUAGE = re.compile(r"(?<![a-z])(?:da|de|el|en|es|fr|he|is|it|la|nl|sv|deu|eng|fra|ger)$")
_NONE = re.compile(r"s ?n|n ?a|none|unknown|ohne signatur|sans cote|no shelfmark|uncatalogued|x+|")


class Shelfmark(Struct, frozen=True, gc=False, array_like=True):
    number: str = ""  # the shelfmark itself
    town: str = ""
    institution: str = ""
    library: str = ""
    collection: str = ""
    library_key: str = ""
    headings: tuple[str, ...] = ()  # of the description; they may name the codex again
    leaves: int = 0
    height: int = 0  # in millimetres

    @property
    def key(self) -> Tokens:
        """Empty if there is no shelfmark. "Ms. 5" is "MS 5", but "10*" is not "10"."""
        words = tokens(self.number)
        if any(map(str.isdigit, words)):
            return words
        said = " ".join(word for word in words if word not in _MANUSCRIPT)
        return () if _NONE.fullmatch(said) and not _is_roman(self.number) else words

    @property
    def has_holder(self) -> bool:
        return bool(self.town or self.institution or self.library or self.library_key)


@lru_cache(maxsize=2**12)
def tokens(words: str) -> Tokens:
    plain = without_accents(words.casefold().replace("–", "-"))
    return tuple([token.lstrip("0") or "0" for token in _TOKEN.findall(plain)])


def is_bare(number: str) -> bool:
    """Whether it is a number that says nothing of its collection."""
    return not any(word.isalpha() and word not in _MANUSCRIPT for word in tokens(number)[:2])


def same_holder(one: Shelfmark, other: Shelfmark) -> bool:
    if one.library_key and other.library_key:
        return one.library_key == other.library_key
    if not _agree(one.town, other.town):
        return False
    mine, theirs = ([tokens(each.institution), tokens(each.library)] for each in (one, other))
    names, others = set(mine) - {()}, set(theirs) - {()}
    if not (names and others):
        return names == others and bool(one.town) == bool(other.town)
    # What one calls its library may be the other's institution.
    crossed = any(name and name == its for name, its in zip(mine, reversed(theirs), strict=True))
    return names <= others or others <= names or crossed


def may_be_one_holder(one: Shelfmark, other: Shelfmark) -> bool:
    """Whether town or library agree, so that the other name may be a translation."""
    pairs = (one.town, other.town), (one.library, other.library)
    keyed = one.library_key and other.library_key
    return not keyed and any(mine and tokens(mine) == tokens(theirs) for mine, theirs in pairs)


def differ_in_language_only(*stems: str) -> bool:
    """As "AM02-0132-is" and "AM02-0132-en"."""
    names = [_LANGUAGE.subn("", stem.lower()) for stem in stems]
    return len(set(stems)) > 1 and len(set(names)) == 1 and all(names[0])


def differ_in_size(one: Shelfmark, other: Shelfmark) -> bool:
    """By more than flyleaves or a binding explain."""

    def differ(mine: int, theirs: int, share: float, least: int) -> bool:
        return bool(mine and theirs) and abs(mine - theirs) > max(share * max(mine, theirs), least)

    return differ(one.leaves, other.leaves, 0.2, 12) or differ(one.height, other.height, 0.08, 12)


def same_collection(one: Shelfmark, other: Shelfmark) -> bool:
    return _agree(one.collection, other.collection)


def number_in_headings(mark: Shelfmark, stem: str) -> Tokens:
    """The figures of another shelfmark, if a heading or the file's name is one.

    A description that was begun as a copy of another often keeps its `idno`.
    """
    own = _figures(mark.key)
    series = {word for word in mark.key if word.isalpha()} - _MANUSCRIPT
    usual = series | _MANUSCRIPT | {*tokens(mark.town), *tokens(mark.library)}
    # Files may simply be numbered, "ms1" and "ms2", unless the shelfmark is a series' name.
    in_stem = series | _MANUSCRIPT if len(mark.key[-1]) > 3 and mark.key[-1].isalpha() else series
    for heading, expected in [*((each, usual) for each in mark.headings), (stem, in_stem)]:
        words = tokens(heading)
        ends_in_number = any(word.isdigit() for word in words[-2:] if words[-1:] != ("jh",))
        if ends_in_number and expected.intersection(words):
            named = _figures(words)
            if _includes(named, own):
                return ()
            # "Ms. 5, fol. 1-40" names this codex, and "Psalter, c. 1250" none.
            if _is_only_a_name(words, expected):
                return named
    return ()


def numbered_apart(one: Shelfmark, other: Shelfmark) -> bool:
    """Whether they are headed by two numbers of another series, as "EMML 1163" and "EMML 1165"."""

    def numbers(mark: Shelfmark) -> dict[str, str]:
        named = (words for words in map(tokens, mark.headings) if len(words) == 2)
        return {series: n for series, n in named if n.isdigit() and series not in _ENTRY}

    mine, theirs = numbers(one), numbers(other)
    return any(mine[series] != theirs[series] for series in mine.keys() & theirs.keys())


def are_neighbours(mark: Shelfmark, *stems: str) -> bool:
    """Whether files are named by their shelfmarks, as "BL587" and "BL588", and one by another."""
    names = [tokens(stem) for stem in stems]
    letters = {tuple([word for word in name if not word.isdigit()]) for name in names}
    return (
        len(letters) == 1 and len({_includes(_figures(n), _figures(mark.key)) for n in names}) > 1
    )


def _includes(figures: Tokens, own: Tokens) -> bool:
    return bool(own) and any(figures[at : at + len(own)] == own for at in range(len(figures)))


def _is_only_a_name(words: Tokens, expected: set[str]) -> bool:
    """Whether its last number follows the holder or series, with at most a short series between."""
    first = next(at for at, word in enumerate(words) if word.isdigit())
    return bool(expected.intersection(words[max(first - 3, 0) : first]))


def _figures(words: Tokens) -> Tokens:
    return tuple([word for word in words if word.isdigit() or word == "*"])


def _agree(one: str, other: str) -> bool:
    return not (one and other) or tokens(one) == tokens(other)


def _is_roman(number: str) -> bool:
    return bool(re.search(r"\bX{1,3}\b", number))
