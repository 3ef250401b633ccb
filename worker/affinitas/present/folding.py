"""Words as people type them. PHP and TypeScript do the same: see tests/cases/folding.json."""

import re
import unicodedata

# Letters that Unicode does not decompose, and the signs of transliteration that nobody types.
_PLAIN = str.maketrans("æœøłđðıǝəς", "aoolddieeσ", "ʾʿʼ'’") | str.maketrans({"ß": "ss", "þ": "th"})


def folded(text: str) -> str:
    """Without case, accents or leading zeros: "Muenchen Clm06360" is "München, Clm 6360"."""
    letters = unicodedata.normalize("NFKD", text).lower().translate(_PLAIN)
    plain = "".join(each for each in letters if unicodedata.category(each)[0] != "M")
    found = re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[aou])e", "", plain))
    return " ".join(word.lstrip("0") or "0" for word in found)
