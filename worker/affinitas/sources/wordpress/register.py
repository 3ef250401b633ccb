"""Which sites use the plugin, what their editors chose, and which manuscripts are public."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Any

import msgspec

from affinitas.errors import AffinitasError
from affinitas.languages import LANGUAGES
from affinitas.settings import Settings, check_settings
from affinitas.sources.tidy import abridge, tidy
from affinitas.sources.wordpress.database import Snapshot
from affinitas.sources.wordpress.pages import META_KEYS
from affinitas.sources.wordpress.steps import read_steps
from affinitas.sources.wordpress.tables import Uploads, read_uploads
from affinitas.sources.wordpress.values import decoded, in_language, without_entities

SETTINGS = b"affinitas_settings"
_OPTIONS = (SETTINGS, b"active_plugins", b"WPLANG", b"blogname", b"home", b"upload_path")
_NETWORK_OPTIONS = (b"active_sitewide_plugins", b"WPLANG")
_PLUGIN = b'/affinitas.php"'  # in a serialised list; its folder may have any name
# A request may delete a page and make another. After this long it is taken to have died.
LEAVING_SECONDS = 30


@dataclass(frozen=True)
class Register:
    """One site at one moment. It can be read, and a withdrawal seen, with wrong settings too."""

    site: int
    options: dict[bytes, bytes]
    parents: list[int] | None  # None where every post of the type is a manuscript
    checksums: dict[int, int]  # for each public manuscript's page, of all that is read from it
    replaced: frozenset[int]  # deleted pages, for which a public one with the same id answers
    leaving: frozenset[int]  # pages that a request under way has taken away, and may yet replace
    uploads: Uploads
    steps: dict[int, bytes]  # the editors' decisions on texts

    def withdrawn(self, pages: Set[int]) -> Set[int]:
        return pages - self.checksums.keys() - self.replaced

    def settings(self) -> Settings:
        if (stored := _stored(self.options)) is None:
            reason = "The option affinitas_settings holds no JSON object"
            raise AffinitasError("settings", reason, "save the settings in WordPress again")
        spoken = self.options.get(b"WPLANG", b"").decode(errors="replace").partition("_")[0]
        language = spoken if spoken in LANGUAGES else "en"
        settings = check_settings({"version": 1, "language": language} | stored)
        if self.parents == [] and not self.uploads.tables:
            raise AffinitasError(
                "no-parent",
                f"There is no {settings.post_type} with the path {settings.parent!r}",
                "choose the manuscripts' parent in the settings, or upload a table",
            )
        return settings

    def origin(self, language: str) -> str:
        """The site's name or address, for the line to cite."""
        name = in_language(decoded(self.options.get(b"blogname", b"")), language)
        home = decoded(self.options.get(b"home", b""))
        return abridge(tidy(without_entities(name)) or tidy(home), 200)


def site_numbers(database: Snapshot) -> list[int]:
    if not database.has_table("blogs"):
        return [1]
    query = f"SELECT blog_id FROM {database.table('blogs')} ORDER BY blog_id"
    return [site for (site,) in database.rows(query)]


def read_register(database: Snapshot, site: int, *, checksums: bool = True) -> Register | None:
    """None for a site that is not active. Without `checksums` it is quicker: they are 0, and
    there are no steps."""
    if (options := active_options(database, site)) is None:
        return None
    stored, defaults = _stored(options) or {}, Settings()
    post_type, path = (
        value if isinstance(value := stored.get(key), str) else getattr(defaults, key)
        for key in ("post_type", "parent")
    )
    parents = _parents(database, site, post_type, path) if path else None
    pages = {} if parents == [] else _public_pages(database, site, post_type, parents, checksums)
    replaced = frozenset(old for old, heir in _successions(database, site) if heir in pages)
    uploads = read_uploads(database, site, post_type)
    leaving, steps = _leaving(database, site), read_steps(database, site) if checksums else {}
    return Register(site, options, parents, pages, replaced, leaving, uploads, steps)


