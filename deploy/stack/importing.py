"""Many manuscripts at once. The rows go straight into the database, so no hook fires."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from affinitas.corpus import Manuscript
from affinitas.sources.profile import load_profile
from affinitas.sources.tei.source import TeiSource
from affinitas.sources.wordpress.typed import rows_of
from stack.blog import Blog


@dataclass(frozen=True)
class Page:
    id: str
    title: str
    meta: Mapping[str, Sequence[str]] = field(default_factory=dict)  # a key's rows, in order
    content: str = ""


def import_pages(blog: Blog, pages: Iterable[Page]) -> dict[str, int]:
    """A published child of `mss` for each id that has no page yet. Returns their post ids."""
    return dict(blog.php_file("import.php", pages=[vars(page) for page in pages]))


def import_tei(
    blog: Blog, folder: Path, profile: str = "tei", as_meta: bool = False
) -> dict[str, int]:
    """A page for each description: with its id alone, or with all that post meta can hold."""
    return import_pages(
        blog,
        (
            Page(manuscript.id, manuscript.label, meta_of(manuscript) if as_meta else {})
            for manuscript in read_manuscripts(folder, profile)
        ),
    )


def read_manuscripts(folder: Path, profile: str) -> list[Manuscript]:
    """One for each description: only the worker joins those of one codex, once they have pages."""
    catalogue = TeiSource(folder, prose=False).read(load_profile(profile), lambda fraction: None)
    return [description.manuscript for description in catalogue.descriptions]


def meta_of(manuscript: Manuscript) -> dict[str, list[str]]:
    single = {
        "head-title-main": manuscript.label,
        "origDate-notBefore": manuscript.not_before,
        "origDate-notAfter": manuscript.not_after,
        "origPlace": manuscript.place,
    }
    rows = rows_of(manuscript)
    return {"msitem-corresp": rows} | {key: [str(value)] for key, value in single.items() if value}
