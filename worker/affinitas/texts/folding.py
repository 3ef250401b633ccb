"""One spelling for words that cataloguers spell in several ways, in any script."""

import re
import unicodedata
from functools import cache, lru_cache

from anyascii import anyascii

# Scripts that write their vowels, so that they can be compared in Latin letters.
_ROMANISED = frozenset({"LATIN", "GREEK", "CYRILLIC", "ARMENIAN", "GEORGIAN", "COPTIC"})
_POINTED = frozenset({"COMBINING", "ARABIC", "HEBREW", "SYRIAC"})  # their marks are optional
_APOSTROPHES = "'`´‘’′ـ׳״"
_VARIANTS = str.maketrans("ىیےئکگةۀہھٱךםןףץəǝ", "ييييككههههاכמנפצee")
# Ethiopic letters that sound alike are written for each other.
_SOUNDS = frozendict(
    {
        code: re.sub(r"^(h?)e$", r"\1a", re.sub(r"\W", "", anyascii(chr(code))))
        for code in range(0x1200, 0x135B)
    }
)
_VARIANTS |= {
    code: min(c for c in _SOUNDS if _SOUNDS[c] == sound) for code, sound in _SOUNDS.items()
}
# Transliterations of Persian write s̲, z̲ and z̤ where those of Arabic write th, dh and ḍ.
_PERSIAN = re.compile("([sS][\u0331\u0332])|[zZ][\u0324\u0331\u0332]")
_SPELLINGS = frozendict(ph="f", k="c", ae="e", oe="e", ti="ci", at="a")
_RESPELT = re.compile(r"ph|k(?![ei])|[ao]e|ti(?=[aeiou])|(?<=...)at$|(?<=[a-z])h|^و?ال(?=...)")
_DOUBLED = re.compile(r"([a-z])(?=\1)")
_LETTERS = str.maketrans("jyvwq", "iiuuk")
_CONSONANTS = str.maketrans("zgkp", "sccf", "aeiouh .")


@cache
def script_of(character: str) -> str:
    """The empty string for those scripts that are compared in Latin letters."""
    script = unicodedata.name(character, "LATIN").split()[0]
    return "" if script in _ROMANISED else "CJK" if script in ("HIRAGANA", "KATAKANA") else script


class _Plain(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in _APOSTROPHES or category in ("Cf", "Lm"):
            plain = ""
        elif category[0] == "M":
            plain = "" if script_of(character) in _POINTED | {""} else character
        elif category[0] == "N":
            plain = anyascii(character)
        elif category[0] == "L":
            plain = character.translate(_VARIANTS)
            plain = plain if script_of(plain) else re.sub(r"\W", "", anyascii(plain))
        else:
            plain = character if character.isascii() else "-" if category == "Pd" else " "
        self[code] = plain
        return plain


_PLAIN = _Plain()


def plain(text: str) -> str:
    """Without accents, points and apostrophes, and in Latin letters where little is lost by it."""
    if not text.isascii():
        text = _PERSIAN.sub(lambda m: "t" if m[1] else "d", unicodedata.normalize("NFKD", text))
    return text.translate(_PLAIN)


@lru_cache(maxsize=2**18)
def spelling(word: str) -> str:
    """Of a plain word: Euangelium is Evangelium, and Dīwān is Dīvān."""
    word = word.lower().translate(_LETTERS)
    return _DOUBLED.sub("", _RESPELT.sub(lambda found: _SPELLINGS.get(found[0], ""), word))


@lru_cache(maxsize=2**18)
def consonants(word: str) -> str:
    """What a folded word shares with its transliterations, and with scripts that omit vowels."""
    if not word.isascii():
        word = spelling(re.sub(r"\W", "", anyascii(word)))
    return word.translate(_CONSONANTS)
