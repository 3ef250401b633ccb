"""When and where some manuscripts were written, as far as their descriptions say."""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence

from affinitas.corpus import Manuscript
from affinitas.languages import Words
from affinitas.present.figures import years
from affinitas.present.folding import folded
from affinitas.sources.tidy import abridge

MOST_WORDINGS = 3
MOST_PLACES = 5
MOST_LETTERS = 60  # of a wording in a sentence; some are whole arguments


def span_of(witnesses: Sequence[Manuscript]) -> tuple[int | None, int | None]:
    """An end stays open if no witness has one."""
    known = [year for w in witnesses for year in (w.not_before, w.not_after) if year is not None]
    return (
        min(known) if any(each.not_before is not None for each in witnesses) else None,
        max(known) if any(each.not_after is not None for each in witnesses) else None,
    )


def place_key(manuscript: Manuscript) -> str:
    """Manuscripts with the same one count as of one place."""
    return manuscript.place_key or folded(manuscript.place)


def places_of(witnesses: Sequence[Manuscript], letters: int = sys.maxsize) -> list[tuple[str, int]]:
    """Each place and its number of witnesses, the commonest first.

    A place goes by all its wordings, "Tours / wohl Tours", so that no witness loses its doubt
    or takes another's abbey.
    """
    wordings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for witness in witnesses:
        if witness.place:
            wordings[place_key(witness)][witness.place] += 1
    places: Counter[str] = Counter()
    for uses in wordings.values():
        names = sorted(uses, key=lambda name: (-uses[name], len(name), name))
        places[first_of([abridge(name, letters) for name in names], MOST_WORDINGS, " / ")] += (
            uses.total()
        )
    return sorted(places.items(), key=lambda place: (-place[1], place[0]))


def dates_in_words(witnesses: Sequence[Manuscript], words: Words) -> str:
    undated = sum(each.not_before is None and each.not_after is None for each in witnesses)
    rest = words("{count} undated", count=words.number(undated)) if undated else ""
    return "; ".join(filter(None, [years(*span_of(witnesses)), rest]))


def places_in_words(witnesses: Sequence[Manuscript], words: Words) -> str:
    """Every witness is counted once."""
    places = places_of(witnesses, MOST_LETTERS)
    parts = [f"{name}\xa0({words.number(count)})" for name, count in places[:MOST_PLACES]]
    if others := sum(count for _, count in places[MOST_PLACES:]):
        parts.append(words.plural("{count} other", "{count} others", others))
    if unplaced := sum(not each.place for each in witnesses):
        parts.append(words("{count} without a place", count=words.number(unplaced)))
    return "; ".join(parts)


def first_of(names: Sequence[str], most: int, between: str = ", ") -> str:
    return between.join([*names[:most], *["…"] * (len(names) > most)])
