"""The cheap look at a site's sources with which every sweep and every build begins."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from affinitas import __version__
from affinitas.errors import AffinitasError
from affinitas.jobs.environment import Environment
from affinitas.jobs.store import Mark
from affinitas.languages import LANGUAGES
from affinitas.publishing.folder import published
from affinitas.publishing.recipe import Recipe
from affinitas.settings import Settings
from affinitas.sources.profile import Profile, load_profile
from affinitas.sources.tei.folder import scan
from affinitas.sources.tei.walking import Stamp
from affinitas.sources.wordpress.register import Register
from affinitas.sources.wordpress.values import decoded


@dataclass(frozen=True)
class Survey:
    register: Register
    settings: Settings
    profile: Profile
    recipe: Recipe
    folder: Path | None  # of the TEI files
    files: dict[str, Stamp] | AffinitasError
    stamp: str  # changes with anything that a result depends on


def survey(environment: Environment, register: Register) -> Survey:
    require_uploads(environment.uploads_root(register.site))
    settings = register.settings()
    profile = load_profile(settings.profile, environment.profiles)
    settings, recipe = _as_cited(register, settings), _recipe(register, settings, profile)
    files: dict[str, Stamp] | AffinitasError = {}
    if folder := environment.tei.get(register.site):
        try:
            files = scan(folder)
        except AffinitasError as error:
            reason = error.reason.encode(errors="backslashreplace").decode()  # it holds a path
            files = AffinitasError(error.code, reason, error.remedy)
    state = [
        [__version__, environment.database.charset, settings, recipe, not folder],
        [register.checksums, register.uploads, register.steps],
        list(files.values()) if isinstance(files, dict) else str(files),
    ]
    stamp = hashlib.sha256(msgspec.msgpack.encode(state)).hexdigest()
    return Survey(register, settings, profile, recipe, folder, files, stamp)


def _as_cited(register: Register, settings: Settings) -> Settings:
    """The address is the one at which the plugin's kept/address.php answers."""
    home = decoded(register.options.get(b"home", b"")).strip().rstrip("/").replace(" ", "%20")
    address = f"{home}/?affinitas-result={{result}}" if home.startswith("http") else ""
    title = settings.title or register.origin(settings.language)
    return msgspec.structs.replace(settings, title=title, address=address)


def _recipe(register: Register, settings: Settings, profile: Profile) -> Recipe:
    columns = {table.sha256: table.columns or {} for table in register.uploads.confirmed}
    names = {} if settings.title else {each: register.origin(each) for each in LANGUAGES}
    return Recipe(profile.toml, columns, titles=names if len(set(names.values())) > 1 else {})


def require_uploads(folder: Path) -> None:
    """Making it would hide a wrong path or a missing mount."""
    try:
        next(folder.iterdir(), None)
    except OSError as error:
        raise AffinitasError(
            "uploads-folder",
            f"The uploads folder {folder} cannot be read ({error.strerror})",
            "check AFFINITAS_UPLOADS and the folder's permissions",
        ) from error


def is_published(output: Path, mark: Mark | None, stamp: str) -> bool:
    """Whether all the files are there, and are right for the sources with this stamp."""
    manifest = published(output)
    return manifest is not None and mark == Mark(stamp, manifest.publication)
