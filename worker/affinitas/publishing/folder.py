"""Files into a folder, so that no reader sees a partial one and no older result replaces a newer.

A run writes into a staging folder of its own, having removed all others, and only then asks whether
it is still current. A run that was paused, or that a withdrawal overtook, finds its staged files
gone. So the lock only keeps runs from spoiling each other's work, and it is safe to break.
"""

import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from affinitas.errors import AffinitasError
from affinitas.publishing.result import MANIFEST, Manifest, Result

LOCK = ".lock"
LOCK_SECONDS = 5.0
STAGING = ".staging-"
PICTURES = "pictures"
_SIGNATURE = re.compile(rb"Affinitas \S+, \w+ [0-9a-f]{12}\.")  # from the line to cite
_PICTURE = re.compile(r"(collection|family)-\d+\.svg")


def publish(
    folder: Path,
    result: Result,
    sources: str = "",
    still_current: Callable[[], bool] = lambda: True,
) -> bool:
    """False if the result was overtaken. `sources` is the stamp for the sweep to compare."""
    token = secrets.token_hex(12)
    staging = folder / f"{STAGING}{token}"
    files = result.files | {MANIFEST: _manifest(result, token, sources)}
    subfolders = {Path(name).parent for name in files}
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            staging.mkdir()
            try:
                _remove_stagings(folder, keep=staging)
                for subfolder in subfolders - {Path()}:
                    (staging / subfolder).mkdir()
                    (folder / subfolder).mkdir(exist_ok=True)
                for name, contents in files.items():
                    (staging / name).write_bytes(contents)
                if not still_current():
                    return False
                for name in result.files:
                    (staging / name).replace(folder / name)
                if "groups.json" in files:
                    _retire_pictures(folder, staging, files)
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


def refuse_foreign_files(folder: Path) -> None:
    """Common names must not overwrite somebody's own work, as in the root of a web site."""
    with _writing(folder):
        for name in ("index.html", MANIFEST):
            if (path := folder / name).exists() and not _SIGNATURE.search(path.read_bytes()):
                reason = f"{path} was not written by Affinitas, and would be replaced"
                raise AffinitasError("output-folder", reason, "choose another folder")


def tidy(folder: Path) -> None:
    """Remove what a killed run left behind."""
    with _writing(folder):
        if (folder / LOCK).exists() or any(folder.glob(f"{STAGING}*")):
            with _locked(folder):
                _remove_stagings(folder)


def take_offline(folder: Path) -> None:
    """Remove the whole result, and whatever a run is about to publish."""
    with _writing(folder):
        _remove_stagings(folder)
        for path in [folder / MANIFEST, *folder.glob("[!.]*")]:
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)


def _manifest(result: Result, publication: str, sources: str) -> bytes:
    manifest = msgspec.structs.replace(
        result.manifest,
        publication=publication,
        sources=sources,
        time=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        files={name: len(contents) for name, contents in result.files.items()},
    )
    return msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n"


def _retire_pictures(folder: Path, staging: Path, files: dict[str, bytes]) -> None:
    # By way of the staging folder, so that an overtaken run cannot remove its successor's.
    for path in list(folder.glob(f"{PICTURES}/*.svg")):
        if _PICTURE.fullmatch(path.name) and f"{PICTURES}/{path.name}" not in files:
            path.replace(staging / path.name)


def _remove_stagings(folder: Path, keep: Path | None = None) -> None:
    for path in list(folder.glob(f"{STAGING}*")):
        if path != keep:
            with suppress(FileNotFoundError):  # renamed first, so that its run stops at once
                shutil.rmtree(path.rename(folder / f"{STAGING}{secrets.token_hex(12)}"))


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
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AffinitasError(
            "output-folder",
            f"The folder {folder} cannot be written ({error.strerror})",
            "check its path, its permissions and the free space on its disk",
        ) from error
