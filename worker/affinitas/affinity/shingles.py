"""Wording as terms: shingles of seven letters, with spaces and spelling levelled.

Shingles match across endings, word division and small variants, need no stemmer for Latin, German
or Gǝʿǝz, and reach from one word into the next. Overlapping ones say much the same, so a fixed
quarter of all possible ones stands for the rest.
"""

import functools
import unicodedata
from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from affinitas.affinity.matrices import blocks
from affinitas.affinity.pairs import Sparse

LENGTH = 7
ONE_IN = 4

LEVELLED = str.maketrans("vjyæœ", "uiiee")
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio


def shingles(passages: Sequence[str]) -> Sparse:
    """Passages × shingles: how often. The columns' order depends on the shingles alone."""
    lengths = np.fromiter(map(len, passages), np.intp, len(passages))
    keys = np.concatenate([_keys(passages[each], each.start) for each in blocks(4 * lengths)])
    keys.sort()
    rows = keys.astype(np.int32)
    keys >>= 32
    starts = np.flatnonzero(np.concatenate([[len(keys) > 0], keys[1:] != keys[:-1]]))
    del keys
    cells = rows, np.append(starts, len(rows)).astype(np.int32)
    counts = csc_array((np.ones(len(rows), np.float32), *cells), (len(passages), len(starts)))
    counts.sum_duplicates()
    return cast("Sparse", counts.tocsr())  # single precision counts exactly, in half the memory


def _keys(passages: Sequence[str], first: int) -> NDArray[np.uint64]:
    """For each shingle that is kept, 32 bits of its hash and then its passage."""
    points = np.frombuffer("".join(passages).encode("utf-32-le", "replace"), np.uint32)
    used = np.flatnonzero(np.bincount(points))
    table = np.zeros(points.max(initial=0) + 1, np.uint64)
    table[used] = list(map(_letter, used.tolist()))
    letters = table[points]
    rows = np.arange(first, first + len(passages), dtype=np.uint32).repeat([*map(len, passages)])
    ends = (letters[:-1] == ord("a")) & (letters[1:] == ord("e")) & (rows[:-1] == rows[1:])
    letters[:-1][ends] = 0  # ae, æ and ę are all e
    kept = np.flatnonzero(letters)
    letters, rows = letters[kept], rows[kept]

    count = max(len(letters) - LENGTH + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for offset in range(LENGTH):
        hashes += letters[offset : offset + count]
        hashes *= _MIXER
    hashes ^= hashes >> 32
    hashes *= _MIXER
    chosen = np.flatnonzero((hashes < 2**64 // ONE_IN) & (rows[:count] == rows[LENGTH - 1 :]))
    keys = hashes[chosen] >> 30 << 32 | rows[chosen]
    return np.asarray(keys, np.uint64)


@functools.cache
def _letter(point: int) -> int:
    """Without case or accent; 0 for what is neither a letter nor a digit."""
    plain = unicodedata.normalize("NFKD", chr(point)).casefold()[0].translate(LEVELLED)
    return ord(plain) if plain.isalnum() else 0
