"""The order of texts in each codex: which follow which, and the stretches that they form."""

import numpy as np
from scipy.sparse import csr_array

from affinitas.affinity.matrices import frequencies, present, tally
from affinitas.affinity.pairs import Sparse
from affinitas.corpus import Corpus

MOST_STRETCHES = 32  # in one manuscript; past that, neighbouring ones are joined


class Stretches:
    """A stretch ends at a new part, at other contents, or where no other codex goes on alike.

    A succession is two texts side by side, in either order. Repeats in a row count once.
    """

    def __init__(self, corpus: Corpus) -> None:
        manuscripts = corpus.manuscripts
        self.items = [item for manuscript in manuscripts for item in manuscript.items]
        self.holders = np.repeat(np.arange(len(manuscripts)), [len(m.items) for m in manuscripts])
        column = {text.id: index for index, text in enumerate(corpus.texts)}
        texts = np.array([column[t] for item in self.items for t in item.texts], dtype=np.intp)
        items = np.repeat(np.arange(len(self.items)), [len(item.texts) for item in self.items])
        owners = self.holders[items]
        self.item_texts = present(tally(items, texts, (len(self.items), len(column))))

        opens = np.diff(owners, prepend=-1) != 0
        seconds = np.flatnonzero(~opens & (np.diff(texts, prepend=-1) != 0))
        ends = np.sort([texts[seconds - 1], texts[seconds]], axis=0)
        keys, succession = np.unique(ends[0] * len(column) + ends[1], return_inverse=True)
        self.item_successions = tally(items[seconds], succession, (len(self.items), len(keys)))
        self.successions = present(
            tally(owners[seconds], succession, (len(manuscripts), len(keys)))
        )

        parts = np.array([item.part for item in self.items])[items]
        cuts = opens.copy()
        cuts[seconds] = (
            (parts[seconds] != parts[seconds - 1])
            | (items[seconds] > items[seconds - 1] + 1)
            | (frequencies(self.successions)[succession] < 2)
        )
        counts = np.bincount(owners, cuts).astype(np.intp)
        position = np.cumsum(cuts) - 1 - (np.cumsum(counts) - counts)[owners]
        joined = position * MOST_STRETCHES // counts[owners]
        cuts = opens | (np.diff(joined, prepend=0) != 0)

        stretch = np.cumsum(cuts) - 1
        self.owners = owners[cuts]
        self.lengths = np.bincount(np.concatenate([stretch[opens], stretch[seconds]]))
        self._items = present(tally(stretch, items, (len(self.owners), len(self.items))))
        touching = np.concatenate([stretch[seconds - 1], stretch[seconds]]), np.tile(succession, 2)
        self.own_successions = present(tally(*touching, (len(self.owners), len(keys))))

    def pooled(self, by_item: Sparse) -> Sparse:
        """Each stretch's sum of its items' rows."""
        return csr_array(self._items @ by_item)
