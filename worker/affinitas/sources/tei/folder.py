"""The TEI files of a source: what each holds, and what they say together."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

import msgspec
from lxml import etree
from msgspec import Struct
from msgspec.structs import replace

from affinitas.errors import AffinitasError
from affinitas.parallel import side_by_side
from affinitas.sources.description import Description, PastLimitError
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Authority, joined
from affinitas.sources.tei import document, parsing, rivals
from affinitas.sources.tei.elements import local_name
from affinitas.sources.tei.lists import lists_in
from affinitas.sources.tei.walking import SUFFIXES, Stamp, await_next_tick, stamps_in

FILES_PER_BATCH = 12
MOST_BATCHES = 200


class Entry(Struct, frozen=True, gc=False, array_like=True):
    stamp: Stamp
    descriptions: tuple[Description, ...] = ()  # the last good ones
    fault: Remark | None = None  # why the file as it now stands cannot be read
    authority: Authority | None = None  # its lists of works, persons or places
    parts: dict[str, Stamp | None] = {}  # the files that it includes, or would if they were there
    missing: tuple[str, ...] = ()  # what it includes in vain, and why
    is_document: bool = True  # and no mere element, which belongs to a file that includes it


def scan(source: Path) -> dict[str, Stamp]:
    """Every TEI file below a folder, by its relative path; or the one file that is the source."""
    try:
        stamps = stamps_in(source)
    except OSError as error:
        where = os.fsdecode(error.filename or source)
        raise AffinitasError(
            "tei-folder",
            f"The TEI folder {where} cannot be read ({error.strerror})",
            "check its path and permissions",
        ) from error
    return {stamp[0].decode(errors="backslashreplace"): stamp for stamp in stamps}


def read_files(
    source: Path,
    stamps: Mapping[str, Stamp],
    profile: Profile,
    known: Mapping[str, Entry],
    *,
    prose: bool = True,
    progress: Callable[[float], None] = lambda fraction: None,
) -> dict[str, Entry]:
    """An entry for each stamp. Only files that differ from `known`, or whose parts do, are read."""
    changed = [name for name in stamps if not _is_current(known.get(name), name, stamps)]
    path_of = partial(_inside, source, stamps)
    if source.is_file():  # its parts have no stamps
        path_of = partial(_beside, source)
        changed = changed or [name for name in stamps if known[name].parts]
    await_next_tick([stamps[name] for name in changed])

    def read_batch(names: list[str]) -> bytes:
        tree = partial(parsing.Tree, parsing.new_parser(), path_of, stamps.__contains__)
        entries = {name: _read(name, stamps, tree(), profile, prose) for name in names}
        return msgspec.msgpack.encode(entries)  # several times faster than pickle

    size = max(FILES_PER_BATCH, -(-len(changed) // MOST_BATCHES))
    batches = [partial(read_batch, changed[at : at + size]) for at in range(0, len(changed), size)]
    fresh: dict[str, Entry] = {}
    for packed in side_by_side(batches, progress):
        fresh |= msgspec.msgpack.decode(packed, type=dict[str, Entry])
    for name, entry in fresh.items():
        if entry.fault and (last := known.get(name)):
            fresh[name] = replace(entry, descriptions=last.descriptions, authority=last.authority)
    return {name: fresh.get(name) or known[name] for name in stamps}


def _is_current(entry: Entry | None, name: str, stamps: Mapping[str, Stamp]) -> bool:
    if entry is None or entry.fault or entry.stamp != stamps[name]:
        return False
    return all(stamps.get(part) == stamp for part, stamp in entry.parts.items())


def _inside(folder: Path, stamps: Mapping[str, Stamp], name: str) -> bytes | None:
    return os.fsencode(folder) + b"/" + stamps[name][0] if name in stamps else None


def _beside(file: Path, name: str) -> bytes | None:
    """A source that is one file takes its parts from its folder."""
    if name == os.fsencode(file.name).decode(errors="backslashreplace"):
        return os.fsencode(file)
    part = file.parent / name
    inside = part.is_file() and part.resolve().is_relative_to(file.parent.resolve())
    return os.fsencode(part) if inside and os.fsencode(name).lower().endswith(SUFFIXES) else None


def _read(
    name: str, stamps: Mapping[str, Stamp], tree: parsing.Tree, profile: Profile, prose: bool
) -> Entry:
    line = None
    try:
        entry = _entry(name, stamps[name], tree, profile, prose)
        return replace(entry, parts={part: stamps.get(part) for part in tree.asked})
    except etree.XMLSyntaxError as error:
        line, detail = error.lineno, parsing.cause_of(error)
    except OSError as error:
        detail = str(error.strerror)
    except (PastLimitError, parsing.BrokenPartError) as error:
        detail = str(error)
    fault = Remark("broken-file", file=name, line=line, detail=detail)
    return Entry(stamps[name], fault=fault, parts={part: stamps.get(part) for part in tree.asked})


def _entry(name: str, stamp: Stamp, tree: parsing.Tree, profile: Profile, prose: bool) -> Entry:
    root = tree.read(name)
    found = document.describe(root, rivals.stem_of(name), profile, prose=prose)
    authority = lists_in(root)
    if authority and found:  # beside descriptions, a list may be a mere bibliography
        authority = authority.used_by(found)
    return Entry(
        stamp,
        tuple([replace(description, file=name) for description in found]),
        authority=None if found and authority == Authority() else authority,
        missing=tuple(dict.fromkeys(tree.missing)),
        is_document=local_name(root.tag) in parsing.DOCUMENTS,
    )


def authority_for(public: Iterable[Description], entries: Mapping[str, Entry]) -> Authority:
    """What the lists say of the keys that these descriptions use. The rest may be private."""
    public = list(public)
    files = {description.file for description in public}
    lists = [e.authority for name, e in entries.items() if name in files or not e.descriptions]
    return joined(filter(None, lists)).used_by(public)


def descriptions_of(entries: Mapping[str, Entry]) -> tuple[dict[str, Description], list[Remark]]:
    """The description of each id, and the files that are broken or were passed over."""
    included = {part for name, entry in entries.items() for part in entry.parts if part != name}
    absorbed = {part for entry in entries.values() if entry.descriptions for part in entry.parts}
    descriptions, remarks = rivals.settle(
        description
        for name, entry in sorted(entries.items())
        if entry.is_document or name not in absorbed
        for description in entry.descriptions
    )
    ids: dict[str, list[str]] = {}
    for identifier, description in descriptions.items():
        ids.setdefault(description.file, []).append(identifier)
    for name, entry in entries.items():
        own = ids.get(name, [])
        if entry.fault and own:
            remarks += [replace(entry.fault, kind="stale-file", manuscript=id) for id in own]
        elif entry.fault:
            remarks.append(entry.fault)
        elif not (entry.descriptions or entry.authority or entry.parts or name in included):
            remarks.append(Remark("other-file", file=name))
        only = own[0] if len(own) == 1 else ""
        remarks += [Remark("missing-part", only, file=name, detail=why) for why in entry.missing]
    return descriptions, sorted(remarks, key=lambda remark: remark.file)
