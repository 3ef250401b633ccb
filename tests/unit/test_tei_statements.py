"""What a description says of its items, its place and its holder."""

import pytest

from affinitas.sources.profile import load_profile
from affinitas.sources.source import Work
from affinitas.sources.tei.folder import authority_for, descriptions_of, read_files, scan
from affinitas.sources.tei.source import TeiSource
from tests.support.catalogues import codex, identifier, read, texts_in, written
from tests.support.corpora import contents_of, tei_around


def described(folder, inside, profile="tei"):
    written(folder, {"a.xml": tei_around(inside)})
    return TeiSource(folder).read(load_profile(profile), print).descriptions[0].manuscript


@pytest.mark.parametrize(
    ("titles", "texts"),
    [
        ('<title ref="https://x.org/list#w1 ../works.xml#w2"/>', ("w1", "w2")),
        ('<title ref="LIT12#preface"/>', ("LIT12",)),
        ('<title ref="https://x.org/a;b,c#this"/>', ("https://x.org/a;b,c",)),
        ('<title key="Beda, De arte; I"/>', ("Beda, De arte; I",)),
        ('<title key="work_" ref="#w1"/>', ("w1",)),
        ('<title key="a"/><title key="b"/><title key="a"/><title key="b"/>', ("a", "b")),
        ('<title ref="http://x.org/work/"/><title key="Unknown"/><title key="n/a"/>', ()),
        ('<note>Compare <title key="a"/></note>', ()),
    ],
)
def test_the_ids_of_an_item(tmp_path, titles, texts):
    assert described(tmp_path, f"<msItem>{titles}</msItem>").texts == texts


def test_an_item_has_its_words_in_each_script(tmp_path):
    (item,) = described(
        tmp_path,
        """<msItem><author key="p1"><persName>Firdawsī</persName><persName>فردوسی</persName>
        </author><author key="p2">Another</author>
        <title>Shāh<lb break="no"/>nāmah<note>sic</note></title>
        <title>شاهنامه</title><incipit/><incipit><locus>1v</locus> Ba nām</incipit></msItem>""",
    ).items
    assert (item.author, item.other_authors, item.author_key) == ("Firdawsī", ("فردوسی",), "p1")
    assert (item.title, item.other_titles) == ("Shāhnāmah", ("شاهنامه",))
    assert (item.incipit, item.locus) == ("Ba nām", "")


def test_an_inner_item_has_the_author_unless_both_are_works_of_their_own(tmp_path):
    items = described(
        tmp_path,
        """<msItem><author>Beda</author><title key="w1"/>
        <msItem><rubric>Prologus</rubric></msItem><msItem><title key="w2"/></msItem></msItem>""",
    ).items
    assert [(each.depth, each.author, each.title) for each in items] == [
        (0, "Beda", ""),
        (1, "Beda", "Prologus"),
        (1, "", ""),
    ]


@pytest.mark.parametrize(
    ("inside", "locus"),
    [
        ("<p><locus>50v-51v</locus> <locus>38r</locus> see <locus>9r</locus></p>", "50v-51v, 38r"),
        ('<locusGrp><locus from="1r" to="2v"/><locus from="7r" to="7r"/></locusGrp>', "1r-2v, 7r"),
        ("<colophon><locus>147</locus></colophon>", ""),
        ("<msItem><locus>3r</locus></msItem>", ""),
    ],
)
def test_an_item_has_only_its_own_folios(tmp_path, inside, locus):
    assert described(tmp_path, f"<msItem>{inside}</msItem>").items[0].locus == locus


def test_each_text_of_an_item_is_held_once_and_on_its_folios(tmp_path):
    (item,) = described(
        tmp_path,
        """<msItem corresp="BK.2 BK.1"><p><locus>80r-188v</locus> With <title corresp="BK.2"/> and:
        <locus>94r</locus> <title corresp="BK.1"/></p></msItem>""",
        "capitularia",
    ).items
    assert [(text, item.locus_of(text)) for text in item.texts] == [
        ("BK.2", "80r-188v"),
        ("BK.1", "94r"),
    ]


ITALY, FLORENCE = '<country key="it">Italy</country>', '<settlement key="fi">Florence</settlement>'
ROME = '<settlement key="rm">Rome</settlement>'


def origin(inside):
    return f"<history><origin>{inside}</origin></history>"


@pytest.mark.parametrize(
    ("inside", "place", "key"),
    [
        (f"<origPlace>{ITALY}{FLORENCE}</origPlace>", "Italy, Florence", "fi"),
        (f"<origPlace>{ITALY}, <region/>, <orgName/></origPlace>", "Italy", "it"),
        (f"<origPlace>{ITALY}, {FLORENCE} or {ROME}</origPlace>", "Italy, Florence or Rome", "it"),
        (
            f"<origPlace>{ROME}</origPlace> or <origPlace>{FLORENCE}</origPlace>",
            "Rome or Florence",
            "",
        ),
        (f"Probably written in <origPlace>{ROME}</origPlace>.", "Probably Rome", "rm"),
        (f'<origPlace cert="low">{ROME}</origPlace>', "Rome (?)", "rm"),
        (f"<origPlace><origPlace>{ROME}</origPlace></origPlace> (?)", "Rome (?)", "rm"),
        (f"Forse <origPlace>{ROME}</origPlace>", "Forse Rome", "rm"),
        (f"<origPlace>{ROME}</origPlace>, probably.", "probably Rome", "rm"),
        (f"Wohl in der Nähe von <origPlace>{ROME}</origPlace>", "Wohl Nähe von Rome", "rm"),
        (
            f"Not written in <origPlace>Tours</origPlace>: <origPlace>{ROME}</origPlace>",
            "Rome",
            "rm",
        ),
        ("<origPlace>[Unknown]</origPlace>", "", ""),
        ("<origPlace><choice><abbr>R.</abbr><expan>Rome</expan></choice></origPlace>", "Rome", ""),
        ('<origPlace><country/></origPlace><origPlace ref="#p9"/>', "", "p9"),
    ],
)
def test_a_place(tmp_path, inside, place, key):
    manuscript = described(tmp_path, origin(inside))
    assert (manuscript.place, manuscript.place_key) == (place, key)


