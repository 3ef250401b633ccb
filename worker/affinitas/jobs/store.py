"""A site's private store: its parsed sources, its last maps, and how far the last build came.

A build begins by making a folder of its own here and removing those of all earlier ones. It writes
only by way of that folder, so a build that a later one has overtaken can write nothing.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from affinitas.errors import AffinitasError
from affinitas.records import Record
from affinitas.sources.tei.folder import Entry
from affinitas.sources.wordpress.pages import Page

CLAIM = ".build-"
ANY_CLAIM = ".*-*"


class Files(Struct):
    profile: str  # its name
    reader: str  # changes with the program and with the profile's contents
    entries: dict[str, Entry]


class Pages(Struct):
    reader: str
    pages: dict[int, Page]


class Mark(Struct, frozen=True):
    """This publication is right for the sources with this stamp."""

    stamp: str
    publication: str


FILES = Record("files", Files, lasting=True)  # the last good contents of broken files
PAGES = Record("pages", Pages)
MAPS = Record("maps", dict[str, bytes], lasting=True)
MARK = Record("mark", Mark, lasting=True)


class Store:
    def __init__(self, root: Path, site: int) -> None:
        self.folder = root / f"site-{site}"
        self._claim = self.folder / f"{CLAIM}{secrets.token_hex(12)}"

    def read[T](self, record: Record[T]) -> T | None:
        """None if it is absent or damaged: all of it can be made again."""
        with self._in_use():
            return record.load(self.folder / record.name)

    def write[T](self, record: Record[T], value: T) -> None:
        with self._in_use(), suppress(FileNotFoundError):  # overtaken
            record.save(self._claim / record.name, value)
            (self._claim / record.name).replace(self.folder / record.name)

    def is_idle(self) -> bool:
        """False while a build is under way, and after one was killed."""
        with self._in_use():
            return not any(self.folder.glob(ANY_CLAIM))

    def is_newest(self) -> bool:
        """Whether no build has begun since this one."""
        return self._claim.exists()

    @contextmanager
    def claimed(self) -> Iterator[None]:
        with self._in_use():
            self.folder.mkdir(mode=0o770, parents=True, exist_ok=True)
            self._claim.mkdir()
            for other in set(self.folder.glob(ANY_CLAIM)) - {self._claim}:
                with suppress(FileNotFoundError):  # renamed first, so that its build stops at once
                    shutil.rmtree(other.rename(other.with_name(CLAIM + secrets.token_hex(12))))
        try:
            yield
        finally:
            shutil.rmtree(self._claim, ignore_errors=True)

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise AffinitasError(
                "store",
                f"The store {self.folder} cannot be used ({error.strerror})",
                "check AFFINITAS_STORE, its permissions and the free space on its disk",
            ) from error
