"""What a result's JSON files tell the next build, and the worker."""

from collections.abc import Mapping
from typing import Literal

import msgspec
import numpy as np
from msgspec import Struct

from affinitas.affinity.pairs import Pairs
from affinitas.graphs.kinds import CSVS
from affinitas.graphs.successors import EarlierFinding
from affinitas.layout.placement import Earlier


class StoredNode(Struct, frozen=True, gc=False):
    id: str
    label: str
    group: int | None = None
    page: int | None = None


class _Edge(Struct, gc=False, array_like=True):
    one: int
    other: int
    weight: float


class _Nodes(Struct):
    nodes: list[StoredNode]


class StoredMap(_Nodes):
    positions: list[tuple[float, float]]
    edges: list[_Edge]

    def pairs(self) -> Pairs:
        return Pairs(
            np.array([edge.one for edge in self.edges], dtype=np.intp),
            np.array([edge.other for edge in self.edges], dtype=np.intp),
            np.array([edge.weight for edge in self.edges]),
        )


class _Finding(Struct):
    id: str
    manuscripts: frozenset[str]
    texts: frozenset[str]
    earlier_ids: tuple[str, ...] = ()


class _Findings(Struct):
    families: list[_Finding] = []
    collections: list[_Finding] = []


def stored_nodes(files: Mapping[str, bytes], graph: str) -> list[StoredNode]:
    """None of them if the graph cannot be read."""
    try:
        return msgspec.json.decode(files.get(f"{graph}.json", b""), type=_Nodes).nodes
    except ValueError:
        return []


def earlier_map(files: Mapping[str, bytes], graph: str) -> Earlier | None:
    """None if there is none that can be read: the map is then laid out afresh."""
    try:
        stored = msgspec.json.decode(files.get(f"{graph}.json", b""), type=StoredMap)
    except ValueError:
        return None
    positions = np.array(stored.positions).reshape(-1, 2)
    return Earlier(tuple(node.id for node in stored.nodes), positions, stored.pairs())


def earlier_findings(
    memory: Mapping[str, bytes], kind: Literal["families", "collections"]
) -> list[EarlierFinding]:
    file = "groups.json" if kind == "families" else "collections.json"
    try:
        found = getattr(msgspec.json.decode(memory.get(file, b""), type=_Findings), kind)
    except ValueError:
        return []
    return [
        EarlierFinding(
            (each.id, *each.earlier_ids), each.manuscripts if kind == "families" else each.texts
        )
        for each in found
    ]


def earlier_groups(memory: Mapping[str, bytes]) -> dict[str, int]:
    nodes = stored_nodes(memory, CSVS)
    return {node.id: node.group for node in nodes if node.group is not None}
