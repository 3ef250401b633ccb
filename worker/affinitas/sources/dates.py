"""Years, from TEI attributes and from dates as people type them."""

import re
from typing import NamedTuple

from affinitas.sources.remarks import Remark
from affinitas.sources.tidy import abridge, tidy

_ABOUT = r"(?:(?:ca?|circa|um|about|a|anno|a\.? ?d)\.? ?)?"
_ERA = r"(?: ?(?:a\.? ?d|c\.? ?e|n\. ?chr)\.?)?(?: ?\(?\?\)?)?"
_DAY = r"(?:[-/]\d\d?[-/]\d\d?(?:T.*)?|-(?:0\d|1[0-2]))?"
_YEAR = re.compile(
    rf"{_ABOUT}(?:\d\d?[./] ?\d\d?[./] ?(?=\d{{3}}))?(-?\d{{1,4}}){_DAY}{_ERA}", re.IGNORECASE
)
_RANGE = re.compile(rf"{_ABOUT}(\d{{3,4}}) ?(?:[-–—/]|to|bis) ?(\d{{3,4}}){_ERA}", re.IGNORECASE)


class Span(NamedTuple):
    not_before: int | None = None
    not_after: int | None = None


def read_span(earliest: str, latest: str, remarks: list[Remark]) -> Span:
    """The years between two dates. What cannot be read is unknown, and joins `remarks`."""
    earliest, latest = tidy(earliest), tidy(latest)
    first, last = _years(earliest), _years(latest)
    for written in dict.fromkeys(
        w for w, years in ((earliest, first), (latest, last)) if not years
    ):
        if written:
            remarks.append(Remark("unreadable-date", detail=abridge(written, 80)))
    years = first + last
    span = Span(
        years[0] if first or len(last) == 2 else None,
        years[-1] if last or len(first) == 2 else None,
    )
    if years and years[0] > years[-1]:
        remarks.append(Remark("unreadable-date", detail=f"{years[0]}–{years[-1]}"))
        return Span()
    return span


def _years(written: str) -> list[int]:
    match = _YEAR.fullmatch(written) or _RANGE.fullmatch(written)
    return [int(year) for year in match.groups()] if match else []
