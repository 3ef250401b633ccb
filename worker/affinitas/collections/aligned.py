"""Which manuscripts and texts an alignment shows, and in what order."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from affinitas.collections.order import in_order, like_beside_like
from affinitas.corpus import Manuscript


class Row(NamedTuple):
    manuscript: Manuscript
    places: dict[str, int]  # of the texts in question, in the codex's order, counted from 1
    moved: set[str]  # the fewest texts without which the rest is in the usual order
    unlisted: tuple[str, ...]  # transcribed, but not in its list of contents
    stands_for: int = 1  # itself and the manuscripts left out that have the same arrangement


def rows_of(manuscripts: Sequence[Manuscript], usual: Sequence[str]) -> list[Row]:
    """Repeats in a row count once, as in runs. Of two copies, one in the usual order is shown."""
    rank = {text: n for n, text in enumerate(usual)}
    rows = []
    for manuscript in manuscripts:
        numbered = enumerate(groupby(manuscript.texts), 1)
        copies = [(text, place) for place, (text, _) in numbered if text in rank]
        straight = dict(copies[n] for n in in_order([rank[text] for text, _ in copies]))
        places = dict(reversed(copies)) | straight
        in_codex_order = dict(sorted(places.items(), key=itemgetter(1)))
        unlisted = tuple(text for text in manuscript.transcribed if text in rank)
        rows.append(Row(manuscript, in_codex_order, places.keys() - straight.keys(), unlisted))
    return rows


def chosen_rows(rows: Sequence[Row], most: int) -> list[Row]:
    """Like beside like. Of too many, one of each arrangement is shown, the commonest first."""
    alike: dict[tuple[tuple[str, ...], ...], list[Row]] = {}
    for row in rows:
        alike.setdefault((tuple(row.places), row.unlisted), []).append(row)
    kinds = sorted(alike.values(), key=lambda kind: (-len(kind), -len(kind[0].places)))[:most]
    if len(rows) > most:
        kinds = [[kind[0]._replace(stands_for=len(kind))] for kind in kinds]
    traits = [{*kind[0].places, *pairwise(kind[0].places)} for kind in kinds]
    return [row for n in like_beside_like(traits) for row in kinds[n]]


def chosen_texts(rows: Sequence[Row], texts: Sequence[str], most: int) -> list[str]:
    """Those most often held, in the order given."""
    held = Counter(text for row in rows for text in row.places)
    kept = set(sorted(texts, key=lambda text: -held[text])[:most])
    return [text for text in texts if text in kept]
