"""Dates, affinities and grades of certainty, as every interface shows them."""

from math import ceil, floor

from affinitas.languages import Words

# The least affinity that is shown with so many decimals. A faint one must not read as none.
DECIMALS = ((0.005, 2), (0.00005, 4), (0.0, 6))
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def decimals_of(affinity: float) -> int:
    return next(decimals for least, decimals in DECIMALS if affinity >= least)


def years(first: int | None, last: int | None) -> str:
    """The same in every language: "850", "801–850", "801–?", or nothing."""
    ends = ["?" if year is None else str(year).replace("-", "−") for year in (first, last)]
    return "" if first is None and last is None else "–".join(dict.fromkeys(ends))


def significance(value: float, words: Words) -> str:
    """`value` is −log₁₀ of the q-value."""
    if value < 3:
        grade, bound = words("Beyond chance"), words.number(ceil(10 ** (3 - value)) / 1000, 3)
    else:
        grade = words("Far beyond chance") if value >= 6 else words("Well beyond chance")
        bound = f"10{str(-floor(value)).translate(_RAISED)}"
    return f"{grade} (q\xa0≤\xa0{bound})"


def confidence(share: float, words: Words) -> str:
    grade = (
        words("Firm") if share >= 0.9 else words("Likely") if share >= 0.6 else words("Tentative")
    )
    sentence = words(
        "found again in {share} of trials with resampled data", share=words.percent(share)
    )
    return f"{grade}: {sentence}"


def counted(kind: str, count: int, words: Words) -> str:
    if kind == "texts":
        return words.plural("{count} text", "{count} texts", count)
    if kind == "witnesses":
        return words.plural("{count} witness", "{count} witnesses", count)
    return words.plural("{count} manuscript", "{count} manuscripts", count)
