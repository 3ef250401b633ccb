"""Colours for groups, periods and dates, chosen to stay apart for colour-blind readers."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import floor

from affinitas.corpus import midpoint
from affinitas.graphs.graph import Colouring, Node, Swatch
from affinitas.languages import Words

NEUTRAL = "#c8c8c8"  # no group, no period, no date

# Okabe and Ito's colours and two of Paul Tol's. Each further one is the farthest from all before
# it, in Oklab, for the worst of normal sight, protanopia, deuteranopia and tritanopia.
_GROUPS = """
    #0072b2 #e69f00 #009e73 #d55e00 #56b4e9 #882255 #f0e442 #332288 #4e3600 #9678ea
    #965442 #96ba84 #484e84 #c08aae #96f09c #7e6084 #66005a #72d8fc #6c4e0c #f6c05a
    #3654ba #004e3c #d8843c #96789c #12f6f0 #ea6678 #60309c #d8a2b4 #6c84c0 #728448
    #8a96fc #7866d2 #7ed890 #b43c6c #2aa2d2 #8abad2 #666600 #964ea2 #5a3072 #781e2a
    #bab454 #badeba #78429c #127254 #548a00 #7ec0fc #5aa848 #6cb496 #8a3c6c #c6665a
""".split()  # noqa: SIM905
# Steps of viridis, which runs from dark (early) to light (late) for every kind of sight.
_TIME = ("#440154", "#443983", "#31688e", "#21918c", "#35b779", "#90d743", "#fde725")
_ROUND = (100, 50, 25)  # years at which one colour may end and the next begin


def group_colour(number: int | None) -> str:
    """Groups are numbered from 1."""
    return NEUTRAL if number is None else _GROUPS[(number - 1) % len(_GROUPS)]


def as_ink(colour: str) -> str:
    """The same hue, dark enough for lettering on white."""
    channels = bytes.fromhex(colour[1:])
    luma = sum(share * value for share, value in zip((0.3, 0.59, 0.11), channels, strict=True))
    return "#" + bytes(round(value * min(1, 72 / max(luma, 1))) for value in channels).hex()


def colourings(
    kind: str,
    nodes: Sequence[Node],
    periods: Sequence[str],
    groups: Sequence[tuple[int, str]],
    words: Words,
) -> dict[str, Colouring]:
    """Those of "group", "period" and "date" that the data allows: at least one, the default first.

    `groups` has each group's number and label.
    """
    by_group = {n: Swatch(f"{n} · {label}", group_colour(n)) for n, label in sorted(groups)}
    by_period = {period: Swatch(period, group_colour(n)) for n, period in enumerate(periods, 1)}
    years = list(map(_year, nodes))
    by_year = _by_year([year for year in years if year is not None], words)
    undated = Swatch(words("Undated"), NEUTRAL)
    possible = {
        "group": _colouring(
            words("Group"), by_group, [n.group for n in nodes], Swatch(words("No group"), NEUTRAL)
        ),
        "period": _colouring(words("Period"), by_period, [n.period for n in nodes], undated),
        "date": _colouring(
            words("Earliest witness") if kind == "texts" else words("Date"), by_year, years, undated
        ),
    }
    order = ("period", "group", "date") if kind == "texts" else ("group", "date", "period")
    telling = {
        name: possible[name]
        for name in order
        if any(swatch.colour != NEUTRAL for swatch in possible[name].legend)
    }
    return telling or {"date": possible["date"]}


def _colouring[Key](
    title: str, swatches: Mapping[Key, Swatch], keys: Sequence[Key | None], rest: Swatch
) -> Colouring:
    """The legend lists only the swatches in use, in the order of `swatches`."""
    chosen = {key: rest if key is None else swatches.get(key, rest) for key in set(keys)}
    used = set(chosen.values())
    legend = tuple(swatch for swatch in dict.fromkeys([*swatches.values(), rest]) if swatch in used)
    places = {key: legend.index(swatch) for key, swatch in chosen.items()}
    return Colouring(title, legend, [places[key] for key in keys])


def _year(node: Node) -> int | None:
    """The middle of the dating."""
    middle = midpoint(node.not_before, node.not_after)
    return None if middle is None else floor(middle)


def _by_year(years: list[int], words: Words) -> dict[int, Swatch]:
    """Up to seven spans between round years, narrow where dates are many: 851–900, 1101–1400."""
    if not years:
        return {}
    years.sort()
    step = _ROUND[-1]
    ends = sorted({-(-year // each) * each for year in set(years) for each in _ROUND})

    def worth(place: int) -> float:
        """Of an end: the fewer dates in the spans that it parts, the less; more if it is round."""
        before = bisect_right(years, ends[place - 1]) if place else 0
        at, after = bisect_right(years, ends[place]), bisect_right(years, ends[place + 1])
        roundness = sum(ends[place] % each == 0 for each in _ROUND)
        return min(at - before, after - at) * 3.0**roundness

    while len(ends) > 1:
        least = min(range(len(ends) - 1), key=worth)
        if len(ends) <= len(_TIME) and worth(least):
            break
        del ends[least]

    first = (years[0] - 1) // step * step
    labels = [f"{start + 1}–{end}" for start, end in pairwise([first, *ends])]
    if len(ends) > 2:
        labels[0] = words("Until {year}", year=ends[0])
        labels[-1] = words("From {year}", year=ends[-2] + 1)
    shades = [round(n * (len(_TIME) - 1) / max(len(ends) - 1, 1)) for n in range(len(ends))]
    swatches = [Swatch(label, _TIME[shade]) for label, shade in zip(labels, shades, strict=True)]
    return {year: swatches[bisect_left(ends, year)] for year in years}
