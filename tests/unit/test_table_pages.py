"""Which of a table's manuscripts a page links or withholds."""

import pytest

from affinitas.corpus import Manuscript
from affinitas.sources.description import Description
from affinitas.sources.source import Catalogue
from affinitas.sources.wordpress.table_pages import join_pages
from affinitas.sources.wordpress.tables import HiddenPage

CELLS = ["Köln, Ms. 10", "Köln, MS 10", "Köln, MS 10*", "Ulm 1.12", "Ulm 11.2", "مخطوطة ٣"]


def published(public=(), hidden=()):
    table = Catalogue([Description(Manuscript(cell, cell)) for cell in CELLS])
    pages = [Description(Manuscript(name, title, page=post)) for post, name, title in public]
    joined = join_pages(table, pages, hidden)
    return {each.manuscript.id: each.manuscript.page for each in joined.descriptions}


@pytest.mark.parametrize(
    ("page", "withheld"),
    [
        (HiddenPage(1, "x", ("Köln, MS 10",)), CELLS[:2]),
        (HiddenPage(1, "Köln, MS 10*"), ["Köln, MS 10*"]),
        (HiddenPage(1, "ulm-1-12"), ["Ulm 1.12"]),
        (HiddenPage(0, "مخطوطة-٣"), ["مخطوطة ٣"]),
        (HiddenPage(1, "", ("", "About")), []),
    ],
)
def test_a_page_that_is_not_public_withholds_every_spelling_and_no_other(page, withheld):
    assert set(CELLS) - published(hidden=[page]).keys() == set(withheld)


@pytest.mark.parametrize(
    "other", [HiddenPage(2, "u"), HiddenPage(2, "copy", ("Ulm 1.12",)), HiddenPage(0, "Ulm 1.12")]
)
def test_a_public_page_outweighs_its_draft_copy_and_the_page_that_it_replaced(other):
    assert published([(1, "u", "Ulm 1.12")], [other])["Ulm 1.12"] == 1