def test_a_second_opinion_on_the_place_can_be_searched(tmp_path):
    opinions = "<origPlace>Tours</origPlace> (A), <origPlace>Fleury</origPlace> (B)"
    manuscript = described(tmp_path, origin(opinions))
    assert (manuscript.place, manuscript.other_places) == ("Tours", ("Fleury",))


@pytest.mark.parametrize(
    ("holders", "shelfmark", "label"),
    [
        (
            {"institution": "Museum", "repository": "Oriental"},
            "Or 1",
            "Metz, Museum, Oriental, Or 1",
        ),
        ({"institution": "Eton", "repository": "Eton Library"}, "Or 1", "Metz, Eton Library, Or 1"),
        (
            {"institution": "University of Metz", "repository": "Old Library"},
            "Or 1",
            "Metz, Old Library, Or 1",
        ),
        (
            {"institution": "Metz University", "repository": "Rare Books"},
            "Or 1",
            "Metz, Metz University, Rare Books, Or 1",
        ),
        ({"repository": "BM", "collection": "Salis"}, "Ms. 5", "Metz, BM, Salis, Ms. 5"),
    ],
)
def test_a_label(tmp_path, holders, shelfmark, label):
    assert described(tmp_path, identifier(shelfmark, **holders)).label == label


LISTS = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<listBibl><bibl xml:id="w1"><author key="p1"/><title>Ars</title>
<title type="uniform">De arte</title></bibl>
<bibl xml:id="w2"><title>Private</title></bibl></listBibl>
<listPerson><person xml:id="p1"><persName>Beda</persName></person></listPerson>
<listPlace><place xml:id="g1"><placeName>Firenze</placeName>
<placeName type="index">Florence</placeName></place></listPlace></body></text></TEI>"""
KEYED = tei_around(
    contents_of(["w1"]) + origin('<origPlace>near <settlement key="g1"/></origPlace>')
)


@pytest.mark.parametrize("lists", ["mss/lists.xml", "lists.xml"])
def test_lists_are_read_in_the_folder_or_as_a_further_source(tmp_path, lists):
    written(tmp_path, {"mss/a.xml": KEYED, lists: LISTS})
    assembly = read([tmp_path / "mss", *tmp_path.glob("*.xml")])
    assert assembly.corpus.manuscripts[0].place == "near Florence"
    assert [(text.author, text.title) for text in assembly.corpus.texts] == [("Beda", "De arte")]
    assert (assembly.remarks, assembly.tally.files, assembly.tally.unusable_files) == ([], 2, {})


def test_a_site_gets_only_what_the_lists_say_of_public_manuscripts(tmp_path):
    written(tmp_path, {"a.xml": KEYED, "private.xml": codex("2", ["w2"]), "lists.xml": LISTS})
    entries = read_files(tmp_path, scan(tmp_path), load_profile("tei"), {})
    authority = authority_for([descriptions_of(entries)[0]["a"]], entries)
    assert authority.works == {"w1": Work(("De arte", "Ars"), ("Beda",))}
    assert authority.places == {"g1": ("Florence", "Firenze")}


def test_a_key_is_a_list_only_if_all_its_words_are_ids(tmp_path):
    files = {"a.xml": codex("1", ["w1 w2", "w1 w9"]), "b.xml": codex("2", ["w1", "w2"])}
    assert read(written(tmp_path, files)).corpus.manuscripts[0].texts == ("w1", "w2", "w1 w9")
    assert texts_in(read(tmp_path))["b"] == "w1 w2"


def test_a_shelfmark_beside_an_address(tmp_path):
    inside = """<msIdentifier><settlement>London</settlement><idno type="URI">http://x.org/1</idno>
    <altIdentifier type="former"><idno type="shelfmark">Rich 3</idno></altIdentifier>
    <altIdentifier><idno type="BL-Shelfmark">Add. 14,425</idno></altIdentifier></msIdentifier>"""
    assert described(tmp_path, inside).label == "London, Add. 14,425"


def test_markup_parts_words_and_joins_folios(tmp_path):
    (item,) = described(
        tmp_path,
        """<msItem><locus>1r</locus>–<locus>5v</locus><title type="sub">Book 1</title>
        <author><persName><forename>Snorri</forename><surname>Sturluson</surname></persName></author>
        <title>Edda</title></msItem>""",
    ).items
    assert (item.locus, item.author, item.title) == ("1r–5v", "Snorri Sturluson", "Edda")


@pytest.mark.parametrize(
    ("date", "years"),
    [
        ('<origDate notBefore="0000" notAfter="0000"/>', (None, None)),
        ('<origDate notBefore="1200" notAfter="9999"/>', (1200, None)),
        ('<origDate when="12">12th century</origDate>', (1101, 1200)),
        ('<origDate><date notBefore="1200" notAfter="1250"/></origDate>', (1200, 1250)),
    ],
)
def test_dates_as_forms_leave_them(tmp_path, date, years):
    manuscript = described(tmp_path, origin(date))
    assert (manuscript.not_before, manuscript.not_after) == years
