"""The calendars in which manuscripts are dated, and their years in the common era."""

import re
from datetime import date
from functools import lru_cache
from typing import Literal

type Calendar = Literal[
    "common",
    "hijri",
    "solar-hijri",
    "ethiopian",
    "coptic",
    "jewish",
    "byzantine",
    "seleucid",
    "vikram",
    "saka",
    "unknown",
]

LATEST_YEAR = 2100  # of the common era; a later one counts from another

_HIJRA = date(622, 7, 19).toordinal()
_LUNAR_YEAR = 10_631 / 30  # days
_LATEST_HIJRI_YEAR = 1450
_FIRST_SOLAR_HIJRI_YEAR = 1304  # before its adoption, the name is a slip for the lunar calendar

# Year n of a solar era begins in the year n + offset of the common era, and ends in the next.
_OFFSETS: frozendict[Calendar, int] = frozendict(
    {
        "solar-hijri": 621,
        "ethiopian": 7,
        "coptic": 283,
        "jewish": -3761,
        "byzantine": -5509,
        "seleucid": -312,
        "vikram": -57,
        "saka": 78,
    }
)

# As attributes name them, with the usual slips of the pen.
_NAMES: frozendict[Calendar, str] = frozendict(
    {
        "common": r"g[reo]{2,4}g|julian|christian|common|western|^(?:ad|ce|iso.*)$",
        "solar-hijri": r"shamsi|solar|jalali",
        "hijri": r"h[ir]+j|hidsch|h[eé]gir|islam|qamari|muslim|^ah$",
        "ethiopian": r"ethiop|^ec$",
        "coptic": r"copt|martyr|diocletian",
        "jewish": r"jewish|hebr",
        "byzantine": r"byzant",
        "seleucid": r"seleuc|alexandri\b",
        "vikram": r"vikram",
        "saka": r"^[sś]h?aka",
    }
)

# As the words of a date give them away, in lower case and without accents.
_SIGNS: frozendict[Calendar, re.Pattern[str]] = frozendict(
    {
        "common": re.compile(r"(?<![a-z])(?:a\.? ?d|c\.? ?e|n\. ?chr|ap(?:r\.|res) j\.?-?c)\b"),
        "solar-hijri": re.compile(r"\d ?(?:a\.? ?)?(?:h\.? ?sh?|sh)\b|shamsi"),
        "hijri": re.compile(
            r"(?<![a-z])a\.? ?h(?![a-z])|\d{3} ?(?:d\. ?)?[hه](?![a-z])|hijr|hidschr|hegir"
            r"|\b(?:muharram|safar|rabi|jumad[aei]|rajab|sha.?ban|rama[dz]an|sha[wv]+al|[dz]h?[uia]"
            r"\W*(?:a?l\W*)?(?:qa.?da|hijj))"
        ),
        "ethiopian": re.compile(r"\d ?e\.? ?c\b"),
        "seleucid": re.compile(r"seleuc|alexandri\b|graecorum|\ba\.? ?gr?\b"),
        "vikram": re.compile(r"vikram|\bv\.? ?s\b"),
        "saka": re.compile(r"\bsh?aka\b"),
        "unknown": re.compile(r"\ba\.? ?m\.? \d{4}|\d{4} a\.? ?m\b|mundi|samvat|regnal|\bry\b"),
    }
)


@lru_cache(maxsize=256)
def calendar_named(name: str) -> Calendar:
    if not (name := name.strip().rpartition("#")[2].lower()):
        return "common"
    return next((each for each, names in _NAMES.items() if re.search(names, name)), "unknown")


def calendars_in(words: str) -> list[Calendar]:
    return [calendar for calendar, sign in _SIGNS.items() if sign.search(words)]


def is_possible(year: int, calendar: Calendar) -> bool:
    return calendar not in ("hijri", "solar-hijri") or 0 < year <= _LATEST_HIJRI_YEAR


def common_years(year: int, calendar: Calendar) -> tuple[int, int] | None:
    """The years of the common era in which this one begins and ends."""
    if calendar == "common":
        return (year, year) if year <= LATEST_YEAR else None
    if calendar == "unknown" or not is_possible(year, calendar):
        return None
    if calendar == "hijri":
        first, after = (_HIJRA + round(past * _LUNAR_YEAR) for past in (year - 1, year))
        return date.fromordinal(first).year, date.fromordinal(after - 1).year
    if calendar == "solar-hijri" and year < _FIRST_SOLAR_HIJRI_YEAR:
        return None
    first = year + _OFFSETS[calendar]
    return (first, first + 1) if 0 < first < LATEST_YEAR else None
