"""A whole folder of TEI files as a corpus, with no WordPress."""

from collections.abc import Callable
from pathlib import Path

from affinitas.settings import Settings
from affinitas.sources.gathering import gather
from affinitas.sources.profile import load_profile, read_profile
from affinitas.sources.tei.source import TeiSource
from affinitas.texts.assembly import Assembly, assemble


def read_catalogue(
    folder: Path,
    settings: Settings,
    *,
    prose: bool = True,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Assembly:
    """Here the user is the operator, so the profile may also be a path."""
    is_path = settings.profile.lower().endswith(".toml") or Path(settings.profile).parent != Path()
    profile = read_profile(Path(settings.profile)) if is_path else load_profile(settings.profile)
    catalogue = TeiSource(folder, prose).read(profile, progress)
    return assemble(gather([catalogue]), profile, settings)
