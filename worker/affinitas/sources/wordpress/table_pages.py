"""A table's manuscripts meet the pages: a public one is linked, any other withholds the rows."""

import re
from collections.abc import Iterable, Sequence

from anyascii import anyascii
from msgspec.structs import replace

from affinitas.sources.description import Description
from affinitas.sources.remarks import Remark
from affinitas.sources.shelfmarks import tokens
from affinitas.sources.source import Catalogue
from affinitas.sources.wordpress.tables import HiddenPage

type Page = Description | HiddenPage


def join_pages(
    table: Catalogue, public: Sequence[Description], hidden: Iterable[HiddenPage]
) -> Catalogue:
    """What of a table may be published. A manuscript with a page is prepared for `gather` to
    merge with that page's description."""
    public_ids = {page.manuscript.id for page in public}
    others = [page for page in hidden if page.id not in public_ids]  # not a public page's copy
    existing = _Index([*public, *(page for page in others if page.post)], table)
    deleted = _Index([page for page in others if not page.post], table)

    descriptions, remarks = [], list(table.remarks)
    for description in table.descriptions:
        cell = description.manuscript.id
        match existing.page_of(cell) or deleted.page_of(cell):
            case HiddenPage(post=0):
                remarks.append(Remark("deleted-page", cell, file=description.file))
            case HiddenPage(post=post):
                remarks.append(Remark("withheld-rows", cell, post, description.file))
            case Description() as page:
                descriptions.append(_on_page(description, page))
            case None:
                descriptions.append(description)
    return replace(table, descriptions=descriptions, remarks=remarks)


def named_by_tables(site: Catalogue, tables: Sequence[Catalogue]) -> Catalogue:
    """A page that lists nothing itself takes the id that a table gives its manuscript."""
    ids = {d.manuscript.page: d.manuscript.id for table in tables for d in table.descriptions}
    descriptions = [
        replace(each, manuscript=replace(each.manuscript, id=ids[each.manuscript.page]))
        if each.manuscript.page in ids
        else each
        for each in site.descriptions
    ]
    return replace(site, descriptions=descriptions)


def _on_page(description: Description, page: Description) -> Description:
    own, other = description.manuscript, page.manuscript
    identifier = other.id if other.items else own.id
    return replace(description, manuscript=replace(own, id=identifier, page=other.page))


class _Index:
    """Pages by id, by title, by either as a shelfmark however spelled, and at last as a slug."""

    def __init__(self, pages: Iterable[Page], table: Catalogue) -> None:
        cells = {each.manuscript.id for each in table.descriptions}
        self.pages: dict[tuple[str, ...], Page] = {}
        for page in pages:
            identifier, *titles = names = _names(page)
            self.pages.setdefault(("id", identifier), page)
            for title in titles:
                self.pages.setdefault(("title", title), page)
            for name in filter(None, names):
                self.pages.setdefault(("shelfmark", *tokens(name)), page)
            if cells.isdisjoint(names):  # the page of "10" is not also that of "10*"
                for slug in filter(None, map(_as_slug, names)):
                    # Where it is a mere likeness, the page that withholds wins.
                    if isinstance(page, HiddenPage) or ("slug", slug) not in self.pages:
                        self.pages["slug", slug] = page

    def page_of(self, cell: str) -> Page | None:
        keys = ("id", cell), ("title", cell), ("shelfmark", *tokens(cell)), ("slug", _as_slug(cell))
        return next((self.pages[key] for key in keys if key in self.pages), None)


def _names(page: Page) -> tuple[str, ...]:
    if isinstance(page, HiddenPage):
        return (page.id, *page.titles)
    return (page.manuscript.id, page.manuscript.label)


def _as_slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z]+|\d+", anyascii(name).lower()))
