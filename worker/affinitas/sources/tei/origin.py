"""When and where a codex was written: the date and place of the parts that hold its texts."""

from collections.abc import Iterator, Sequence
from itertools import chain

from affinitas.sources.dates import Span, read_span
from affinitas.sources.description import LABEL_LENGTH
from affinitas.sources.remarks import Remark
from affinitas.sources.tei.elements import UNITS, Element, first_attribute, text_of
from affinitas.sources.tidy import abridge, tidy


def date_of(parts: Sequence[Element], remarks: list[Remark]) -> Span:
    """From the earliest to the latest year of any of the parts."""
    spans = [span for part in parts for span in _spans(part, remarks)]
    return Span(
        min((span.not_before for span in spans if span.not_before is not None), default=None),
        max((span.not_after for span in spans if span.not_after is not None), default=None),
    )


def place_of(parts: Sequence[Element]) -> tuple[str, str]:
    """The name and the reference of the first place that any of the parts has."""
    for part in parts:
        for unit in chain(_outwards(part), part.iterdescendants(*UNITS)):
            for place in _statements(unit, "{*}origPlace"):
                named = place.iter("{*}origPlace", "{*}placeName", "{*}settlement", "{*}country")
                keys = tidy(" ".join(first_attribute(each, ("ref", "key")) for each in named))
                key = keys.partition(" ")[0].lstrip("#")
                if (name := text_of(place)) or key:
                    return abridge(name, LABEL_LENGTH), key
    return "", ""


def _spans(part: Element, remarks: list[Remark]) -> list[Span]:
    """A part's own date, else that of the codex around it, else those of the parts inside it."""
    for unit in _outwards(part):
        if span := _own_span(unit, remarks):
            return [span]
    return [span for unit in part.iterdescendants(*UNITS) if (span := _own_span(unit, remarks))]


def _own_span(unit: Element, remarks: list[Remark]) -> Span | None:
    # Further dates are second opinions or later additions.
    for date in _statements(unit, "{*}origDate"):
        earliest = first_attribute(date, ("notBefore", "from", "when"))
        latest = first_attribute(date, ("notAfter", "to", "when"))
        if not (earliest or latest):
            # The attributes are Gregorian; the prose may count in any calendar.
            earliest = latest = f"{text_of(date)} {date.get('calendar', '')}"
        if (span := read_span(earliest, latest, remarks)) != Span():
            return span
    return None


def _outwards(part: Element) -> Iterator[Element]:
    return chain([part], part.iterancestors(*UNITS))


def _statements(unit: Element, tag: str) -> Iterator[Element]:
    for section in unit.iterchildren("{*}head", "{*}history"):
        yield from section.iter(tag)
