"""What a TEI file says, however it was saved."""

import os
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from affinitas.cli.catalogue import read_catalogue
from affinitas.corpus import Item
from affinitas.settings import Settings
from affinitas.sources.profile import load_profile
from affinitas.sources.tei.document import describe
from affinitas.sources.tei.folder import descriptions_of, read_files, scan
from tests.support.corpora import contents_of, tei_around, write_catalogue

DESCRIPTION = tei_around(
    """
<msIdentifier><settlement>Köln</settlement><repository>Dom</repository><idno>117</idno></msIdentifier>
<msContents>
  <msItem n="1"><locus from="1r" to="4v"/><title key="Règle">La
    Règle</title></msItem>
  <msItem n="2"><title>Calendar</title></msItem>
  <msItem><title ref="#A B#prologue"/><msItem><title corresp="A">Alpha</title></msItem></msItem>
</msContents>
<history><origin>
  <origDate notBefore="0801" notAfter="0850"/><origPlace>Liège</origPlace>
</origin></history>
""",
    "köln-117",
)


def read(folder, **settings):
    return read_catalogue(folder, Settings(identify="ids", **settings), prose=False)


def read_one(folder, contents, name="one.xml", **settings):
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return read(folder, **settings)


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{DESCRIPTION}'.encode(encoding)


def test_a_description(tmp_path):
    corpus = read_one(tmp_path, DESCRIPTION).corpus
    (manuscript,) = corpus.manuscripts
    assert (manuscript.id, manuscript.label) == ("köln-117", "Köln, Dom, 117")
    assert (manuscript.not_before, manuscript.not_after, manuscript.place) == (801, 850, "Liège")
    assert manuscript.items == (
        Item(("Règle",), "1", "1r-4v", title="La Règle"),
        Item((), "2", heading="Calendar", title="Calendar"),
        Item(("A", "B"), "3"),
        Item(("A",), "4", title="Alpha", depth=1),
    )
    assert [text.label for text in corpus.texts] == ["Alpha", "B", "La Règle"]


