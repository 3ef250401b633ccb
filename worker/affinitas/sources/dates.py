"""Years of the common era, from dates as people write them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from affinitas.sources.calendars import Calendar, calendars_in, common_years, is_possible
from affinitas.sources.centuries import BEFORE_CHRIST, read_centuries
from affinitas.sources.remarks import Remark
from affinitas.sources.tidy import abridge, tidy, without_accents

LONGEST = 150  # characters; more is an argument, which names other dates too

_ISO = re.compile(
    r"(-?\d{1,4})(?:[-/]\d\d?[-/]\d\d?(?:[t ]\d.*)?|-(?:0\d|1[0-2]))?(?:z|[+-]\d\d:\d\d)?",
    re.IGNORECASE,
)
_DAY = re.compile(r"\b\d\d?[./] ?\d\d?[./] ?(?=\d{3})|(?<=\d{3})[-/]\d\d?[-/]\d\d?\b")
_NO_YEAR = re.compile(r"\b(?:ff?|foll?|fols|pp?|no|nr|ms|bl)\b\.? ?\d[\drvab–-]*")
_YEAR = re.compile(
    r"(?<!\d)(?P<year>\d{3,4}|(?<![/–-])\d\d?(?= ?(?:a\.? ?d|b\.? ?c|c\.? ?e|[nv]\. ?chr)\b))(?!\d)"
    r"(?:(?P<decade>(?<=0)'?(?:s|er|-tall?et)\b)| ?[-–—/] ?(?P<end>\d\d?)(?![\d.]| [a-z]{3,} \d))?"
)
_UNTIL = re.compile(
    r"\b(?:(?<!not )before|(?<!nicht )vor|avant(?! j)|ante|not after|nicht nach|latest|spatestens"
    r"|not? later than)\b"
)
_SINCE = re.compile(
    r"\b(?:(?<!not )after|(?<!nicht )nach|apres(?! j)|post|not before|nicht vor|fruhestens"
    r"|not? earlier than)\b"
)
_LATER_WORK = re.compile(
    r"(?:\b(?:with|mit|avec)\b[^;]*?)?"
    r"\b(?:addition|added|zusatz|nachtr|ajout|(?:re)?bound|binding|einband)"
)
_DOUBTFUL = re.compile(
    r"turn of the \w+ cent|incorrect|\bnot (?:the )?\d|(?<!\d)\d\d(?:xx|\?\?|__|\dx|\d_)"
)
_UNDATED = re.compile(
    r"\W*(?:undated|(?:date )?unknown|no date|not dated|n\W*d|s\W*d|o\W*j|undatiert|unbekannt"
    r"|sans date|non date|inconnue?|sine anno|s\W*a)?\W*"
)


class Span(NamedTuple):
    not_before: int | None = None
    not_after: int | None = None

    @property
    def years(self) -> list[int]:
        return [year for year in self if year is not None]

    def meets(self, other: Span, slack: int = 2) -> bool:
        mine, theirs = self.years, other.years
        return (
            bool(mine and theirs) and max(mine[0], theirs[0]) <= min(mine[-1], theirs[-1]) + slack
        )

    def matches(self, other: Span, slack: int = 3) -> bool:
        mine, theirs = self.years, other.years
        return bool(mine and theirs) and all(abs(mine[at] - theirs[at]) <= slack for at in (0, -1))


class Dating(NamedTuple):
    span: Span  # in the common era
    calendar: Calendar = "common"  # in which it was written


def hull(spans: Iterable[Span]) -> Span:
    """From the earliest to the latest year. An end stays open if it is so in all."""
    known = [span for span in spans if span.years]
    years = [year for span in known for year in span.years]
    return Span(
        min(years) if any(span.not_before is not None for span in known) else None,
        max(years) if any(span.not_after is not None for span in known) else None,
    )


def converted(span: Span, calendar: Calendar) -> Span | None:
    first, last = (None if year is None else common_years(year, calendar) for year in span)
    if sum(end is not None for end in (first, last)) < len(span.years):
        return None
    return Span(first[0] if first else None, last[1] if last else None)


def iso_year(written: str) -> int | None:
    return int(match[1]) if (match := _ISO.fullmatch(written.strip())) else None


def read_span(earliest: str, latest: str, remarks: list[Remark]) -> Span:
    """The years between two dates. What cannot be read is unknown, and joins `remarks`."""
    first, last = (_read_or_remark(written, remarks) for written in (earliest, latest))
    if earliest == latest:
        span = first
    else:
        # A range or a century in one field alone gives both ends.
        start = first.years[:1] or (last.years[:1] if len(set(last.years)) > 1 else [])
        end = last.years[-1:] or (first.years[-1:] if len(set(first.years)) > 1 else [])
        span = Span(next(iter(start), None), next(iter(end), None))
        if not (first.years and last.years) and len((only := hull([first, last])).years) == 1:
            span = only  # "before 850"
    if span.years != sorted(span.years):
        remarks.append(unreadable(f"{span.not_before}–{span.not_after}"))
        return Span()
    return span


def unreadable(written: str) -> Remark:
    return Remark("unreadable-date", detail=abridge(tidy(written), 80))


def is_undated(written: str) -> bool:
    return bool(_UNDATED.fullmatch(_plain(written)))


@lru_cache(maxsize=2**12)
def read_date(written: str, calendar: Calendar = "common") -> Dating | None:
    """None if it is doubtful. What the words say of their calendar beats `calendar`."""
    if len(written) > LONGEST:
        return None
    words = _LATER_WORK.split(_NO_YEAR.sub("", _plain(written)))[0]
    if _DOUBTFUL.search(words):
        return None
    words = tidy(re.sub(r"\(\?\)|[?_]", " ", words))
    if year := _beside_its_double(words):
        return Dating(year)
    calendars = calendars_in(words)
    if "common" in calendars and len(calendars) > 1:
        clauses = [
            each
            for each in re.split(r"[();=,]|\bor\b|/(?!\d\d?\b(?! [a-z]{3}))", words)
            if calendars_in(each) == ["common"]
        ]
    else:
        clauses = re.split(r"[;=]|\((?![1-4](?:/[2-4])?\)|(?:[1-4][.a-z])?\D*\))", words)
    if calendars and not (calendars[0] == "unknown" and calendar != "common"):
        calendar = calendars[0]
    span = next(filter(None, map(_span, clauses)), None)
    if span is None:
        return None
    if not is_possible(span.years[0], calendar):
        calendar = "common"
    elif not is_possible(span.years[-1], calendar):
        span = Span(span.not_before, min(span.years[-1], span.years[0] + 49))  # this century
    return Dating(span, calendar) if (span := converted(span, calendar)) else None


def _read_or_remark(written: str, remarks: list[Remark]) -> Span:
    if dating := read_date(written):
        return dating.span
    if not is_undated(written) and unreadable(written) not in remarks:
        remarks.append(unreadable(written))
    return Span()


def _plain(written: str) -> str:
    words = re.sub(r"(?<=\d{4} )\[(\d{4})\]", r"(\1)", without_accents(tidy(written).casefold()))
    words = words.replace("[", "").replace("]", "")
    return re.sub(r"(?![0-9])\d", lambda figure: str(int(figure[0])), words)


def _beside_its_double(words: str) -> Span | None:
    """The second half of "1231 (1815-16)" or "12th/18th century", where the first is its double."""
    if match := re.search(r"\b(\d\d?)(?:th)?/(\d\d)th", words):
        doubled = int(match[2]) - int(match[1]) in (6, 7)
        return _span(words[: match.start()] + words[match.start(2) :]) if doubled else None
    for match in re.finditer(r"[(/=]", words):
        before, after = _span(words[: match.start()]), _span(words[match.end() :].split(")")[0])
        for calendar in ("hijri", "jewish", "byzantine", "seleucid"):
            # A stroke also stands between the ends of a range.
            fits = calendar != "seleucid" or match[0] != "/"
            same = before and fits and converted(before, calendar)
            if after and same and same.matches(after):
                return after
    return None


def _span(words: str) -> Span | None:
    """In the calendar of the words."""
    if (year := iso_year(words)) is not None:
        return Span(year, year)
    if not (years := read_centuries(words) or _years(words)):
        return None
    until, since = _UNTIL.search(words), _SINCE.search(words)
    # In "9. Jh., nach 816" the word is said of the year, which only narrows the century.
    bound = None if until and since else until or since
    if bound and (years[0] == years[-1] or not re.search(r"\d|\b[ivx]+\b", words[: bound.start()])):
        return Span(None, years[-1]) if until else Span(years[0], None)
    return Span(years[0], years[-1])


def _years(words: str) -> list[int]:
    years = []
    for match in _YEAR.finditer(_DAY.sub("", words)):
        years.append(year := int(match["year"]))
        if match["decade"]:
            years.append(year + (9 if year % 100 else 99))
        elif (
            match["end"] and (end := int(match["year"][: -len(match["end"])] + match["end"])) > year
        ):
            years.append(end)
    if re.search(BEFORE_CHRIST, words):
        years = [-year for year in years]
    return years if years == sorted(years) else []
