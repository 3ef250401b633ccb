"""When and where a codex was written: the date and place of the parts that hold its texts."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain

from affinitas.sources.dates import Span, hull
from affinitas.sources.remarks import Remark
from affinitas.sources.tei.dating import own_date
from affinitas.sources.tei.elements import UNITS, Element
from affinitas.sources.tei.places import Place, own_places
from affinitas.sources.tei.pointers import Pointers


def date_of(parts: Sequence[Element], remarks: list[Remark]) -> Span:
    """From the earliest to the latest year of any of the parts."""
    return hull(_said_of(parts, cache(partial(own_date, remarks=remarks))))


def place_of(
    codex: Element, parts: Sequence[Element], pointers: Pointers
) -> tuple[Place, list[str]]:
    """The places of the parts, in their order, and all others that the description gives."""
    read = cache(partial(own_places, pointers=pointers))
    places = [own[0] for own in _said_of(parts, read)]
    names = dict.fromkeys(place.words for place in places)
    keys = {place.key for place in places}
    others = [each.words for unit in codex.iter(*UNITS) for each in read(unit)]
    whole = Place("; ".join(names), keys.pop() if len(keys) == 1 else "")
    return whole, [words for words in dict.fromkeys(others) if words not in names]


def _said_of[T](parts: Sequence[Element], read: Callable[[Element], T | None]) -> list[T]:
    """Of each part its own, else that of the codex around it, else those of the parts in it."""
    said: list[T] = []
    for part in parts:
        outwards = filter(None, map(read, chain([part], part.iterancestors(*UNITS))))
        own = next(outwards, None)
        said += [own] if own else filter(None, map(read, part.iterdescendants(*UNITS)))
    return said
