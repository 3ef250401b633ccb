"""transmission.json: what stands around each text, and which manuscripts come from one place."""

from collections import Counter, defaultdict
from itertools import groupby
from operator import itemgetter

from msgspec.json import encode

from affinitas.corpus import Corpus
from affinitas.present.origins import place_key

type _Neighbours = defaultdict[str, Counter[str]]


def transmission_json(corpus: Corpus) -> bytes:
    before: _Neighbours = defaultdict(Counter)
    after: _Neighbours = defaultdict(Counter)
    apart: Counter[tuple[str, str]] = Counter()
    for manuscript in corpus.manuscripts:
        # Whether other contents stand between two texts, wherever one follows the other here.
        parted: dict[tuple[str, str], bool] = {}
        last, gap = "", False
        entries = (text for item in manuscript.items for text in item.texts or [None])
        for text, _ in groupby([*entries, ""]):
            if text is not None and text != last:
                parted[last, text] = parted.get((last, text), True) and gap
                last = text
            gap = text is None
        for (first, second), has_gap in parted.items():
            after[first][second] += 1
            before[second][first] += 1
            apart[first, second] += has_gap

    def ranked(uses: Counter[str]) -> list[tuple[str, int]]:
        return sorted(sorted(uses.items()), key=itemgetter(1), reverse=True)

    numbers: dict[str, int] = {}
    return encode(
        {
            "neighbours": {
                id: (
                    [(other, count, apart[other, id]) for other, count in ranked(before[id])],
                    [(other, count, apart[id, other]) for other, count in ranked(after[id])],
                )
                for id in (text.id for text in corpus.texts)
            },
            "places": {
                each.id: numbers.setdefault(place_key(each), len(numbers))
                for each in corpus.manuscripts
                if each.place
            },
        }
    )
