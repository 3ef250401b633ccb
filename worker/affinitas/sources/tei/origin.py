"""When and where a codex was written: the date and place of the parts that hold its texts."""

from collections.abc import Callable, Mapping, Sequence

from affinitas.sources.dates import Span, hull
from affinitas.sources.remarks import Remark
from affinitas.sources.tei.dating import own_date
from affinitas.sources.tei.elements import UNITS, Element
from affinitas.sources.tei.places import Place, own_places
from affinitas.sources.tei.pointers import Pointers


class _Statements[T](dict[Element, T]):
    """What each unit says of itself, read when it is first asked for."""

    def __init__(self, read: Callable[[Element], T]) -> None:
        self.read = read

    def __missing__(self, unit: Element) -> T:
        return self.setdefault(unit, self.read(unit))


def date_of(parts: Sequence[Element], remarks: list[Remark]) -> Span:
    """From the earliest to the latest year of any of the parts."""
    return hull(_said_of(parts, _Statements(lambda unit: own_date(unit, remarks))))


def place_of(
    codex: Element, parts: Sequence[Element], pointers: Pointers
) -> tuple[Place, list[str]]:
    """The places of the parts, in their order, and all others that the description gives."""
    said = _Statements(lambda unit: own_places(unit, pointers))
    places = [own[0] for own in _said_of(parts, said)]
    names = dict.fromkeys(place.words for place in places)
    keys = {place.key for place in places}
    others = [each.words for unit in codex.iter(*UNITS) for each in said[unit]]
    whole = Place("; ".join(names), keys.pop() if len(keys) == 1 else "")
    return whole, [words for words in dict.fromkeys(others) if words not in names]


def _said_of[T](parts: Sequence[Element], own: Mapping[Element, T | None]) -> list[T]:
    """Of each part its own, else that of the codex around it, else those of the parts in it."""
    said: list[T] = []
    for part in parts:
        nearest = own[part] or next(
            filter(None, (own[u] for u in part.iterancestors(*UNITS))), None
        )
        inner = () if nearest else part.iterdescendants(*UNITS)
        said += filter(None, [nearest, *(own[unit] for unit in inner)])
    return said
