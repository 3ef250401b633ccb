"""A site's descriptions, of which only the changed ones are read again."""

from dataclasses import dataclass

import msgspec

from affinitas import __version__
from affinitas.errors import AffinitasError
from affinitas.jobs.online import Online
from affinitas.jobs.store import FILES, PAGES, TEXTS, Files, Pages, Store
from affinitas.jobs.survey import Survey
from affinitas.jobs.tables import with_tables
from affinitas.sources.gathering import gather
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Catalogue
from affinitas.sources.tei.folder import Entry, read_files
from affinitas.sources.wordpress.database import Snapshot
from affinitas.sources.wordpress.matching import match
from affinitas.sources.wordpress.source import WordPressSource
from affinitas.texts.assembly import Assembly, assemble
from affinitas.texts.decisions import decode_steps
from affinitas.texts.identification import Cache

_UNREAD = (b"", 0, 0, 0)  # a stamp that no file has


@dataclass(frozen=True)
class Reading:
    assembly: Assembly
    entries: dict[str, Entry] | None  # None for a site without a TEI folder
    files: dict[str, str]  # by manuscript id
    trouble: AffinitasError | None  # why the last good contents stand in for the whole folder
    last_step: int  # the number of the editors' latest decision


def current_pages(database: Snapshot, store: Store, found: Survey, afresh: bool) -> Catalogue:
    language, register = found.settings.language, found.register
    reader = f"{__version__} {found.profile.digest} {language} {database.login.charset}"
    stored = store.read(PAGES)
    known = stored.pages if stored and stored.reader == reader and not afresh else {}
    source = WordPressSource(database, register, language, known)
    catalogue = source.read(found.profile, lambda fraction: None)
    if not known or source.pages != known:
        store.write(PAGES, Pages(reader, source.pages))
    return catalogue


def read_site(
    store: Store,
    found: Survey,
    pages: Catalogue,
    tables: list[Catalogue],
    online: Online,
    afresh: bool,
) -> Reading:
    entries, trouble = _current_entries(store, found, online, afresh)
    matching = match(pages, entries)
    missing = [Remark("missing-folder", detail=trouble.reason)] if trouble else []
    catalogues = with_tables(matching.catalogue, tables, found, entries)
    catalogue = gather([Catalogue([], missing), *catalogues])
    cache = (None if afresh else store.read(TEXTS)) or Cache()
    identified = cache.digest
    steps = found.register.steps
    assembly = assemble(catalogue, found.profile, found.settings, decode_steps(steps), cache)
    if cache.digest != identified:
        store.write(TEXTS, cache)
    return Reading(assembly, entries, matching.files, trouble, max(steps, default=0))


def _current_entries(
    store: Store, found: Survey, online: Online, afresh: bool
) -> tuple[dict[str, Entry] | None, AffinitasError | None]:
    if (folder := found.folder) is None:
        return None, None
    stamps = found.files
    profile, reader = found.settings.profile, f"{__version__} {found.profile.digest}"
    stored = store.read(FILES)
    # What another profile found in a file cannot stand in for it.
    last = stored.entries if stored and stored.profile == profile else {}
    # The mount point of a missing disk is an empty folder.
    if stamps == {} and (len(stored.entries) if stored else online.from_tei) > 1:
        reason = f"The TEI folder {folder} has lost all its files"
        stamps = AffinitasError("tei-folder", reason, "bring them back, or unset AFFINITAS_TEI")
    if isinstance(stamps, AffinitasError):
        if not last:
            raise stamps
        return last, stamps

    afresh = afresh or stored is None or stored.reader != reader
    known = {
        name: msgspec.structs.replace(entry, stamp=_UNREAD) if afresh or entry.fault else entry
        for name, entry in last.items()
    }
    entries = read_files(folder, stamps, found.profile, known)
    if afresh or entries != last:
        store.write(FILES, Files(profile, reader, entries))
    return entries, None
