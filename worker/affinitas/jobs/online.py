"""Whom the published files name, so that a withdrawal need not wait for a build."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from affinitas.publishing.folder import take_offline
from affinitas.publishing.result import MANIFEST
from affinitas.render.lookup import LOOKUP
from affinitas.sources.wordpress.register import Register


class _Node(Struct, frozen=True, gc=False):
    page: int | None = None
    source: str = ""


class _Textless(Struct):
    pages: list[int]
    source: str


class _LeftOut(Struct):
    pages: list[int] = []


class _Mentions(Struct):
    """A manifest, a graph or the search's file, of this release or another."""

    nodes: list[_Node] = []
    textless: list[_Textless] = []
    left_out: _LeftOut | None = None
    sources: str = ""


@dataclass(frozen=True)
class Online:
    """Take it before the register, or a page published in between would seem withdrawn."""

    output: Path
    pages: set[int]
    from_tei: int  # how many manuscripts
    from_tables: bool
    by_worker: bool  # and not put there from the command line

    @classmethod
    def at(cls, output: Path) -> Online:
        files = []
        for name in (MANIFEST, "search.json", "manuscripts-csvs.json", "manuscripts-tfidf.json"):
            with suppress(OSError, ValueError):
                files.append(msgspec.json.decode((output / name).read_bytes(), type=_Mentions))
        nodes = {node for file in files for node in file.nodes}
        pages = {node.page for node in nodes if node.page is not None}
        pages |= {page for file in files if file.left_out for page in file.left_out.pages}
        textless = [each for file in files for each in file.textless]
        pages |= {page for each in textless for page in each.pages}
        with suppress(OSError):  # a node has one page, but a codex may be described on several
            pages.update(map(int, re.findall(rb"\np:(\d+)\t", (output / LOOKUP).read_bytes())))
        from_tei = sum(node.source == "tei" for node in nodes)
        from_tables = "table" in [node.source for node in nodes] + [t.source for t in textless]
        return cls(output, pages, from_tei, from_tables, any(file.sources for file in files))

    def withdraw_unless_in(self, register: Register | None) -> None:
        """For what no hook saw. The next build, which may be slow or fail, brings the rest back."""
        exposed = register.withdrawn(self.pages) - register.leaving if register else self.by_worker
        if register and self.from_tables and not register.uploads.confirmed:
            exposed = exposed or self.by_worker
        if exposed and self == Online.at(self.output):  # else another build has seen to it
            take_offline(self.output)
