"""Centuries and their parts in English, German, French and Latin. The ninth is 801 to 900."""

import re
from dataclasses import dataclass, field

type Years = tuple[int, int]

BEFORE_CHRIST = r"\b(?:b\.? ?c(?:\.? ?e)?|v\. ?chr|av(?:\.|ant) j\.?-?c)\b"

_ORDINALS = (
    "first|1st|erste[mnrs]?|premiere?|primera|prim(?:a|o|um|us)|prior[ie]?",
    "second[aeo]?|segunda|zweite[mnrs]?|deuxieme|secund(?:a|o|um|us)|alter[ao]|posterior[ie]?",
    "third|dritte[mnrs]?|troisieme|terti(?:a|o|um|us)",
    "fourth|vierte[mnrs]?|quatrieme|quart(?:a|o|um|us)",
    "fifth|funfte[mnrs]?|cinquieme|quint[oi]",
    "sixth|sechste[mnrs]?|sixieme|sext[oi]",
    "seventh|sieb(?:en)?te[mnrs]?|septieme|septim[oi]",
    "eighth|achte[mnrs]?|huitieme|octav[oi]",
    "ninth|neunte[mnrs]?|neuvieme|non[oi]",
    "tenth|zehnte[mnrs]?|dixieme|decim[oi]",
    "eleventh|elfte[mnrs]?|onzieme|undecim[oi]",
    "twelfth|zwolfte[mnrs]?|douzieme|duodecim[oi]",
    "thirteenth|dreizehnte[mnrs]?|treizieme|terti[oi] ?decim[oi]",
    "fourteenth|vierzehnte[mnrs]?|quatorzieme|quart[oi] ?decim[oi]",
    "fifteenth|funfzehnte[mnrs]?|quinzieme|quint[oi] ?decim[oi]",
    "sixteenth|sechzehnte[mnrs]?|seizieme|sext[oi] ?decim[oi]",
    "seventeenth|siebzehnte[mnrs]?|dix.septieme",
    "eighteenth|achtzehnte[mnrs]?|dix.huitieme",
    "nineteenth|neunzehnte[mnrs]?|dix.neuvieme",
    "twentieth|zwanzigste[mnrs]?|vingtieme",
    "twenty.first",
)
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = frozendict({"x" * (n // 10) + _UNITS[n % 10]: n for n in range(1, 22)})
_PIECES = frozendict(
    {
        2: r"half|halfte|haelfte|h\b|moitie|meta|mitad|helft|dimidi[ao]|medietas|pars|parte",
        3: r"third|drittel|dr\b|tiers|triens|triente",
        4: r"quarter|viertel|v\b|quart\b|quadrans|quadrante",
    }
)

# The longest first, so that "twenty-first" is not "first".
_SPELT = re.compile("|".join(rf"\b({each})\b" for each in reversed(_ORDINALS)))
_SUFFIX = r"(?:\.|st|nd|rd|th|i?eme|e?re?|n?de?|e|o)"
_NTH = rf"(?:[1-4]{_SUFFIX}?|last|final|latter|letzte[mnrs]?|dernier[e]?|ultim[ao])"
_OR = r"[-–—/×&]|\b(?:to|or|and|bis|oder|und|ou|et|au|a|vel|aut)\b"
_CENTURY = r"(?:cent[a-z]*|c|j(?:ahr)?h[a-z]*|siecles?|s|sa?ec[a-z]*|eeuw|old|arh[a-z]*)\b"
_TOKEN = re.compile(
    rf"(?P<nth>\b{_NTH}(?: ?(?:{_OR}) ?{_NTH})?)[ -]?(?P<piece>{'|'.join(_PIECES.values())})"
    rf"|(?P<bc>{BEFORE_CHRIST})"
    r"|(?P<roman>\b(?:xxi?|x?(?:ix|iv|vi{0,3}|i{1,3})|x))(?:i?eme|e|th|o)?"
    r"(?=\b|\d|in\b|ex\b|med\b)"
    r"(?:[ .^(]{0,2}(?P<index>[1-4])(?:/(?P<of>[2-4]))?(?![\d/]|\. ?[a-z]|[a-z]))?"
    rf"|(?P<arabic>(?<![\d.])\d\d?(?!\d)){_SUFFIX}?"
    r"|(?P<early>\b(?:early|beginning|start|anfang|anf|fruh\w*|beginn\w*|debut|ineun\w*|init\w*)\b"
    r"|(?:\b|(?<=[ivx]))in\b(?! (?:the|or|der|dem)\b)(?=\.|$| ?[-–/,)]))"
    r"|(?P<middle>\b(?:mid|middle|mitte|milieu|medi[ou]m?)(?![a-z])|(?:\b|(?<=[ivx]))med\b)"
    r"|(?P<late>\b(?:later?|end|ende|spat\w*|ausgehend\w*|fin|fine|exeun\w*)\b"
    r"|(?:\b|(?<=[ivx]))ex\b)"
    rf"|(?P<or>{_OR})"
)
_IS_CENTURY = re.compile(
    rf"(?:(?<!\d)\d\d?{_SUFFIX}?|\b[ivx]+(?:i?eme|e|th|o)?\.?)[ -]?{_CENTURY}(?!\.? ?\d{{3}})"
    r"|\b(?:s|sa?ec[a-z]*|siglos?|jh|century)\b[. ]*(?:[ivx]+(?:in|ex|med)?(?![a-z])|\d\d?(?!\d))"
    r"|^(?:(?:early|mid|late)[ -])?(?:\d\d?th(?: ?[-–/] ?(?:(?:early|mid|late)[ -])?\d\d?th)?"
    r"|[xv][ivx]*(?:e| ?(?:in|ex|med)\.?)?|ixe?)$"
    r"|^[ivx]+(?: ?[-–/] ?[ivx]+|(?= [1-4]/[2-4]$))|^c ?\d\d?th\b"
)
_STRETCHES = frozendict(early=(1, 25), middle=(41, 60), late=(76, 100))


@dataclass
class _Century:
    number: int
    parts: list[Years] = field(default_factory=list)

    def years(self) -> Years:
        start = 100 * self.number - (100 if self.number > 0 else 1)
        parts = self.parts or [(1, 100)]
        return start + min(first for first, _ in parts), start + max(last for _, last in parts)


def with_figures(words: str) -> str:
    """Ordinals as numbers: "the ninth century" is "the 9. century"."""
    # In "first third" the second word is no ordinal.
    words = re.sub(
        r"\b(first|second|last|final|[123](?:st|nd|rd)|third) third\b", r"\1 tiers", words
    )
    return _SPELT.sub(lambda match: f"{len(_ORDINALS) + 1 - (match.lastindex or 0)}.", words)


def read_centuries(words: str) -> Years | None:
    """From the first to the last year named. The words are lower case and without accents."""
    if not (sign := _IS_CENTURY.search(words := with_figures(words))):
        return None
    # Beside Arabic centuries a Roman number is a king's, and beside Roman ones "5" is a leaf.
    in_roman = not re.search(r"\d", sign[0])
    centuries: list[_Century] = []
    waiting: list[Years] = []  # parts whose century is still to come
    open_to_parts = False
    for token in _TOKEN.finditer(words):
        if number := _ROMAN.get(token["roman"]) if in_roman else int(token["arabic"] or 0):
            if token["index"]:
                waiting.append(_piece(int(token["index"]), int(token["of"] or 2)))
            centuries.append(_Century(number, waiting))
            open_to_parts, waiting = not waiting, []
        elif token["or"]:
            open_to_parts = False
        elif token["bc"]:
            for century in centuries:
                century.number = -abs(century.number)
        elif not (token["roman"] or token["arabic"]):
            (centuries[-1].parts if open_to_parts else waiting).extend(_parts(token))
    if not centuries or any(abs(century.number) > len(_ORDINALS) for century in centuries):
        return None
    centuries[-1].parts += waiting
    if any(last > 100 for century in centuries for _, last in century.parts):
        return None
    years = [year for century in centuries for year in century.years()]
    return min(years), max(years)


def _parts(token: re.Match[str]) -> list[Years]:
    if not token["piece"]:
        return [_STRETCHES[name] for name in _STRETCHES if token[name]]
    pieces = next(n for n, names in _PIECES.items() if re.match(names, token["piece"]))
    named = re.findall(_NTH, token["nth"])
    return [_piece(int(each[0]) if each[0].isdigit() else pieces, pieces) for each in named]


def _piece(nth: int, pieces: int) -> Years:
    return 100 * (nth - 1) // pieces + 1, 100 * nth // pieces
