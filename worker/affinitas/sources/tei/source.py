"""A folder of TEI files, or one file, as a source."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from affinitas.sources.profile import Profile, load_profile, profile_names
from affinitas.sources.source import Catalogue, joined
from affinitas.sources.tei.folder import descriptions_of, read_files, scan


@dataclass(frozen=True)
class TeiSource:
    path: Path
    prose: bool = True  # also read what only CS-VS and the data report need

    def read(self, profile: Profile, progress: Callable[[float], None]) -> Catalogue:
        stamps = scan(self.path)
        entries = read_files(self.path, stamps, profile, {}, prose=self.prose, progress=progress)
        descriptions, remarks = descriptions_of(entries)
        authority = joined(entry.authority for entry in entries.values() if entry.authority)
        return Catalogue(list(descriptions.values()), remarks, authority, len(stamps))


def profile_with_texts(folder: Path, tried: str, profiles: Path | None = None) -> str | None:
    """Another profile that finds texts in the folder, if there is one."""
    stamps = scan(folder)
    for name in profile_names(profiles):
        if name != tried:
            entries = read_files(folder, stamps, load_profile(name, profiles), {}, prose=False)
            if any(d.manuscript.texts for entry in entries.values() for d in entry.descriptions):
                return name
    return None
