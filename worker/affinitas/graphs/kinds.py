"""The three graphs."""

from msgspec import Struct

TFIDF = ("manuscripts-tfidf", "texts-tfidf")
CSVS = "manuscripts-csvs"
GRAPHS = (*TFIDF, CSVS)


class GraphSize(Struct, frozen=True):
    nodes: int
    edges: int
    complete: bool
