"""A result into a folder that is the user's, in which only what a manifest lists is ours."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from affinitas.errors import AffinitasError
from affinitas.publishing.folder import publish, stagings_in, writing
from affinitas.publishing.result import MANIFEST, Result, memory_files
from affinitas.texts.assembly import LeftOut

MOST_NAMED = 5


class _LeftOut(Struct):
    manuscripts: frozenset[str] = frozenset()
    texts: frozenset[str] = frozenset()

    def covers(self, now: LeftOut) -> bool:
        return self.manuscripts.issuperset(now.manuscripts) and self.texts.issuperset(now.texts)


class _Listing(Struct):
    """What a manifest of any release says of the folder."""

    fingerprint: str
    citation: str
    files: dict[str, int]
    older_files: dict[str, int] = {}
    checksums: dict[str, int] = {}
    left_out: _LeftOut = msgspec.field(default_factory=_LeftOut)


def memory_in(out: Path) -> dict[str, bytes]:
    memory = {}
    for name in memory_files():
        with suppress(OSError):
            memory[name] = (out / name).read_bytes()
    return memory


def write_result(out: Path, result: Result, *, whole: bool = True) -> list[Path]:
    """Returns where it has put those files of the earlier result that the user had edited.

    Unless the result is `whole`, the earlier one's other files stay, if they can name nobody who
    is now left out.
    """
    left_out = result.manifest.left_out
    with writing(out):
        earlier = _listing(out / MANIFEST)
        sizes = earlier.older_files | earlier.files if earlier else {}
        ours = {name for name in sizes if _is_inside(out, name)}
        unfinished = set(_moved_by_killed_builds(out))
        _refuse_clashes(out, result, ours | unfinished | ({MANIFEST} if earlier else set()))

        rest = (ours | unfinished) - result.files.keys()
        may_stay = not whole and earlier is not None and earlier.left_out.covers(left_out)
        older = {name: sizes[name] for name in sorted(rest & ours)} if may_stay else {}
        known = earlier.checksums if earlier else {}
        edited = {
            name: _aside(out / name)
            for name in sorted(ours - unfinished - older.keys())
            if not _is_as_written(out / name, sizes[name], known.get(name))
        }
        checksums = {name: known[name] for name in older.keys() & known.keys()}
        checksums |= {name: zlib.crc32(contents) for name, contents in result.files.items()}

    def keep_edited() -> bool:
        for name, path in edited.items():
            (out / name).rename(path)
        return True

    manifest = replace(result.manifest, older_files=older, checksums=checksums)
    obsolete = rest - older.keys() - edited.keys()
    if not publish(out, Result(manifest, result.files), "", keep_edited, obsolete):
        raise AffinitasError("overtaken", f"Another build is writing to {out}", "try again")
    return list(edited.values())


def _listing(manifest: Path) -> _Listing | None:
    try:
        return msgspec.json.decode(manifest.read_bytes(), type=_Listing)
    except FileNotFoundError, IsADirectoryError, ValueError, RecursionError:
        return None


def _is_inside(out: Path, name: str) -> bool:
    """Whether it is a plain file below the folder. A manifest may have come from anywhere."""
    path = out.resolve() / name
    return path.is_relative_to(out.resolve()) and path.is_file() and path == path.resolve()


def _moved_by_killed_builds(out: Path) -> Iterator[str]:
    """A build's manifest is staged last and moved last, so it lists what is gone from there."""
    for staging in stagings_in(out):
        listing = _listing(staging / MANIFEST)
        for name in listing.files if listing else ():
            if _is_inside(out, name) and not (staging / name).exists():
                yield name


def _refuse_clashes(out: Path, result: Result, ours: set[str]) -> None:
    names = {MANIFEST, *result.files}
    clashes = [name for name in names - ours if (out / name).exists(follow_symlinks=False)]
    for folder in {str(PurePosixPath(name).parent) for name in names} - {"."}:
        if (out / folder).is_symlink() or (out / folder).is_file():
            clashes.append(folder)
    if clashes:
        named = ", ".join(sorted(clashes)[:MOST_NAMED])
        named += f" and {len(clashes) - MOST_NAMED} more" * (len(clashes) > MOST_NAMED)
        reason = f"The build would replace {named} in {out}, which no earlier result lists"
        raise AffinitasError("output-folder", reason, "move that away, or choose another folder")


def _is_as_written(path: Path, size: int, checksum: int | None) -> bool:
    return path.stat().st_size == size and checksum in (None, zlib.crc32(path.read_bytes()))


def _aside(path: Path) -> Path:
    saved = datetime.fromtimestamp(path.stat().st_mtime)
    path = path.with_stem(f"{path.stem}.edited-{saved:%Y%m%d-%H%M%S}")
    while path.exists(follow_symlinks=False):
        path = path.with_stem(f"{path.stem}+")
    return path
