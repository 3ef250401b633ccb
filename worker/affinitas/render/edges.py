"""A line of text for each edge."""

from collections.abc import Iterator, Sequence

from affinitas.affinity.pairs import DECIMALS, Pairs

LINES_AT_ONCE = 8_000


def edge_lines(
    edges: Pairs, openings: Sequence[str], middles: Sequence[str], end: str
) -> Iterator[bytes]:
    """Each line is its source's opening, its target's middle, its weight and the end."""
    weight_format = f".{DECIMALS}f"
    for start in range(0, len(edges.rows), LINES_AT_ONCE):
        some = zip(*(each[start : start + LINES_AT_ONCE].tolist() for each in edges), strict=True)
        yield "".join(
            f"{openings[row]}{middles[column]}{weight:{weight_format}}{end}"
            for row, column, weight in some
        ).encode()
