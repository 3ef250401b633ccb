"""A site's descriptions, of which only the changed ones are read again."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from affinitas.errors import AffinitasError
from affinitas.jobs.online import Online
from affinitas.jobs.store import FILES, PAGES, Files, Pages, Store
from affinitas.jobs.survey import Survey
from affinitas.jobs.tables import with_tables
from affinitas.progress import Progress
from affinitas.records import PROGRAM
from affinitas.sources.gathering import gather
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Catalogue
from affinitas.sources.tei.folder import Entry, read_files
from affinitas.sources.wordpress.database import Snapshot
from affinitas.sources.wordpress.matching import match
from affinitas.sources.wordpress.source import WordPressSource
from affinitas.texts.assembly import Assembly, assemble, identification_in
from affinitas.texts.decisions import decode_steps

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
    reader = f"{found.profile.digest} {language} {database.login.charset}"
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
    progress: Progress,
) -> Reading:
    entries, trouble = _current_entries(store, found, online, afresh, progress)
    matching = match(pages, entries)
    missing = [Remark("missing-folder", detail=trouble.reason)] if trouble else []
    catalogues = with_tables(matching.catalogue, tables, found, entries)
    catalogue = gather([Catalogue([], missing), *catalogues])
    steps = found.register.steps
    progress("identifying", 0)
    with identification_in(store, afresh=afresh) as cache:
        assembly = assemble(catalogue, found.profile, found.settings, decode_steps(steps), cache)
    return Reading(assembly, entries, matching.files, trouble, max(steps, default=0))


def _current_entries(
    store: Store, found: Survey, online: Online, afresh: bool, progress: Progress
) -> tuple[dict[str, Entry] | None, AffinitasError | None]:
    if (folder := found.folder) is None:
        return None, None
    stamps = found.files
    profile, reader = found.settings.profile, f"{PROGRAM} {found.profile.digest}"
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
    known = {name: replace(last[name], stamp=_UNREAD) for name in last} if afresh else last
    advance = partial(progress, "reading")
    entries = read_files(folder, stamps, found.profile, known, progress=advance)
    if afresh or entries != last:
        store.write(FILES, Files(profile, reader, entries))
    return entries, None
