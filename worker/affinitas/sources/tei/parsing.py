"""A file as a tree, with the parts that it includes. Nothing outside the source is loaded."""

import os
import posixpath
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, urlsplit

from lxml import etree

from affinitas.sources import limits
from affinitas.sources.description import PastLimitError
from affinitas.sources.tei.elements import CODICES, Element, child, id_of, local_name
from affinitas.sources.tidy import abridge, tidy

DOCUMENTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")

_XINCLUDE = "{http://www.w3.org/2001/XInclude}"
# What these include is nothing that is read.
_UNREAD = (
    "{*}encodingDesc",
    "{*}profileDesc",
    "{*}facsimile",
    "{*}publicationStmt",
    "{*}titleStmt",
)


class BrokenPartError(ValueError):
    """A file that is included cannot be parsed."""


class _NothingExternal(etree.Resolver):
    """Without `collect_ids`, libxml2 asks for a file's DTD whatever `load_dtd` says."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        return self.resolve_string("", context, base_url=None)


def new_parser() -> etree.XMLParser:
    """No network and no external entity; libxml2 itself limits nesting and entity expansion."""
    parser = etree.XMLParser(
        collect_ids=False,  # real files repeat an xml:id
        resolve_entities="internal",  # type: ignore[arg-type]  # the stubs predate this value
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_NothingExternal())
    return parser


def cause_of(error: etree.XMLSyntaxError) -> str:
    """libxml2's message without its position and its advice to programmers."""
    if entity := re.match(r"Entity '(.*)' not defined", error.msg):
        return (
            f"it needs the entity &{abridge(entity[1], 40)}; from a DTD or another file, which is"
            " never loaded; declare its text in the file itself, or write the character"
        )
    advice = r",? (use XML_PARSE_HUGE|try XML_PARSE_HUGE|see xml|line \d+,).*"
    return tidy(re.sub(advice, "", error.msg))


class Tree:
    """Reads one file. `path_of` gives the path of a name that lies in the source, else None."""

    def __init__(
        self,
        parser: etree.XMLParser,
        path_of: Callable[[str], bytes | None],
        is_read_anyway: Callable[[str], bool],
    ) -> None:
        self.parser, self.path_of, self.is_read_anyway = parser, path_of, is_read_anyway
        self.asked: list[str] = []  # the names of its parts, whether they are there or not
        self.missing: list[str] = []
        self.size = 0

    def read(self, name: str, including: tuple[str, ...] = ()) -> Element:
        with open(self.path_of(name) or b"", "rb", buffering=0) as file:  # noqa: PTH123  # bytes
            self.size += os.fstat(file.fileno()).st_size
            if self.size > limits.FILE_BYTES:
                raise PastLimitError(f"it is larger than {limits.FILE_BYTES // 2**20} MB")
            root = etree.fromstring(file.read(), self.parser)
        includes = list(root.iter(_XINCLUDE + "include"))
        if includes and (
            len(self.asked) + len(includes) > limits.INCLUDED_PARTS
            or len(including) >= limits.INCLUDED_DEPTH
        ):
            raise PastLimitError(
                f"it includes more than {limits.INCLUDED_PARTS:,} parts,"
                f" or nests them more than {limits.INCLUDED_DEPTH} deep"
            )
        for include in includes:
            if next(include.iterancestors(_XINCLUDE + "fallback"), None) is None:
                self._expand(include, (*including, name))
        return root

    def _expand(self, include: Element, including: tuple[str, ...]) -> None:
        found = (
            self._part(include, including) if include.get("parse", "xml") == "xml" else "is text"
        )
        if isinstance(found, str):
            if next(include.iterancestors(*_UNREAD), None) is None:
                self.missing.append(f"{abridge(tidy(include.get('href', '')), 200)} {found}")
            fallback = child(include, _XINCLUDE + "fallback")
            found = [] if fallback is None else list(fallback)
        for element in found:
            include.addprevious(element)
        include.clear(keep_tail=True)  # type: ignore[call-arg]  # the stubs lack it

    def _part(self, include: Element, including: tuple[str, ...]) -> list[Element] | str:
        """The elements, or why there are none."""
        address = urlsplit(include.get("href", "").strip().replace("\\", "/").replace("[", "%5B"))
        name = posixpath.normpath(
            posixpath.join(posixpath.dirname(including[-1]), unquote(address.path))
        )
        if address.scheme or address.netloc or name.startswith(("/", "../")):
            return "lies outside the source"
        self.asked.append(name)
        if name in including or not address.path:
            return "includes itself"
        if self.path_of(name) is None:
            return "is no .xml or .tei file of the source"
        is_part_of_codex = next(include.iterancestors(*CODICES), None) is not None
        is_in_corpus = local_name(include.getroottree().getroot().tag).startswith("teiCorpus")
        if is_in_corpus and not is_part_of_codex and self.is_read_anyway(name):
            return []
        try:
            root = self.read(name, including)
        except etree.XMLSyntaxError as error:
            raise BrokenPartError(f"its part {name} is broken: {cause_of(error)}") from error
        if not (pointer := include.get("xpointer") or address.fragment):
            is_whole = local_name(root.tag) in DOCUMENTS and not is_part_of_codex
            return [] if is_whole and self.is_read_anyway(name) else [root]
        wanted = re.sub(r"(?:element|xpointer\(id)\(['\"]?([^/'\"]*?)['\"]?\)+", r"\1", pointer)
        named = [element for element in root.iter() if id_of(element) == wanted]
        return named[:1] or f"has no element with the id {abridge(pointer, 80)}"
