"""Remarks and counts in words."""

from collections.abc import Mapping

import msgspec

from affinitas.sources.remarks import Remark

LEFT_OUT = {
    "broken-file": "{place}: left out: {detail}",
    "duplicate-file": "{place}: left out: {other} has the same id, {manuscript}",
}
_WORDS = LEFT_OUT | {
    "no-texts": "{manuscript}: holds no text that the profile recognises",
    "respelled": "{manuscript}: {text} was read as {other}",
    "lookalike": "{manuscript}: {text} is found nowhere else; is it a slip for {other}?",
    "transcribed-only": "{manuscript}: {text} is transcribed, but missing from the contents",
    "unreadable-date": "{manuscript}: the date “{detail}” could not be read",
}
_SINGULAR = {"families": "family"}


def in_words(remark: Remark) -> str:
    place = f"{remark.file}, line {remark.line}" if remark.line else remark.file
    line = _WORDS[remark.kind].format(place=place, **msgspec.structs.asdict(remark))
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)


def counted(counts: Mapping[str, int]) -> str:
    return ", ".join(
        f"{count:,} {_SINGULAR.get(noun, noun[:-1]) if count == 1 else noun}"
        for noun, count in counts.items()
    )
