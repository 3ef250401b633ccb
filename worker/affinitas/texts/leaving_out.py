"""Which manuscripts and texts the typed ids of the settings leave out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from affinitas.sources.tidy import tidy

MOST_COMMAS = 12  # within one id


def match_typed(
    typed: Sequence[str],
    known: Iterable[tuple[str, str]],
    pieces_of: Callable[[str], Iterable[str]] = lambda entry: (),
) -> tuple[set[str], list[str]]:
    """The ids that the entries mean, and the entries that mean nothing.

    `known` has each name with the id that it stands for. A list is cut at commas where it is typed,
    so neighbouring entries may be one id. `pieces_of` reads an entry that is no id as it stands.
    """
    if not (entries := [entry for entry in typed if _loosely(entry)]):
        return set(), []
    ids = defaultdict(set)
    for name, id in known:
        ids[_loosely(name)].add(id)
    meant, unmatched, start = set(), [], 0
    while start < len(entries):
        for end in range(min(len(entries), start + MOST_COMMAS + 1), start, -1):
            if found := ids.get(_loosely(",".join(entries[start:end]))):
                meant |= found
                break
        else:
            parts = [ids.get(_loosely(piece), set()) for piece in pieces_of(entries[start])]
            meant.update(*parts)
            if not parts or not all(parts):
                unmatched.append(entries[start])
        start = end
    return meant, unmatched


def _loosely(id: str) -> str:
    return re.sub(r" ?[,;][ ,;]*", ",", tidy(id).casefold()).strip(",")
