"""One spelling for text that differs only in ways that nobody sees."""

import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff]")


def tidy(text: str) -> str:
    """Composed accents, single spaces and no control characters."""
    if not (text := " ".join(text.split())).isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    return unicodedata.normalize("NFC", text)


def without_accents(text: str) -> str:
    """Raised and other special forms of letters and figures become plain ones, too."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text)
    return "".join([each for each in letters if not unicodedata.combining(each)])


def abridge(text: str, most: int) -> str:
    """At most `most` characters, cut between words where there are any."""
    return text if len(text) <= most else text[:most].rsplit(" ", 1)[0][: most - 1] + "…"
