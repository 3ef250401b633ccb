"""How much room a line of text takes, without a font at hand.

Latin letters have Arial's widths, which Liberation Sans and Helvetica share. Other scripts have a
typical width each.
"""

import unicodedata
from functools import cache, lru_cache

ASCENT = 0.92  # a line's box, above and below the baseline, in units of the font size
DESCENT = 0.24
LEADING = 1.1  # from one baseline to the next
BOLD = 1.12  # how much wider bold text runs
ELLIPSIS = "…"
RIGHT_TO_LEFT_MARK = "\u200f"

_ARIAL = frozendict(
    {
        0.20: "'",
        0.23: "ijlł‘’‚",
        0.28: " !,./:;I[\\]ftı|",
        0.34: "()-`r{}“”„·ʾʿʼ",
        0.40: '"*°',
        0.50: "Jcksvxyz^",
        0.56: "#$0123456789?L_abdeghnopquŁđþðǝə–§«»",
        0.59: "+<=>~×",
        0.62: "FTZßø",
        0.67: "&ABEKPSVXYÞ",
        0.73: "CDHNRUwĐÐƎƏ",
        0.78: "GOQØ",
        0.84: "Mm",
        0.95: "Wœ%æ",
        1.02: "ÆŒ—…@",
    }
)
_LETTERS = frozendict({letter: width for width, letters in _ARIAL.items() for letter in letters})
# By the first word of a character's Unicode name; capitals are a fifth wider.
_SCRIPTS = frozendict(
    {
        "MODIFIER": 0.40,
        "ARABIC": 0.55,
        "HEBREW": 0.58,
        "SYRIAC": 0.58,
        "LATIN": 0.60,
        "GREEK": 0.60,
        "CYRILLIC": 0.60,
        "ARMENIAN": 0.64,
        "COPTIC": 0.64,
        "GEORGIAN": 0.66,
        "DEVANAGARI": 0.66,
        "ETHIOPIC": 0.76,
    }
)
_EMOJI = 1.25
_OTHER = 1.0


def text_width(text: str, size: float = 1.0) -> float:
    """The width of one line at this font size."""
    return size * _width(text)


@lru_cache(maxsize=2**12)  # a label is measured again and again as it is cut, placed and drawn
def _width(text: str) -> float:
    return sum(map(_advance, text))


def shorten(text: str, size: float, width: float) -> str:
    """The text on one line, cut with an ellipsis if it is wider than `width`.

    The cut falls between words where that costs little, and never takes a letter's accent from it.
    """
    text = " ".join(text.split())
    if text_width(text, size) <= width:
        return text
    room = width / size - _advance(ELLIPSIS)
    end = 0
    while end < len(text) and (room := room - _advance(text[end])) >= 0:
        end += 1
    space = text.rfind(" ", 0, end + 1)
    kept = text[: space if space >= 0.7 * end else end]
    kept = kept.rstrip(" .,;:(\u200d")
    # Without the mark, a line that runs left to right would put the ellipsis before such a word.
    return kept + ELLIPSIS + RIGHT_TO_LEFT_MARK * _runs_leftwards(kept.rpartition(" ")[2])


def isolated(text: str) -> str:
    """Right-to-left text is set apart, lest it draw the figures beside it into its own order."""
    return f"\u2068{text}\u2069" if _runs_leftwards(text) else text


def _runs_leftwards(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


@cache
def _advance(character: str) -> float:
    if character in _LETTERS:
        return _LETTERS[character]
    if character.isspace():
        return _OTHER if character > "\xa0" else _LETTERS[" "]
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf", "Cc"):
        return 0.0
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return _EMOJI if category == "So" else _OTHER
    parts = unicodedata.normalize("NFKD", character)
    if parts != character:
        return text_width(parts)
    script = unicodedata.name(character, "").partition(" ")[0]
    return _SCRIPTS.get(script, _OTHER) * (1.2 if category == "Lu" else 1.0)
