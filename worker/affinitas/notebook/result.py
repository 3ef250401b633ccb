"""A result in Python. Its rows are read from its files, so they are what is published."""

import csv
import io
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from affinitas.errors import AffinitasError
from affinitas.graphs.graph import RELATIVES, ranked
from affinitas.graphs.kinds import CSVS
from affinitas.notebook.rows import Affinity, Collection, Family, Relative
from affinitas.publishing import result as publishing
from affinitas.publishing.memory import StoredMap
from affinitas.publishing.output import write_result

type GraphName = Literal["manuscripts-csvs", "manuscripts-tfidf", "texts-tfidf"]


class _Findings(msgspec.Struct):
    families: list[Family] = []
    collections: list[Collection] = []


class Result:
    def __init__(self, built: publishing.Result, remarks: list[str], *, whole: bool) -> None:
        self._built, self._whole = built, whole
        self.fingerprint: str = built.fingerprint
        self.citation: str = built.manifest.citation
        self.files: Mapping[str, bytes] = built.files
        self.remarks: list[str] = remarks
        self.families: list[Family] = self._findings("groups.json").families
        self.collections: list[Collection] = self._findings("collections.json").collections

    def affinities(self, graph: GraphName = "manuscripts-csvs") -> list[Affinity]:
        """Each edge once."""
        ids = {node.id for node in self._map(graph).nodes}
        _, *rows = csv.reader(io.StringIO(self.files[f"{graph}.csv"].decode(), newline=""))
        # The file has an apostrophe before an id that a spreadsheet would run.
        return [
            Affinity(one if one in ids else one[1:], other if other in ids else other[1:], float(w))
            for one, other, w in rows
        ]

    def relatives(self, graph: GraphName = "manuscripts-csvs") -> list[Relative]:
        """The ten closest of each manuscript or text."""
        stored = self._map(graph)
        nodes = stored.nodes
        closest = ranked(len(nodes), stored.pairs(), RELATIVES)
        ranks = np.arange(len(closest.rows)) - np.searchsorted(closest.rows, closest.rows)
        return [
            Relative(nodes[a].id, nodes[a].label, rank + 1, nodes[b].id, nodes[b].label, weight)
            for a, b, weight, rank in zip(
                *(each.tolist() for each in (*closest, ranks)), strict=True
            )
        ]

    def write(self, out: str | PathLike[str]) -> list[Path]:
        """As `--out` does. Returns where it has put files of an earlier result that you edited."""
        return write_result(Path(out), self._built, whole=self._whole)

    def __repr__(self) -> str:
        counts = ", ".join(f"{noun}={count}" for noun, count in self._built.manifest.counts.items())
        return f"<Result {self.fingerprint[:12]}: {counts}>"

    def _repr_svg_(self) -> str:
        graphs = self._built.manifest.graphs
        return self.files[f"{CSVS if CSVS in graphs else next(iter(graphs))}.svg"].decode()

    def _map(self, graph: str) -> StoredMap:
        if graph not in (graphs := self._built.manifest.graphs):
            reason = f"The result has no graph {graph!r}"
            raise AffinitasError("settings", reason, f"choose among {', '.join(graphs)}")
        return msgspec.json.decode(self.files[f"{graph}.json"], type=StoredMap)

    def _findings(self, name: str) -> _Findings:
        return msgspec.json.decode(self.files.get(name, b"{}"), type=_Findings)
