"""A whole folder of TEI files as a corpus, with no WordPress."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from affinitas.settings import Settings
from affinitas.sources.assembly import Assembly, assemble
from affinitas.sources.folder import descriptions_of, read_files, scan
from affinitas.sources.profile import load_profile, profile_names, read_profile


def read_catalogue(
    folder: Path,
    settings: Settings,
    *,
    prose: bool = True,
    meanwhile: Callable[[], object] = lambda: None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Assembly:
    """Here the user is the operator, so the profile may also be a path."""
    is_path = settings.profile.lower().endswith(".toml") or Path(settings.profile).parent != Path()
    profile = read_profile(Path(settings.profile)) if is_path else load_profile(settings.profile)
    entries = read_files(
        folder, scan(folder), profile, {}, prose=prose, meanwhile=meanwhile, progress=progress
    )
    descriptions, findings = descriptions_of(entries)
    assembly = assemble(descriptions.values(), profile, settings)
    return replace(assembly, findings=findings + assembly.findings)


def profile_with_texts(folder: Path, tried: str, profiles: Path | None = None) -> str | None:
    """Another profile that finds texts in the folder, if there is one."""
    stamps = scan(folder)
    for name in profile_names(profiles):
        if name != tried:
            entries = read_files(folder, stamps, load_profile(name, profiles), {}, prose=False)
            if any(e.description and e.description.manuscript.items for e in entries.values()):
                return name
    return None
