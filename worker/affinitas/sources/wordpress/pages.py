"""What a manuscript's page says of it: its id, its title and its post meta."""

from collections import defaultdict
from collections.abc import Mapping
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from affinitas.sources.description import Description
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.tidy import abridge, tidy
from affinitas.sources.wordpress.database import Snapshot
from affinitas.sources.wordpress.typed import describe_typed
from affinitas.sources.wordpress.values import decoded, in_language, strings_in, without_entities

TEXTS = "msitem-corresp"
SINGLE = ("tei-xml-id", "head-title-main", "origDate-notBefore", "origDate-notAfter", "origPlace")
META_KEYS = (TEXTS, *SINGLE)
PAGES_PER_QUERY = 1000
META_BYTES = 8 * 2**20  # of one page: twice what the plugin lets a list take


class Page(Struct, frozen=True, gc=False, array_like=True):
    checksum: int
    description: Description


def read_pages(
    database: Snapshot,
    site: int,
    checksums: Mapping[int, int],
    profile: Profile,
    language: str,
    known: Mapping[int, Page],
) -> dict[int, Page]:
    """A page for each checksum. Only those that differ from `known` are read."""
    changed = [
        post for post, now in checksums.items() if post not in known or known[post].checksum != now
    ]
    fresh = {}
    for start in range(0, len(changed), PAGES_PER_QUERY):
        posts = changed[start : start + PAGES_PER_QUERY]
        meta = defaultdict(list)
        for post, key, value in database.rows(
            f"SELECT post_id, meta_key, LEFT({database.text('meta_value')}, {META_BYTES + 1})"
            f" FROM {database.table('postmeta', site)}"
            " WHERE post_id IN %s AND meta_key IN %s ORDER BY meta_id",
            posts,
            META_KEYS,
        ):
            meta[post].append((decoded(key), value))
        for post, slug, title in database.rows(
            f"SELECT ID, {database.text('post_name')}, {database.text('post_title')}"
            f" FROM {database.table('posts', site)} WHERE ID IN %s",
            posts,
        ):
            described = _describe(post, slug, title, meta[post], profile, language)
            fresh[post] = Page(checksums[post], described)
    # A table without transactions may have lost a page since its checksum was taken.
    return {post: page for post in checksums if (page := fresh.get(post) or known.get(post))}


def _describe(
    post: int,
    slug: bytes,
    title: bytes,
    meta: list[tuple[str, bytes]],
    profile: Profile,
    language: str,
) -> Description:
    rows: dict[str, list[str]] = defaultdict(list)
    remarks = []
    if sum(len(value) for _, value in meta) > META_BYTES:
        detail = f"its meta is larger than {META_BYTES // 2**20} MB"
        remarks.append(Remark("too-many-texts", detail=detail))
        meta = [(key, value[:1000]) for key, value in meta if key == SINGLE[0]][:1]
    for key, value in meta:
        try:
            rows[key] += filter(str.strip, strings_in(value))
        except ValueError:
            remarks.append(Remark("unrecognised", text=abridge(tidy(decoded(value)), 80)))
    identifier, label, not_before, not_after, place = (
        tidy(in_language(rows[key][0], language)) if rows[key] else "" for key in SINGLE
    )
    description = describe_typed(
        identifier or tidy(unquote(decoded(slug))) or str(post),
        label or without_entities(in_language(decoded(title), language)),
        rows[TEXTS],
        not_before,
        not_after,
        place,
        profile,
    )
    return Description(
        replace(description.manuscript, page=post), remarks=(*description.remarks, *remarks)
    )