SAVED_AS = {
    "UTF-16": declared("UTF-16"),
    "UTF-16 undeclared": DESCRIPTION.encode("utf-16"),
    "Latin-1": declared("ISO-8859-1"),
    "byte-order mark": DESCRIPTION.encode("utf-8-sig"),
    "CRLF": DESCRIPTION.replace("\n", "\r\n"),
    "prefix": re.sub("<(/?)", r"<\1tei:", DESCRIPTION).replace("xmlns=", "xmlns:tei="),
    "no namespace": re.sub(' xmlns="[^"]*"', "", DESCRIPTION),
    "decomposed": unicodedata.normalize("NFD", DESCRIPTION),
    "from and to": DESCRIPTION.replace("notBefore", "from").replace("notAfter", "to"),
    "comments": DESCRIPTION.replace("Köln<", "K<!-- ? -->öln<"),
    "entity": '<!DOCTYPE TEI [<!ENTITY k "Köln">]>' + DESCRIPTION.replace("Köln<", "&k;<"),
    "repeated xml:id": DESCRIPTION.replace("<msItem n", '<msItem xml:id="i" n'),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_any_way_of_saving_gives_the_same(tmp_path, form):
    clean = read_one(tmp_path / "clean", DESCRIPTION)
    assert read_one(tmp_path / "other", SAVED_AS[form], "ONE.XML") == clean


@pytest.mark.parametrize(
    "title",
    [
        "Lat. <hi>1</hi>",
        'Lat. 1 <ref subtype="mss" target="other">Lat. 2</ref>',
        "Lat. 1 <origDate>850</origDate> (Bischoff)",
    ],
)
def test_a_label_is_the_manuscripts_own_name(tmp_path, title):
    source = tei_around(f'<head><title type="main">{title}</title></head>{contents_of("A")}')
    assert read_one(tmp_path, source).corpus.manuscripts[0].label == "Lat. 1"


def test_a_shelfmark_that_names_its_library_is_not_told_it_again(tmp_path):
    assembly = read_one(tmp_path, DESCRIPTION.replace("<idno>", "<idno>Dom "))
    assert assembly.corpus.manuscripts[0].label == "Köln, Dom 117"


def test_a_description_without_texts_has_its_label(tmp_path):
    read_one(tmp_path, tei_around("<msIdentifier><idno>Cod. 1</idno></msIdentifier>"))
    entries = read_files(tmp_path, scan(tmp_path), load_profile("tei"), {})
    assert entries["one.xml"].descriptions[0].manuscript.label == "Cod. 1"


PIECES = st.sampled_from(["rubric", "e\u0301", " ", "\n" + 30 * " ", 40 * "\u200b"])


@given(st.lists(PIECES, min_size=30, max_size=90))
def test_a_heading_is_the_same_whether_or_not_all_prose_is_read(pieces):
    file = tei_around(f"<msItem><p>{''.join(pieces)}</p></msItem>{contents_of(['A'])}")
    brief, whole = (
        describe(etree.fromstring(file), "one", load_profile("tei"), prose=prose)[0].manuscript
        for prose in (False, True)
    )
    assert brief.items[0].heading == whole.items[0].heading


def test_backups_and_other_xml_are_no_manuscripts(tmp_path):
    for name in ["one.xml~", "one.xml.bak", "#one.xml#", "._one.xml", "~$one.xml"]:
        (tmp_path / name).write_text("<broken")
    (tmp_path / "list.xml").write_text("<TEI/>")
    assembly = read_one(tmp_path, DESCRIPTION)
    assert len(assembly.corpus.manuscripts) == 1
    assert [(each.kind, each.file) for each in assembly.remarks] == [("other-file", "list.xml")]


@pytest.mark.parametrize(("names", "winner"), [("a m z", "m"), ("z b c", "b")])
def test_of_files_with_one_id_the_namesake_wins_else_the_first(tmp_path, names, winner):
    for name in names.split():
        (tmp_path / f"{name}.xml").write_text(tei_around(contents_of([name]), "m"))
    assembly = read(tmp_path)
    assert [manuscript.texts for manuscript in assembly.corpus.manuscripts] == [(winner,)]
    assert [(f.kind, f.other) for f in assembly.remarks] == [
        ("duplicate-file", f"{winner}.xml")
    ] * 2


def test_a_name_that_is_not_utf8_is_read(tmp_path):
    assembly = read_one(tmp_path, tei_around(contents_of("A")), os.fsdecode(b"k\xf6ln.xml"))
    assert assembly.corpus.manuscripts[0].id == "k\\xf6ln"


def test_date_and_place_are_those_of_the_parts_with_texts(tmp_path):
    def part(texts, year, place):
        origin = f'<origin><origDate when="{year}"/><origPlace>{place}</origPlace></origin>'
        return f"<msPart>{contents_of(texts)}<history>{origin}</history></msPart>"

    parts = part("", 1400, "Binder") + part("A", 900, "Tours") + part("BC", "0820-03-01", "Reims")
    (manuscript,) = read_one(tmp_path, tei_around(parts)).corpus.manuscripts
    assert (manuscript.not_before, manuscript.not_after, manuscript.place) == (
        820,
        900,
        "Reims; Tours",
    )
    assert [item.part for item in manuscript.items] == [0, 1, 1]


def test_places_with_one_reference_keep_their_own_words(tmp_path):
    for number, name in enumerate(["Reims", "near Reims (?)", "Reims"]):
        history = f'<history><origPlace ref="#reims">{name}</origPlace></history>'
        (tmp_path / f"{number}.xml").write_text(tei_around(contents_of("A") + history))
    places = [manuscript.place for manuscript in read(tmp_path).corpus.manuscripts]
    assert places == ["Reims", "near Reims (?)", "Reims"]


def test_capitularia_reads_items_then_titles_and_notes_what_is_only_transcribed(tmp_path):
    items = """<msItem corresp="BK.039"><p><title corresp="BK.39">Legibus</title></p></msItem>
        <msItem corresp="BK.7"><p><title corresp="Ansegis"/><title corresp="BK.3"/></p></msItem>"""
    text = '<text><milestone n="BK.39_1"/><ab corresp="BK.40_2"/></text></TEI>'
    source = tei_around(items).replace("</TEI>", text)
    (tmp_path / "one.xml").write_text(source)
    assembly = read_catalogue(tmp_path, Settings(profile="capitularia"))
    assert assembly.corpus.manuscripts[0].texts == ("BK.39", "BK.7", "BK.3")
    assert [(f.kind, f.text) for f in assembly.remarks] == [
        ("respelled", "BK.039"),
        ("transcribed-only", "BK.40"),
    ]


def test_an_external_entity_is_never_loaded(tmp_path):
    (tmp_path / "private.txt").write_text("SECRET")
    doctype = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    assembly = read_one(tmp_path, doctype + DESCRIPTION.replace("Köln<", "&x;<"))
    assert "SECRET" not in repr(assembly)
    assert [finding.kind for finding in assembly.remarks] == ["broken-file"]


def test_an_external_dtd_is_never_loaded(tmp_path):
    (tmp_path / "own.dtd").write_text('<!ATTLIST title key CDATA "SECRET">')
    doctype = f'<!DOCTYPE TEI SYSTEM "{(tmp_path / "own.dtd").as_uri()}">'
    assert read_one(tmp_path, doctype + DESCRIPTION) == read_one(tmp_path, DESCRIPTION)


def test_only_changed_files_are_read_again_and_a_broken_one_keeps_its_contents(tmp_path):
    profile = load_profile("tei")
    write_catalogue(tmp_path, {"same": "A", "edited": "A", "broken": "A", "deleted": "A"})
    before = read_files(tmp_path, scan(tmp_path), profile, {})
    write_catalogue(tmp_path, {"edited": "AB"})
    (tmp_path / "broken.xml").write_text("<TEI>\n<half")
    (tmp_path / "deleted.xml").unlink()

    after = read_files(tmp_path, scan(tmp_path), profile, before)
    assert after["same.xml"] is before["same.xml"]
    descriptions, (finding,) = descriptions_of(after)
    texts = {id: "".join(each.manuscript.texts) for id, each in descriptions.items()}
    assert texts == {"same": "A", "edited": "AB", "broken": "A"}
    assert (finding.kind, finding.file, finding.line) == ("stale-file", "broken.xml", 2)


def test_what_is_left_out_is_gone_and_listed(tmp_path):
    write_catalogue(tmp_path, {"Modern": "AB", "old": "ABC", "thin": "C"})
    assembly = read(tmp_path, leave_out_manuscripts=("modern", "x"), leave_out_texts=("c", "Y"))
    assert [(m.id, m.texts) for m in assembly.corpus.manuscripts] == [("old", ("A", "B"))]
    assert (assembly.left_out.manuscripts, assembly.left_out.texts) == (("Modern",), ("C",))
