"""Text becomes folded words and numbers."""

import re
from functools import lru_cache
from itertools import groupby

from anyascii import anyascii

from affinitas.texts.folding import script_of, spelling
from affinitas.texts.vocabulary import (
    CARDINALS,
    GENRES,
    ORDINALS,
    PASSED_OVER,
    PSEUDO,
    SYNONYMS,
)

# A number, a Chinese character or kana, or letters with any full stop after them.
TOKEN = re.compile(
    r"[A-Za-z\x80-\u303f\ua000-\U0010ffff]+\.?|\d+(?:(?:st|nd|rd|th)\b)?|[\u3040-\u9fff]"
)
_ROMAN = re.compile(r"(?=.)c{0,3}(xc|xl|l?x{0,4})(ix|iv|v?i{0,4})")
_ROMAN_VALUES = frozendict(i=1, v=5, x=10, l=50, c=100)


def words_and_numbers(text: str) -> tuple[list[str], list[str]]:
    return parted(tokens_of(text))


def parted(tokens: list[str]) -> tuple[list[str], list[str]]:
    words = [token for token in tokens if token[0] != "#"]
    return words, [t[1:] for t in tokens if t[0] == "#"] if len(words) < len(tokens) else []


def tokens_of(text: str) -> list[str]:
    """Folded words, and numbers with a # before them."""
    written = TOKEN.findall(text)
    tokens = list(map(token_of, written))
    head = next((place for place, token in enumerate(tokens) if token), None)
    if head is not None and written[head].lower() in CARDINALS:
        tokens[head] = ""
    # A closing letter is a numeral in Greek, Hebrew and Slavonic, and names a version elsewhere.
    last = written[-1].rstrip(".") if len(written) > 1 else ""
    lone = len(last) == 1 and last.isalpha() and script_of(last) != "CJK"
    if lone and not text.rstrip(". ").endswith(f"-{last}"):
        tokens[-1] = f"#{_ROMAN_VALUES.get(last.lower(), last.lower())}"
    return list(filter(None, tokens))


@lru_cache(maxsize=2**18)
def token_of(written: str) -> str:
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
    if lower in CARDINALS:
        return f"#{CARDINALS[lower]}"
    if (word := spelling(bare)) in ORDINALS:
        return f"#{ORDINALS[word]}"
    if lower in PASSED_OVER:
        return ""
    if word in SYNONYMS or word in GENRES or word in PSEUDO:
        return SYNONYMS.get(word, word)
    return f"{word}." if bare != written and len(word) < 8 and lower[-1] not in "aeiou" else word


def by_script(words: list[str]) -> tuple[str, ...]:
    if (phrase := " ".join(words)).isascii():
        return (phrase,) if phrase else ()
    phrases = []
    for script, own in groupby(sorted(words, key=_script), _script):
        written = list(own)
        # By their readings, traditional and simplified characters are one. A short title needs
        # the characters themselves, as too many sound alike.
        if script == "CJK" and len(written) > 3:
            written = [f"{anyascii(character).lower()}_" for character in written]
        phrases.append(" ".join(written))
    # A single word among many of another script is a quotation, not a second title.
    return tuple(each for each in phrases if " " in each or len(words) < 5)


def _script(word: str) -> str:
    return script_of(word[0])
