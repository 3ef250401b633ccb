"""A site's uploaded tables: previews of those that wait, and the rows of those confirmed."""

from collections.abc import Sequence

import msgspec
from redis.client import Pipeline

from affinitas import __version__
from affinitas.jobs.environment import Environment
from affinitas.jobs.link import Link
from affinitas.jobs.store import Store
from affinitas.jobs.survey import Survey
from affinitas.present.table_preview import shown
from affinitas.records import Record
from affinitas.sources.profile import Profile, load_profile
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Catalogue
from affinitas.sources.tables.faults import TableError
from affinitas.sources.tables.preview import Preview, preview
from affinitas.sources.tables.sheets import read_sheets
from affinitas.sources.tables.source import catalogue_of
from affinitas.sources.tei.folder import Entry
from affinitas.sources.wordpress.database import Snapshot, snapshot
from affinitas.sources.wordpress.register import read_register
from affinitas.sources.wordpress.table_pages import join_pages, named_by_tables
from affinitas.sources.wordpress.tables import HiddenPage, Upload, contents_of

TABLES = Record("tables", dict[str, Catalogue])


def write_previews(environment: Environment, site: int) -> None:
    """Before the build, which may be long or fail. Redis holds one for each waiting upload."""
    link = Link(environment)
    key = link.key("previews", site)
    with snapshot(environment.database) as database:
        register = read_register(database, site, checksums=False)
    waiting = {t.id: t for t in register.uploads.tables if not t.confirmed} if register else {}
    if (known := link.transact(lambda redis: redis.hkeys(key))) is None:
        return
    if stale := set(known[0]) - waiting.keys():
        link.transact(lambda redis: redis.hdel(key, *stale))
    if not (register and waiting):
        return
    settings = register.settings()
    profile = load_profile(settings.profile, environment.profiles)
    reader = f"{__version__} {profile.digest} {settings.identify}"
    read_by = link.key("previewed", site)
    unchanged = link.transact(lambda redis: redis.set(read_by, reader, get=True)) == [reader]
    previews = {
        upload.id: msgspec.json.encode(
            shown(_preview(environment, site, upload, profile), settings)
        )
        for upload in waiting.values()
        if not (unchanged and upload.id in known[0])
    }

    def store(redis: Pipeline) -> None:
        for identifier, encoded in previews.items():
            redis.hset(key, identifier, encoded.decode())

    link.transact(store)


def _preview(environment: Environment, site: int, upload: Upload, profile: Profile) -> Preview:
    try:
        with snapshot(environment.database) as database:
            contents = contents_of(database, site, upload)
        return preview(upload.name, read_sheets(upload.name, contents), upload.columns, profile)
    except TableError as error:
        return Preview(error=error)


def current_tables(
    database: Snapshot, store: Store, found: Survey, afresh: bool
) -> list[Catalogue]:
    """One for each confirmed table. Only new ones are read."""
    stored = store.read(TABLES) or {}
    tables, kept = [], {}
    for upload in found.register.uploads.confirmed:
        key = f"{found.profile.digest} {upload.id}"
        try:
            if afresh or (table := stored.get(key)) is None:
                sheets = read_sheets(
                    upload.name, contents_of(database, found.register.site, upload)
                )
                table = catalogue_of(upload.name, sheets, upload.columns or {}, found.profile)
            kept[key] = table
        except TableError as error:
            table = Catalogue([], [Remark("broken-table", detail=error.reason)], files=1)
        tables.append(table)
    if kept != stored:
        store.write(TABLES, kept)
    return tables


def with_tables(
    site: Catalogue, tables: Sequence[Catalogue], found: Survey, entries: dict[str, Entry] | None
) -> list[Catalogue]:
    """The pages' catalogue, and of each table the rows that may be published."""
    uploads = found.register.uploads
    # A table may name a page's manuscript as only that page's TEI file does.
    files = (entries or {}).values() if tables else ()
    labels = {d.manuscript.id: d.manuscript.label for file in files for d in file.descriptions}
    hidden = [HiddenPage(p.post, p.id, (*p.titles, labels.get(p.id, ""))) for p in uploads.hidden]
    public = [
        join_pages(table, site.descriptions, hidden + [HiddenPage(0, n) for n in upload.deleted])
        for upload, table in zip(uploads.confirmed, tables, strict=True)
    ]
    return [named_by_tables(site, public), *public]
