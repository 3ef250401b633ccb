"""`affinitas doctor`: checks all that the worker needs, changes nothing, and names each remedy."""

import stat
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from affinitas.errors import AffinitasError
from affinitas.jobs.environment import Environment, read_environment
from affinitas.jobs.link import Link
from affinitas.jobs.messages import QUEUE
from affinitas.jobs.survey import require_uploads
from affinitas.sources.profile import load_profile
from affinitas.sources.tei.folder import read_files, scan
from affinitas.sources.tei.source import profile_with_texts
from affinitas.sources.wordpress.database import snapshot
from affinitas.sources.wordpress.register import Register, read_register, site_numbers
from affinitas.sources.wordpress.values import decoded

type Check = tuple[str, Callable[[], str]]


def run_doctor() -> int:
    """0 if all is well, 1 if there is a fault."""
    faults = 0
    for name, check in _checks(read_environment()):
        try:
            line = f"ok     {name}: {check()}"
        except AffinitasError as error:
            line, faults = f"FAULT  {name}: {error}", faults + 1
        print(line, flush=True)
    return 1 if faults else 0


def _checks(environment: Environment) -> Iterator[Check]:
    registers: list[Register] = []
    yield "Database", partial(_database, environment, registers)
    yield "Redis", partial(_redis, Link(environment))
    yield "Store", partial(_writable, environment.store, "store", "AFFINITAS_STORE")
    by_site = {register.site: register for register in registers}
    sites = sorted(by_site or {1})
    for site in sites:
        of_site = "" if sites == [1] else f" of site {site}"
        if register := by_site.get(site):
            yield f"Settings{of_site}", partial(_settings, environment, register)
        yield f"Uploads{of_site}", partial(_uploads, environment, site, register)
        if folder := environment.tei.get(site):
            yield f"TEI folder{of_site}", partial(_tei, environment, folder, register)


def _database(environment: Environment, registers: list[Register]) -> str:
    with snapshot(environment.database) as database:
        sites = site_numbers(database)
        registers += filter(None, (read_register(database, n, checksums=False) for n in sites))
    if not registers:
        raise AffinitasError("inactive", "The plugin is active on no site", "activate it")
    return "the plugin is active" + (
        f" on {len(registers)} of {len(sites)} sites." if sites[1:] else "."
    )


def _redis(link: Link) -> str:
    probe = link.key("doctor")
    replies = link.transact(
        lambda redis: (
            redis.exists(link.key("worker")),
            redis.llen(link.key(QUEUE)),
            redis.set(probe, 1),
            redis.delete(probe),
        )
    )
    if link.fault:
        raise link.fault
    return "a worker is running." if replies and replies[0] else "no worker is running yet."


def _settings(environment: Environment, register: Register) -> str:
    settings = register.settings()
    load_profile(settings.profile, environment.profiles)
    return f"profile {settings.profile}; public manuscripts: {len(register.checksums):,}."


def _uploads(environment: Environment, site: int, register: Register | None) -> str:
    root, output = environment.uploads_root(site), environment.output(site)
    require_uploads(root)
    # Only a hint: no setting may decide where the worker writes.
    moved = Path(decoded(register.options.get(b"upload_path", b"")).strip() if register else "")
    if moved.name not in ("", "uploads", root.name):
        raise AffinitasError(
            "uploads-folder",
            f"WordPress keeps its uploads in {str(moved)!r}, not in {root}",
            f"set AFFINITAS_UPLOADS{'' if site == 1 else f'_{site}'} to that folder",
        )
    verdict = _writable(output, "output-folder", "AFFINITAS_UPLOADS")
    if output.exists():
        ours, theirs = output.stat(), root.stat()
        shared = ours.st_gid == theirs.st_gid and ours.st_mode & stat.S_IWGRP
        if ours.st_uid != theirs.st_uid and not shared:
            raise AffinitasError(
                "output-folder",
                f"WordPress could not take the files in {output} offline",
                "give that folder the uploads folder's group, and the mode 2775",
            )
    return verdict


def _tei(environment: Environment, folder: Path, register: Register | None) -> str:
    if not (files := scan(folder)):
        reason = f"The TEI folder {folder} holds no XML file"
        raise AffinitasError("tei-folder", reason, "check its path, and that its disk is mounted")
    counted = f"XML files in {folder}: {len(files):,}"
    try:
        name = register.settings().profile if register else ""
        profile = load_profile(name, environment.profiles)
    except AffinitasError:  # told above
        return f"{counted}."
    entries = read_files(folder, files, profile, {}, prose=False).values()
    broken = [entry.fault for entry in entries if entry.fault]
    manuscripts = [each.manuscript for entry in entries for each in entry.descriptions]
    has_ids = any(manuscript.texts for manuscript in manuscripts)
    if len(broken) == len(files):
        reason = f"No XML file in {folder} can be read ({broken[0].file!r}: {broken[0].detail})"
        raise AffinitasError("tei-folder", reason, "check the files and their permissions")
    if not has_ids and (other := profile_with_texts(folder, name, environment.profiles)):
        reason = f"The profile {name} finds no text in {folder}, but {other} does"
        raise AffinitasError("profile", reason, "choose that one in the settings")
    listing = sum(bool(manuscript.items) for manuscript in manuscripts)
    return f"{counted}; descriptions with contents: {listing:,}; broken: {len(broken):,}."


def _writable(folder: Path, code: str, variable: str) -> str:
    """It makes no folder, which would belong to whoever runs the doctor."""
    try:
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        with tempfile.TemporaryFile(dir=nearest, prefix=".", buffering=0) as probe:
            probe.write(b"probe")
    except OSError as error:
        raise AffinitasError(
            code,
            f"The folder {folder} cannot be written ({error.strerror})",
            f"check {variable}, its permissions and the free space on its disk",
        ) from error
    return f"{folder} can be written."
