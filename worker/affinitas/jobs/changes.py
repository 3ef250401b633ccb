"""What changed from one result to the next."""

from collections.abc import Mapping

from msgspec import Struct

from affinitas.graphs.graph import closest_of
from affinitas.graphs.kinds import CSVS
from affinitas.publishing.memory import earlier_map


class Changes(Struct, frozen=True):
    added: list[str]
    removed: list[str]
    closest: list[str]  # manuscripts whose closest relative is now another


def compare(earlier: Mapping[str, bytes], now: Mapping[str, bytes]) -> Changes:
    before, after = _closest(earlier), _closest(now)
    return Changes(
        added=[each for each in after if each not in before],
        removed=[each for each in before if each not in after],
        closest=[each for each in after if before.get(each, after[each]) != after[each]],
    )


def _closest(memory: Mapping[str, bytes]) -> dict[str, str | None]:
    """Each manuscript's closest relative by CS-VS; of equals, the first by id."""
    if (stored := earlier_map(memory, CSVS)) is None:
        return {}
    best = closest_of(len(stored.ids), stored.pairs)
    return {
        each: stored.ids[relative] if relative >= 0 else None
        for each, (relative, _) in zip(stored.ids, best, strict=True)
    }