def active_options(database: Snapshot, site: int) -> dict[bytes, bytes] | None:
    """None unless the site is open and the plugin is active on it."""
    shared: tuple[Any, ...] = ()
    if database.has_table("blogs"):
        network = database.rows(
            f"SELECT site_id FROM {database.table('blogs')}"
            " WHERE blog_id = %s AND archived = '0' AND spam = 0 AND deleted = 0",
            site,
        )
        if not network:
            return None
        shared = database.rows(
            f"SELECT meta_key, {database.text('meta_value')} FROM {database.table('sitemeta')}"
            " WHERE site_id = %s AND meta_key IN %s",
            network[0][0],
            [name.decode() for name in _NETWORK_OPTIONS],
        )
    elif site != 1:
        return None
    own = database.rows(
        f"SELECT option_name, {database.text('option_value')}"
        f" FROM {database.table('options', site)} WHERE option_name IN %s",
        [name.decode() for name in _OPTIONS],
    )
    options = dict(shared) | dict(own)
    plugins = options.pop(b"active_plugins", b"") + options.pop(b"active_sitewide_plugins", b"")
    return options if _PLUGIN in plugins else None


def _stored(options: dict[bytes, bytes]) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(decoded(options.get(SETTINGS) or b"{}"), type=dict[str, Any])
    except msgspec.DecodeError, RecursionError:
        return None


def _successions(database: Snapshot, site: int) -> tuple[tuple[Any, ...], ...]:
    """Pairs of a page that is gone and its heir, as the plugin's succession.php notes them."""
    return database.rows(
        f"SELECT CAST(meta_value AS UNSIGNED), post_id FROM {database.table('postmeta', site)}"
        f" LEFT JOIN {database.table('posts', site)}"
        " ON ID = CAST(meta_value AS UNSIGNED) AND post_status <> 'trash'"
        " WHERE meta_key = '_affinitas_earlier_page' AND ID IS NULL"
    )


def _leaving(database: Snapshot, site: int) -> frozenset[int]:
    """The plugin's withdrawal.php writes the time, and then the post ids."""
    rows = database.rows(
        f"SELECT {database.text('option_value')} FROM {database.table('options', site)}"
        " WHERE option_name LIKE %s AND option_value + %s > UNIX_TIMESTAMP()",
        r"affinitas\_leaving\_%",
        LEAVING_SECONDS,
    )
    return frozenset(int(post) for (row,) in rows for post in row.split()[1:] if post.isdigit())


def _parents(database: Snapshot, site: int, post_type: str, path: str) -> list[int]:
    """The posts at a path, whatever their status: a draft may share a published page's."""
    found = [0]
    for slug in path.split("/"):
        rows = database.rows(
            f"SELECT ID FROM {database.table('posts', site)}"
            " WHERE post_parent IN %s AND post_type = BINARY %s AND post_name = BINARY %s",
            found,
            post_type,
            slug,
        )
        if not (found := sorted(post for (post,) in rows)):
            break
    return found


def _public_pages(
    database: Snapshot, site: int, post_type: str, parents: list[int] | None, checksums: bool
) -> dict[int, int]:
    posts = database.table("posts", site)
    # To SQL, a password of spaces equals the empty one.
    public = (
        "post_type = BINARY %s AND post_status = BINARY 'publish' AND LENGTH(post_password) = 0"
        " AND (%s OR post_parent IN %s)"
    )
    scope = (post_type, parents is None, parents or [0])
    if not checksums:
        return {
            post: 0 for (post,) in database.rows(f"SELECT ID FROM {posts} WHERE {public}", *scope)
        }
    # Meta changes leave no date, so the server digests the rows; only changed ones are fetched.
    columns = ("post_name", "post_title", "meta_id", "meta_key", "meta_value")
    row = ", ".join(f"CAST({column} AS BINARY)" for column in columns)
    digest = f"CAST(CONV(LEFT(SHA2(CONCAT_WS(0x00, {row}), 256), 15), 16, 10) AS UNSIGNED)"
    rows = database.rows(
        f"SELECT ID, BIT_XOR({digest}) FROM {posts}"
        f" LEFT JOIN {database.table('postmeta', site)} ON post_id = ID AND meta_key IN %s"
        f" WHERE {public} GROUP BY ID ORDER BY ID",
        META_KEYS,
        *scope,
    )
    return dict(rows)
