"""The tables that editors have uploaded. They lie in options, as docs/tables.md describes."""

import base64
import binascii
import hashlib
from contextlib import suppress
from typing import Annotated
from urllib.parse import unquote

import msgspec
from msgspec import Meta, Struct

from affinitas.sources.tables.faults import TableError
from affinitas.sources.tidy import tidy
from affinitas.sources.wordpress.database import Snapshot
from affinitas.sources.wordpress.values import decoded, in_language, without_entities

_INDEX = "affinitas_tables"
_NAMING_KEYS = ("tei-xml-id", "head-title-main")


class Upload(Struct, frozen=True):
    """Other columns or another file make another upload, with another id."""

    id: str
    name: str
    file: str  # names the options that hold its pieces
    pieces: Annotated[int, Meta(ge=0, le=1000)]
    sha256: str
    confirmed: bool = False
    columns: dict[str, str] | None = None  # None until somebody has chosen
    deleted: tuple[str, ...] = ()  # ids and titles of the pages deleted since it was confirmed


class HiddenPage(Struct, frozen=True, order=True):
    post: int  # 0 if it was deleted
    id: str
    titles: tuple[str, ...] = ()


class Uploads(Struct, frozen=True):
    tables: tuple[Upload, ...] = ()
    hidden: tuple[HiddenPage, ...] = ()  # the pages that are not public

    @property
    def confirmed(self) -> list[Upload]:
        return [table for table in self.tables if table.confirmed]

    def withdraws_from(self, earlier: Uploads) -> bool:
        """Whether rows that were public then may not be so now."""
        now = {table.id: table.deleted for table in self.confirmed}
        return any(now.get(table.id) != table.deleted for table in earlier.confirmed) or bool(
            earlier.confirmed and set(self.hidden) - set(earlier.hidden)
        )


def read_uploads(database: Snapshot, site: int, post_type: str) -> Uploads:
    try:
        uploads = msgspec.json.decode(_option(database, site, _INDEX) or b"{}", type=Uploads)
    except msgspec.DecodeError, UnicodeError:  # spoilt by hand: it confirms nothing
        return Uploads()
    hidden = _hidden_pages(database, site, post_type) if uploads.confirmed else ()
    return Uploads(uploads.tables, hidden)


def contents_of(database: Snapshot, site: int, upload: Upload) -> bytes:
    """One query for each piece, so that none nears the server's max_allowed_packet."""
    names = (f"affinitas_table_{upload.file}_{number}" for number in range(upload.pieces))
    with suppress(binascii.Error):
        contents = b"".join(base64.b64decode(_option(database, site, name)) for name in names)
        if hashlib.sha256(contents).hexdigest() == upload.sha256:
            return contents
    raise TableError("table-lost", {"file": upload.name})


def _option(database: Snapshot, site: int, name: str) -> bytes:
    query = f"SELECT option_value FROM {database.table('options', site)} WHERE option_name = %s"
    return b"".join(value for (value,) in database.rows(query, name))


def _hidden_pages(database: Snapshot, site: int, post_type: str) -> tuple[HiddenPage, ...]:
    """Under any parent, so that moving or losing the parent does not publish their rows."""
    rows = database.rows(
        f"SELECT ID, {database.text('post_name')}, {database.text('post_title')},"
        f" meta_key, LEFT({database.text('meta_value')}, 2000) FROM {database.table('posts', site)}"
        f" LEFT JOIN {database.table('postmeta', site)} ON post_id = ID AND meta_key IN %s"
        " WHERE post_type = BINARY %s AND post_status != 'auto-draft'"
        " AND (post_status != BINARY 'publish' OR LENGTH(post_password) > 0)"
        " ORDER BY ID, meta_id",
        _NAMING_KEYS,
        post_type,
    )
    pages: dict[int, HiddenPage] = {}
    for post, slug, title, key, value in rows:
        name = tidy(unquote(decoded(slug))).removesuffix("__trashed")
        page = pages.get(post) or HiddenPage(post, name, (_words(title),))
        if key == _NAMING_KEYS[0].encode() and value.strip():
            pages[post] = HiddenPage(post, _words(value), (*page.titles, page.id))
        else:
            pages[post] = HiddenPage(post, page.id, (*page.titles, _words(value)))
    return tuple(pages.values())


def _words(stored: bytes) -> str:
    return tidy(without_entities(in_language(decoded(stored), "")))
