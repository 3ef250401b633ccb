"""What holds for every source: one catalogue, written in each way, reads the same."""

import json
from contextlib import ExitStack
from dataclasses import replace

import pytest
from lxml import etree
from lxml.builder import ElementMaker

from affinitas.jobs.environment import read_environment
from affinitas.settings import Settings
from affinitas.sources.gathering import gather
from affinitas.sources.profile import load_profile
from affinitas.sources.tables.source import TableSource
from affinitas.sources.tei.source import TeiSource
from affinitas.sources.wordpress.database import snapshot
from affinitas.sources.wordpress.register import read_register
from affinitas.sources.wordpress.source import WordPressSource
from affinitas.texts.assembly import assemble
from tests.support.admin import AWKWARD
from tests.support.tables import write_table

E = ElementMaker(namespace="http://www.tei-c.org/ns/1.0")
# For each manuscript its date, its place and its items: id, author and title.
CATALOGUE = {
    "aachen": (
        "801-850",
        "perhaps Köln",
        [("BK.139", "", ""), ("", "Beda", "De temporum ratione"), ("w2", "", ""), ("w2", "", "")],
    ),
    "bamberg": ("1150", "", [("", "Beda", "De Temporum  Ratione"), ("bk_139", "", "")]),
    "corbie": ("long ago", AWKWARD, [("w2", "", ""), ("", "Ælfric", AWKWARD)]),
    "dijon": ("", "Mu\u0308nchen", []),
}


def as_tei(folder):
    for name, (date, place, items) in CATALOGUE.items():
        listed = [
            E.msItem(E.author(author), E.title(title))
            if title
            else E.msItem(E.title(key=text), corresp=text)
            for text, author, title in items
        ]
        description = E.msDesc(
            E.msIdentifier(E.idno(name)),
            E.msContents(*listed),
            E.history(E.origin(E.origDate(date), E.origPlace(place))),
        )
        root = E.TEI(E.teiHeader(E.fileDesc(E.sourceDesc(description))))
        root.set("{http://www.w3.org/XML/1998/namespace}id", name)
        (folder / f"{name}.xml").write_bytes(etree.tostring(root))
    return TeiSource(folder)


def as_table(path):
    rows = [
        [name, date, place, *item]
        for name, (date, place, items) in CATALOGUE.items()
        for item in items or [("", "", "")]
    ]
    headers = ["manuscript", "date", "place", "text", "author", "title"]
    return TableSource(write_table(path, [headers, *rows]))


def as_pages(site, cleanup):
    for name, (date, place, items) in CATALOGUE.items():
        rows = [text or json.dumps({"author": a, "title": title}) for text, a, title in items]
        meta = {"origDate-notBefore": date, "origDate-notAfter": date, "origPlace": place}
        site.add_manuscript(name, rows, meta)
    database = cleanup.enter_context(snapshot(read_environment(site.worker_environment).database))
    return WordPressSource(database, read_register(database, 1))


@pytest.fixture(
    scope="module",
    params=["tei", "csv", "xlsx", "ods", pytest.param("wordpress", marks=pytest.mark.slow)],
)
def read(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    with ExitStack() as cleanup:
        if request.param == "wordpress":
            source = as_pages(request.getfixturevalue("module_site"), cleanup)
        else:
            source = (
                as_tei(folder)
                if request.param == "tei"
                else as_table(folder / f"t.{request.param}")
            )

        # A new one each time, as WordPress's keeps what it read with one profile.
        def read(profile="tei", progress=lambda fraction: None):
            fresh = replace(source, pages={}) if request.param == "wordpress" else source
            return fresh.read(load_profile(profile), progress)

        yield read


def manuscripts(catalogue):
    return {each.manuscript.id: each.manuscript for each in catalogue.descriptions}


def assembled(catalogue, profile="tei"):
    return assemble(gather([catalogue]), load_profile(profile), Settings(profile=profile))


def test_every_item_comes_in_the_order_of_the_codex(read):
    found = manuscripts(read())
    assert found.keys() == CATALOGUE.keys()
    assert [(item.texts, item.author, item.title) for item in found["aachen"].items] == [
        (("BK.139",), "", ""),
        ((), "Beda", "De temporum ratione"),
        (("w2",), "", ""),
        (("w2",), "", ""),
    ]


def test_dates_are_years_and_words_stay_the_catalogues_own(read):
    found = manuscripts(read())
    assert {name: (m.not_before, m.not_after, m.place) for name, m in found.items()} == {
        "aachen": (801, 850, "perhaps Köln"),
        "bamberg": (1150, 1150, ""),
        "corbie": (None, None, AWKWARD),
        "dijon": (None, None, "München"),
    }
    assert found["corbie"].items[1].title == AWKWARD


def test_the_profile_spells_the_ids(read):
    found = manuscripts(read("capitularia"))
    assert found["aachen"].texts == found["bamberg"].texts == ("BK.139",)


def test_items_without_an_id_are_identified(read):
    corpus = assembled(read()).corpus
    aachen, bamberg, _ = corpus.manuscripts
    assert aachen.items[1].texts == bamberg.items[0].texts != ()
    assert sum(text.inferred for text in corpus.texts) == 2


def test_what_cannot_be_used_is_named(read):
    remarks = {(each.kind, each.manuscript) for each in assembled(read()).remarks}
    assert {("unreadable-date", "corbie"), ("no-texts", "dijon")} <= remarks


def test_reading_again_gives_the_same_and_tells_its_progress(read):
    fractions = []
    assert read(progress=fractions.append) == read()
    assert fractions == sorted(fractions)
    assert all(0 <= fraction <= 1 for fraction in fractions)
