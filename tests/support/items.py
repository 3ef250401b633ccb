"""Small catalogues. An item is "id == author | title | incipit", or as little as "title"."""

import csv
from collections import Counter
from statistics import fmean

from affinitas.corpus import Item, Manuscript
from affinitas.settings import Settings
from affinitas.sources.description import Description
from affinitas.sources.profile import load_profile
from affinitas.sources.source import Authority, Catalogue
from affinitas.texts.assembly import assemble
from tests.support.shared import SHARED


def item_of(line):
    if isinstance(line, Item):
        return line
    id, _, rest = line.rpartition(" == ")
    fields = [field.strip() for field in rest.split("|")]
    author, title, incipit = [*([""] * (len(fields) == 1)), *fields, ""][:3]
    return Item((id,) if id else (), author=author, title=title, incipit=incipit)


def catalogue_of(contents, authority=None):
    """From a list of items, each in a manuscript of its own, or from each manuscript's items."""
    if not isinstance(contents, dict):
        contents = {f"m{number:03}": [line] for number, line in enumerate(contents)}
    descriptions = []
    for id, lines in contents.items():
        items = tuple(map(item_of, lines))
        titles = tuple((text, item.title) for item in items for text in item.texts if item.title)
        descriptions.append(Description(Manuscript(id, id, items), titles))
    return Catalogue(descriptions, authority=authority or Authority())


def assembled(contents, decisions=(), *, authority=None, cache=None, **options):
    settings = Settings(**options)
    catalogue = catalogue_of(contents, authority)
    return assemble(catalogue, load_profile(settings.profile), settings, decisions, cache)


def texts_of(lines, decisions=(), **options):
    """The id of each item's text, or None."""
    corpus = assembled(lines, decisions, **options).corpus
    found = {manuscript.id: manuscript.texts[0] for manuscript in corpus.manuscripts}
    return [found.get(f"m{number:03}") for number in range(len(lines))]


def keyed_items(table):
    """The items of a real catalogue without their keys, the keys, and the manuscripts."""
    with (SHARED / "items" / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    items = [Item(author=row["author"], title=row["title"], incipit=row["incipit"]) for row in rows]
    return items, [row["work"] for row in rows], [row["manuscript"] for row in rows]


def links_score(texts, works, rows):
    """Precision and recall of the links from those rows. One without a text stands alone."""
    pairs = [(text or row, work) for row, (text, work) in enumerate(zip(texts, works, strict=True))]
    right = Counter(pairs)

    def share(side):
        sizes = Counter(pair[side] for pair in pairs)
        linked = [pairs[row] for row in rows if sizes[pairs[row][side]] > 1]
        return fmean((right[pair] - 1) / (sizes[pair[side]] - 1) for pair in linked)

    return share(0), share(1)


def ways_of(assembly):
    """How many items came by their texts by "id", "title" and "editor"."""
    items = (item for each in assembly.corpus.manuscripts for item in each.items)
    return Counter(item.identified_by for item in items if item.texts)
