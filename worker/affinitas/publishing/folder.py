"""Files into a folder, so that no reader sees a partial one and no older result replaces a newer.

A build writes into a staging folder of its own, having removed all others, and only then asks
whether it is still current. One that was paused, or that a withdrawal overtook, finds its staged
files gone. So the lock only keeps builds from spoiling each other's work, and is safe to break.
"""

import secrets
import shutil
import time
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

import msgspec

from affinitas.errors import AffinitasError
from affinitas.publishing.result import MANIFEST, Manifest, Result

LOCK = ".affinitas-lock"
LOCK_SECONDS = 5.0
STAGING = ".staging-"
PICTURES = "pictures"
TOKEN_BYTES = 12


def publish(
    folder: Path,
    result: Result,
    sources: str = "",
    still_current: Callable[[], bool] = lambda: True,
    obsolete: Collection[str] | None = None,
) -> bool:
    """False if the result was overtaken. `sources` is the stamp for the sweep to compare.

    The files in `obsolete` go. Without it the folder is ours alone, and all earlier pictures go.
    """
    token = secrets.token_hex(TOKEN_BYTES)
    staging = folder / f"{STAGING}{token}"
    manifest = _manifest(result, token, sources)
    subfolders = {parent for name in [MANIFEST, *result.files] for parent in Path(name).parents}
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            staging.mkdir()
            try:
                _remove_stagings(folder, keep=staging)
                for subfolder in sorted(subfolders - {Path()}):
                    (staging / subfolder).mkdir()
                for name, contents in chain(result.files.items(), [(MANIFEST, manifest)]):
                    (staging / name).write_bytes(contents)
                if not still_current():
                    return False
                for subfolder in sorted(subfolders):
                    (folder / subfolder).mkdir(exist_ok=True)
                for name in result.files:
                    (staging / name).replace(folder / name)
                # By way of the staging folder, so that an overtaken build removes nothing.
                for name in _stale_pictures(folder, result) if obsolete is None else obsolete:
                    (folder / name).replace(staging / ".obsolete")
                (staging / MANIFEST).replace(folder / MANIFEST)
            except FileNotFoundError:
                return False
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    return True


def published(folder: Path) -> Manifest | None:
    """The manifest, if each of its files is there as it was written."""
    try:
        written = (folder / MANIFEST).stat().st_mtime_ns
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
        for name, size in manifest.files.items():
            state = (folder / name).stat()
            if state.st_size != size or state.st_mtime_ns > written:
                return None
    except OSError, msgspec.DecodeError:
        return None
    return manifest


def tidy(folder: Path) -> None:
    """Remove what a killed build left behind."""
    with writing(folder):
        if (folder / LOCK).exists() or stagings_in(folder):
            with _locked(folder):
                _remove_stagings(folder)


def take_offline(folder: Path) -> None:
    """Remove the whole result, and whatever a build is about to publish."""
    with writing(folder):
        _remove_stagings(folder)
        for path in [folder / MANIFEST, *folder.glob("[!.]*")]:
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)


def _manifest(result: Result, publication: str, sources: str) -> bytes:
    now = datetime.now(UTC)
    # By these the plugin knows a download from the newer file that may have taken its name.
    downloads = (name for name in result.files if "/" not in name)
    checksums = result.manifest.checksums or {n: zlib.crc32(result.files[n]) for n in downloads}
    manifest = msgspec.structs.replace(
        result.manifest.cited_on(f"{now:%Y-%m-%d}"),
        checksums=checksums,
        publication=publication,
        sources=sources,
        time=now.strftime("%Y-%m-%dT%H:%M:%SZ"),
        files={name: len(contents) for name, contents in result.files.items()},
    )
    return msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n"


def stagings_in(folder: Path) -> list[Path]:
    return list(folder.glob(STAGING + "[0-9a-f]" * 2 * TOKEN_BYTES))


def _stale_pictures(folder: Path, result: Result) -> set[str]:
    found = {path.relative_to(folder).as_posix() for path in folder.glob(f"{PICTURES}/**/*.svg")}
    return found - result.files.keys()


def _remove_stagings(folder: Path, keep: Path | None = None) -> None:
    for path in stagings_in(folder):
        if path != keep:
            with suppress(FileNotFoundError):  # renamed first, so that its build stops at once
                shutil.rmtree(path.rename(folder / f"{STAGING}{secrets.token_hex(TOKEN_BYTES)}"))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    lock, deadline = folder / LOCK, time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            lock.touch(exist_ok=False)
            break
        except FileExistsError:
            time.sleep(0.02)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AffinitasError(
            "output-folder",
            f"The folder {folder} cannot be written ({error.strerror})",
            "check its path, its permissions and the free space on its disk",
        ) from error
