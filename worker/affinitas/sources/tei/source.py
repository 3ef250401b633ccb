"""A folder of TEI files, or one file, as a source."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from affinitas.records import NO_RECORDS, Record, Records, digest_of
from affinitas.sources.profile import Profile, load_profile, profile_names
from affinitas.sources.source import Catalogue, joined
from affinitas.sources.tei.folder import Entry, descriptions_of, read_files, scan


@dataclass(frozen=True)
class TeiSource:
    path: Path
    prose: bool = True  # also read what only CS-VS and the data report need
    records: Records = NO_RECORDS

    def read(self, profile: Profile, progress: Callable[[float], None]) -> Catalogue:
        stamps = scan(self.path)
        key = digest_of(os.fsencode(self.path.resolve()), profile.digest, self.prose)
        record = Record(f"files-{key[:24]}", dict[str, Entry])
        known = self.records.read(record) or {}
        entries = read_files(self.path, stamps, profile, known, prose=self.prose, progress=progress)
        for name, entry in entries.items():
            if entry.fault:  # only a site lets a broken file's last good contents stand in
                entries[name] = replace(entry, descriptions=(), authority=None)
        if entries != known:
            self.records.write(record, entries)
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
