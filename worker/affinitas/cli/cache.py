"""The command's records, in the user's cache folder. A build works without them."""

import os
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from affinitas.records import NO_RECORDS, Record, Records, digest_of

MOST_BYTES = 2**30
MOST_DAYS = 30


def cache_for(sources: Sequence[Path], out: Path) -> Records:
    """It holds what was left out too, so it lies in no folder that may be published or shared."""
    chosen = os.environ.get("AFFINITAS_CACHE", "")
    if chosen.lower() == "off":
        return NO_RECORDS
    paths = sorted({source.resolve() for source in sources})
    with suppress(OSError, RuntimeError):  # the latter where there is no home folder
        folder = (Path(chosen or user_cache_path()).expanduser() / "affinitas").resolve()
        if not any(map(folder.is_relative_to, [*paths, out.resolve()])):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if _is_private(folder):
                return CacheFolder(folder, digest_of(*map(os.fsencode, paths))[:24])
    return NO_RECORDS


def _is_private(folder: Path) -> bool:
    state = folder.stat()
    return os.name != "posix" or (state.st_uid == os.geteuid() and not state.st_mode & 0o077)


class CacheFolder:
    """The records of one catalogue, among those of others."""

    def __init__(self, folder: Path, catalogue: str) -> None:
        self.folder, self.catalogue = folder, catalogue

    def read[T](self, record: Record[T]) -> T | None:
        path = self.folder / f"{self.catalogue}-{record.name}"
        with suppress(OSError):
            os.utime(path)  # what was used last is kept longest
        with suppress(OSError):
            return record.load(path)
        return None

    def write[T](self, record: Record[T], value: T) -> None:
        unfinished = self.folder / f"{secrets.token_hex(12)}-{record.name}"
        with suppress(OSError):
            try:
                record.save(unfinished, value)
                unfinished.replace(self.folder / f"{self.catalogue}-{record.name}")
            finally:
                unfinished.unlink(missing_ok=True)
                self._prune()

    def _prune(self) -> None:
        states = {path: path.stat() for path in self.folder.glob("*.msgpack")}
        size, oldest = 0, time.time() - MOST_DAYS * 24 * 3600
        for path, state in sorted(states.items(), key=lambda each: -each[1].st_mtime_ns):
            if size + state.st_size > MOST_BYTES or state.st_mtime < oldest:
                path.unlink()
            else:
                size += state.st_size
