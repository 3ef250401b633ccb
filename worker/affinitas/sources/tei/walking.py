"""The TEI files of a source, each with a stamp that changes when it does."""

import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

# The path as the system spells it, the size, and the times of the last write and the last change.
type Stamp = tuple[bytes, int, int, int]

SUFFIXES = (b".xml", b".tei")

_TICK, _COARSE_TICK = 0.02, 2.0  # seconds; some file systems keep only whole or even ones


def stamps_in(source: Path) -> list[Stamp]:
    if source.is_file():
        return [_stamp(os.fsencode(source.name), source.stat())]
    return sorted(_walk(os.fsencode(source).rstrip(b"/") + b"/", source.resolve()))


def await_next_tick(stamps: Iterable[Stamp]) -> None:
    """Call it before reading: a second change within one tick would leave the stamp as it is."""
    now, wait = time.time(), 0.0
    for *_, changed in stamps:
        tick = _TICK if changed % 10**9 else _COARSE_TICK
        wait = max(wait, min(changed / 10**9 + tick - now, tick))
    time.sleep(wait)


def _walk(top: bytes, real: Path) -> Iterator[Stamp]:
    """Links come last and lead nowhere twice, so a file keeps its own name and a loop ends."""
    folders, links = [top], deque[os.DirEntry[bytes]]()
    seen = {_identity(folder.stat()) for folder in real.parents}
    while folders or links:
        if not folders:
            link = links.popleft()
            if os.path.isdir(link.path):  # noqa: PTH112  # a path in bytes
                folders.append(link.path)
            elif link.name.lower().endswith(SUFFIXES):
                yield from _linked_file(link, top, seen)
            continue
        if _is_seen(os.stat(folder := folders.pop()), seen):  # noqa: PTH116
            continue
        with os.scandir(folder) as found:
            entries = sorted(found, key=lambda entry: entry.name)
        for entry in entries:
            name = entry.name.lower()
            if name.startswith((b".", b"~$")) or name in (b"lost+found", b"__macosx"):
                continue  # the clutter of editors and systems
            if entry.is_symlink():
                links.append(entry)
            elif entry.is_dir():
                folders.append(entry.path)
            elif name.endswith(SUFFIXES) and entry.is_file():
                try:
                    state = entry.stat()
                except FileNotFoundError:  # deleted since the listing
                    continue
                seen.add(_identity(state))
                yield _stamp(entry.path[len(top) :], state)


def _linked_file(link: os.DirEntry[bytes], top: bytes, seen: set[tuple[int, int]]) -> list[Stamp]:
    name = link.path[len(top) :]
    try:
        state = link.stat()
    except OSError:  # it leads nowhere, which reading it will report
        return [(name, 0, 0, 0)]
    return [_stamp(name, state)] if link.is_file() and not _is_seen(state, seen) else []


def _is_seen(state: os.stat_result, seen: set[tuple[int, int]]) -> bool:
    known = _identity(state) in seen
    seen.add(_identity(state))
    return known


def _identity(state: os.stat_result) -> tuple[int, int]:
    return state.st_dev, state.st_ino


def _stamp(name: bytes, state: os.stat_result) -> Stamp:
    return name, state.st_size, state.st_mtime_ns, state.st_ctime_ns
