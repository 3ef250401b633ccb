"""The demo's pages and settings. A later start keeps what its user has changed."""

import sys
from html import escape
from pathlib import Path
from string import Template

from affinitas.sources.tei.source import profile_with_texts
from sample.catalogue import invent
from sample.pages import install
from sample.tei import NOTICE
from stack.importing import Page, import_pages, read_manuscripts
from stack.site import Site

HERE = Path(__file__).parent
THEME = HERE / "affinitas-demo"
TITLES = frozendict(
    home="Which texts travel together?",
    mss="Manuscripts",
    collections="Collections",
    families="Families",
    downloads="Downloads",
)


def fill_with_sample(site: Site, tei: Path) -> None:
    if _is_furnished(site):
        return
    sample = invent()
    install(site, sample, tei)
    site.configure(
        names=[
            {"kind": "collection", "name": name, "members": texts}
            for name, texts in sample.collections.items()
        ]
    )
    _furnish(site, "Invented sample", NOTICE)


def fill_with_catalogue(site: Site, tei: Path) -> None:
    profile = site.php(r"return Affinitas\settings()['profile'];")
    manuscripts = read_manuscripts(tei, profile)
    import_pages(site, (Page(manuscript.id, manuscript.label) for manuscript in manuscripts))
    has_ids = any(manuscript.texts for manuscript in manuscripts)
    if not has_ids and (better := profile_with_texts(tei, profile)):
        print(
            f"The profile {profile} finds no id of a text; try --profile {better}.", file=sys.stderr
        )
    elif not any(manuscript.items for manuscript in manuscripts):
        print(f"No description in {tei} lists any contents.", file=sys.stderr)
    if not _is_furnished(site):
        _furnish(site, "Your catalogue", f"Made from the TEI files in the folder “{tei.name}”.")


def _is_furnished(site: Site) -> bool:
    return bool(site.php("return get_option( 'demo_furnished' );"))


def _furnish(site: Site, tagline: str, source: str) -> None:
    parent = site.php("return get_page_by_path( 'mss' )->ID;")
    pages = [
        {
            "post_name": slug,
            "post_title": title,
            "post_content": Template((HERE / f"pages/{slug}.html").read_text()).substitute(
                source=escape(source), parent=parent
            ),
        }
        for slug, title in TITLES.items()
    ]
    site.configure(append_relatives=True)
    site.php("require $script;", script=str(HERE / "furnish.php"), pages=pages, tagline=tagline)
