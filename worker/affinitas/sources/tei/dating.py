"""When a codex, or a part of it, was written."""

import re

from affinitas.sources.calendars import Calendar, calendar_named, calendars_in, is_possible
from affinitas.sources.dates import (
    Dating,
    Span,
    converted,
    hull,
    is_undated,
    iso_year,
    read_date,
    unreadable,
)
from affinitas.sources.remarks import Remark
from affinitas.sources.tei.elements import Element, first_attribute, words_of
from affinitas.sources.tei.statements import are_alternatives, statements

SHORT_PROSE = 80  # characters; a longer account of an origin speaks of other dates too

_EARLIEST = ("notBefore", "from", "when", "value")
_LATEST = ("notAfter", "to", "when", "value")
_YEAR_OF_THE_HIJRA = 622


def own_date(unit: Element, remarks: list[Remark]) -> Span | None:
    """The first date in the common era, else in another. Further ones are second opinions."""
    failed: list[Remark] = []
    dates = {date: _dating(date, failed) for date in statements(unit, "{*}origDate")}
    read = {date: dating for date, dating in dates.items() if dating}
    common = [date for date in read if read[date].calendar == _calendar(date) == "common"]
    # Where each item has its date, a Gregorian one beats only that of the same item.
    beaten = {_item_of(date) for date in common}
    chosen = [
        date
        for date in read
        if date in common or not common or (_item_of(date) not in {None, *beaten})
    ]
    if chosen:
        first, *others = chosen
        same = [first]
        for date in others:
            if _item_of(date) is not None or are_alternatives(same[-1], date):
                same.append(date)
        return hull(read[date].span for date in same)
    for origin in statements(unit, "{*}origin"):
        if dating := _of_origin(origin, failed, has_dates=bool(dates)):
            return dating.span
    remarks += failed
    return None


def _item_of(date: Element) -> Element | None:
    return next(date.iterancestors("{*}ref"), None)


def _of_origin(origin: Element, failed: list[Remark], *, has_dates: bool) -> Dating | None:
    if dating := _in_attributes(origin, "", failed):
        return dating
    if has_dates:
        return None
    dates = origin.findall("{*}date") + origin.findall("{*}p/{*}date")
    if len(dates) == 1:
        return _dating(dates[0], failed)
    words = words_of(origin, without=("quote", "persName", "bibl"))
    if len(words) > SHORT_PROSE or not (dating := read_date(words, _calendar(origin))):
        failed += [unreadable(words)] if re.search(r"\d{3}", words) else []
        return None
    # No markup says that a bare early number is a year, nor of which calendar.
    early = dating.calendar == "common" and is_possible(dating.span.years[-1], "hijri")
    if early and str(dating.span.years[0]) in words and not calendars_in(words.lower()):
        failed.append(unreadable(words))
        return None
    return dating


def _dating(date: Element, failed: list[Remark]) -> Dating | None:
    words = words_of(date)
    if not date.keys() and len(inner := date.findall("{*}date")) == 1 and inner[0].keys():
        date = inner[0]
    dating = _in_attributes(date, words, failed) or read_date(words, _calendar(date))
    if not dating and not is_undated(words):
        failed.append(unreadable(f"{words} {date.get('calendar', '')}"))
    return dating


def _calendar(date: Element) -> Calendar:
    return calendar_named(first_attribute(date, ("calendar", "datingMethod")))


def _in_attributes(date: Element, words: str, failed: list[Remark]) -> Dating | None:
    calendar = _calendar(date)
    span = _span(date, "", failed) or _span(date, "-iso", failed)
    if span is None:
        custom = _span(date, "-custom", [])
        calendar = calendar_named(first_attribute(date, ("datingMethod", "calendar")))
        span = converted(custom, calendar) if custom else None
        return Dating(span, calendar) if span else None

    # The Guidelines make these years Gregorian. The words may show that they are not.
    said = read_date(words, calendar)
    if said and said.span.meets(span):
        return Dating(span, calendar if calendar != "common" else said.calendar)
    if said and span.years[-1] <= 21 and said.span.meets(_as_centuries(span), slack=0):
        return said
    suspect = said.calendar if said and said.calendar != "common" else calendar
    other = converted(span, "hijri" if suspect == "common" else suspect)
    agrees = Span.matches if suspect == "common" else Span.meets
    if said and other and agrees(other, said.span):
        is_exact = said.calendar == "common" and said.span.matches(other)
        return said if is_exact else Dating(other, suspect)
    if calendar == "hijri" and span.years[-1] < _YEAR_OF_THE_HIJRA:
        return Dating(other, calendar) if other else None
    repeated = calendar != "common" and not said and str(span.years[0]) in words
    if repeated or not converted(span, "common"):
        if not other or calendar == "common":
            failed.append(unreadable(f"{span.years[0]} {date.get('calendar', '')}"))
            return None
        return Dating(other, calendar)
    return Dating(span, calendar)


def _as_centuries(span: Span) -> Span:
    return Span(span.years[0] * 100 - 99, span.years[-1] * 100)


def _span(date: Element, suffix: str, failed: list[Remark]) -> Span | None:
    ends = []
    for end, names in ((0, _EARLIEST), (-1, _LATEST)):
        written = first_attribute(date, tuple([name + suffix for name in names]))
        # ISO 8601 also has intervals.
        year = iso_year(written.split("/")[end] if suffix == "-iso" else written)
        if written and year is None:
            if dating := read_date(written):
                year = dating.span.years[end]
            else:
                failed.append(unreadable(written))
        ends.append(None if year in (0, 9999) else year)  # a form's way of saying "unknown"
    span = Span(*ends)
    if span.years != sorted(span.years):
        failed.append(unreadable(f"{span.not_before}–{span.not_after}"))
        return None
    return span if span.years else None
