"""A line of text for each edge, without a Python statement for each."""

from collections.abc import Iterator, Sequence

import numpy as np

from affinitas.affinity.pairs import DECIMALS, Floats, Pairs

LINES_AT_ONCE = 8_000


def edge_lines(
    edges: Pairs, openings: Sequence[str], middles: Sequence[str], end: str
) -> Iterator[bytes]:
    """Each line is its source's opening, its target's middle, its weight and the end."""
    sources, targets = np.array(openings, dtype=object), np.array(middles, dtype=object)
    for start in range(0, len(edges.rows), LINES_AT_ONCE):
        some = slice(start, start + LINES_AT_ONCE)
        pieces = [""] * (3 * len(edges.rows[some]))
        pieces[0::3] = sources[edges.rows[some]].tolist()
        pieces[1::3] = targets[edges.columns[some]].tolist()
        pieces[2::3] = _written(edges.weights[some], end)
        yield "".join(pieces).encode()


def _written(weights: Floats, end: str) -> list[str]:
    """Numbers from 0 to 1, digit by digit, which is faster than formatting each."""
    written = np.full(len(weights), f"0.{'0' * DECIMALS}{end}")
    characters = written.view(np.uint32).reshape(len(weights), -1)
    rest = np.rint(weights * 10**DECIMALS).astype(np.uint32)
    for place in (*range(DECIMALS + 1, 1, -1), 0):
        tens = rest // 10
        characters[:, place] += rest - 10 * tens
        rest = tens
    return list(written.tolist())
