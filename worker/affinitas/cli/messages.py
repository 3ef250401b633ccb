"""Remarks and counts in words."""

from collections.abc import Mapping

from affinitas.languages import words_in
from affinitas.present import remarks
from affinitas.sources.remarks import Remark

LEFT_OUT = {"broken-file", "duplicate-file", "missing-part", "row-without-manuscript"}
ALWAYS_TOLD = {"unused-sheet", "unreadable-cell", "guessed-encoding"}
_SINGULAR = frozendict({"families": "family"})


def in_words(remark: Remark) -> str:
    return remarks.in_words(remark, words_in("en"))


def counted(counts: Mapping[str, int]) -> str:
    return ", ".join(
        f"{count:,} {_SINGULAR.get(noun, noun[:-1]) if count == 1 else noun}"
        for noun, count in counts.items()
    )
