"""A folder of TEI files: what is in it, what changed, and which file speaks for an id."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

import msgspec
from lxml import etree
from msgspec import Struct

from affinitas.errors import AffinitasError
from affinitas.parallel import side_by_side
from affinitas.sources import limits
from affinitas.sources.description import Description, PastLimitError
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Authority, joined
from affinitas.sources.tei import document
from affinitas.sources.tidy import tidy

# The path as the system spells it, the size, and the times of the last write and the last change.
type Stamp = tuple[bytes, int, int, int]

FILES_PER_BATCH = 12
MOST_BATCHES = 200


class Entry(Struct, frozen=True, gc=False, array_like=True):
    stamp: Stamp
    descriptions: tuple[Description, ...] = ()  # the last good ones
    fault: Remark | None = None  # why the file as it now stands cannot be read
    authority: Authority | None = None  # if the file is a list of works, persons or places


def scan(folder: Path) -> dict[str, Stamp]:
    """Every XML file below the folder, by its relative path. Hidden ones are editors' clutter."""
    top = os.fsencode(folder).rstrip(b"/") + b"/"
    try:
        stamps = [(path[len(top) :], *state) for path, state in _walk(top)]
    except OSError as error:
        where = os.fsdecode(error.filename or folder)
        raise AffinitasError(
            "tei-folder",
            f"The TEI folder {where} cannot be read ({error.strerror})",
            "check its path and permissions",
        ) from error
    return {stamp[0].decode(errors="backslashreplace"): stamp for stamp in sorted(stamps)}


def _walk(folder: bytes) -> Iterator[tuple[bytes, tuple[int, int, int]]]:
    with os.scandir(folder) as found:
        for entry in found:
            name = entry.name.lower()
            if name.startswith((b".", b"~$")) or name == b"lost+found":
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _walk(entry.path)
            elif name.endswith(b".xml") and entry.is_file():
                try:
                    state = entry.stat()
                except FileNotFoundError:  # deleted since the listing
                    continue
                yield entry.path, (state.st_size, state.st_mtime_ns, state.st_ctime_ns)


def read_files(
    folder: Path,
    stamps: Mapping[str, Stamp],
    profile: Profile,
    known: Mapping[str, Entry],
    *,
    prose: bool = True,
    progress: Callable[[float], None] = lambda fraction: None,
) -> dict[str, Entry]:
    """An entry for each stamp. Only files that differ from `known` are read."""
    top = os.fsencode(folder) + b"/"
    changed = [name for name in stamps if name not in known or known[name].stamp != stamps[name]]

    def read_batch(names: list[str]) -> bytes:
        parser = document.new_parser()
        entries = {name: _read(top, name, stamps[name], parser, profile, prose) for name in names}
        return msgspec.msgpack.encode(entries)  # several times faster than pickle

    size = max(FILES_PER_BATCH, -(-len(changed) // MOST_BATCHES))
    batches = [partial(read_batch, changed[at : at + size]) for at in range(0, len(changed), size)]
    fresh: dict[str, Entry] = {}
    for packed in side_by_side(batches, progress):
        fresh |= msgspec.msgpack.decode(packed, type=dict[str, Entry])
    for name, entry in fresh.items():
        if entry.fault and name in known:
            fresh[name] = msgspec.structs.replace(entry, descriptions=known[name].descriptions)
    return {name: fresh.get(name) or known[name] for name in stamps}


def _read(
    top: bytes, name: str, stamp: Stamp, parser: etree.XMLParser, profile: Profile, prose: bool
) -> Entry:
    line = None
    try:
        if stamp[1] > limits.FILE_BYTES:
            raise PastLimitError(f"it is larger than {limits.FILE_BYTES // 2**20} MB")
        with open(top + stamp[0], "rb", buffering=0) as file:  # noqa: PTH123  # a path in bytes
            root = etree.fromstring(file.read(), parser)
        found = document.describe(root, _stem(name), profile, prose=prose)
        return Entry(stamp, tuple([msgspec.structs.replace(each, file=name) for each in found]))
    except etree.XMLSyntaxError as error:
        line, detail = error.lineno, _plain(error.msg)
    except OSError as error:
        detail = str(error.strerror)
    except PastLimitError as error:
        detail = str(error)
    return Entry(stamp, fault=Remark("broken-file", file=name, line=line, detail=detail))


def _plain(message: str) -> str:
    """libxml2's message without its position and its advice to programmers."""
    return tidy(
        re.sub(r",? (use XML_PARSE_HUGE|try XML_PARSE_HUGE|see xml|line \d+,).*", "", message)
    )


def _stem(name: str) -> str:
    return name.rpartition("/")[2][: -len(".xml")]


def authority_for(public: Iterable[Description], entries: Mapping[str, Entry]) -> Authority:
    """What the lists say of the keys that these descriptions use. The rest may be private."""
    return joined(entry.authority for entry in entries.values() if entry.authority).used_by(public)


def files_by_id(entries: Mapping[str, Entry]) -> dict[str, str]:
    """Of the files with one id, the one named after it wins, else the first by path."""
    files: dict[str, str] = {}
    for name in sorted(entries):
        for description in entries[name].descriptions:
            identifier = description.manuscript.id
            rival = files.setdefault(identifier, name)
            if rival != name and tidy(_stem(name)) == identifier != tidy(_stem(rival)):
                files[identifier] = name
    return files


def descriptions_of(entries: Mapping[str, Entry]) -> tuple[dict[str, Description], list[Remark]]:
    """The description of each id, and the files that are broken or were passed over."""
    files = files_by_id(entries)
    descriptions, remarks = {}, []
    for name, entry in entries.items():
        if not entry.descriptions:
            remarks += [entry.fault] if entry.fault else []
            continue
        identifier = entry.descriptions[0].manuscript.id
        if files[identifier] != name:
            remarks.append(Remark("duplicate-file", identifier, file=name, other=files[identifier]))
            continue
        descriptions[identifier] = entry.descriptions[0]
        if entry.fault:
            remarks.append(
                msgspec.structs.replace(entry.fault, kind="stale-file", manuscript=identifier)
            )
    return descriptions, remarks
