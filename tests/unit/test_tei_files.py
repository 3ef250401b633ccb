"""Which files are read, which are parts of others, and which are of one codex."""

import pytest

from affinitas.languages import words_in
from affinitas.present.tally import lines
from affinitas.sources.profile import load_profile
from affinitas.sources.tei.folder import read_files, scan
from tests.support.catalogues import codex, identifier, kinds_in, read, texts_in, written
from tests.support.corpora import contents_of, tei_around


def including(href, more=""):
    return f'<include xmlns="http://www.w3.org/2001/XInclude" href="{href}" {more}/>'


def part(texts):
    return f"<msPart>{contents_of(texts)}</msPart>"


def test_linked_folders_are_read_once(tmp_path):
    written(tmp_path, {"mss/a.xml": codex("1", "A"), "far/b.TEI": codex("2", "B")})
    (tmp_path / "unrelated.xml").write_text(codex("3", "C"))
    links = {"mss/far": "../far", "far/back": "../mss", "mss/up": "..", "mss/0.xml": "a.xml"}
    for link, target in links.items():
        (tmp_path / link).symlink_to(target)
    assert list(scan(tmp_path / "mss")) == ["a.xml", "far/b.TEI"]
    assert texts_in(read(tmp_path / "mss")) == {"a": "A", "b": "B"}


def test_one_file_is_a_source_with_its_parts(tmp_path):
    files = {
        "a.xml": tei_around(including("p/1.xml")),
        "p/1.xml": part("A"),
        "b.xml": codex("2", "B"),
    }
    assert texts_in(read(written(tmp_path, files) / "a.xml")) == {"a": "A"}


@pytest.mark.parametrize("href", ["../outside.xml", "{top}/outside.xml", "none.xml", "a.xml"])
def test_a_part_that_is_not_in_the_source_is_named_and_not_read(tmp_path, href):
    whole = tei_around(contents_of("A") + including(href.format(top=tmp_path)))
    assembly = read(written(tmp_path, {"mss/a.xml": whole, "outside.xml": part("X")}) / "mss")
    assert (texts_in(assembly), kinds_in(assembly)) == ({"a": "A"}, ["missing-part"])


def test_an_included_description_counts_once(tmp_path):
    files = {
        "a.xml": f'<TEI xml:id="own"><sourceDesc>{including("d/x%201.xml")}</sourceDesc></TEI>',
        "d/x 1.xml": f"<msDesc>{including('../parts.xml', "xpointer='two'")}</msDesc>",
        "parts.xml": f'<div>{part("X")}<msPart xml:id="two">{contents_of("A")}</msPart></div>',
        "all.xml": f"<teiCorpus>{including('a.xml')}</teiCorpus>",
    }
    assembly = read(written(tmp_path, files))
    assert (texts_in(assembly), kinds_in(assembly)) == ({"own": "A"}, [])


def test_a_part_that_appears_changes_or_breaks_is_noticed(tmp_path):
    written(tmp_path, {"a.xml": tei_around(including("p.xml"))})
    entries, seen = {}, []
    for files in [
        {},
        {"p.xml": part("A")},
        {"p.xml": part("AB")},
        {"p.xml": "<"},
        {"p.xml": part("C")},
    ]:
        entries = read_files(tmp_path, scan(written(tmp_path, files)), load_profile("tei"), entries)
        entry = entries["a.xml"]
        seen.append(("".join(entry.descriptions[0].manuscript.texts), bool(entry.fault)))
    assert seen == [("", False), ("A", False), ("AB", False), ("AB", True), ("C", False)]


def test_parts_that_nest_past_the_limit_are_refused(tmp_path):
    files = {f"{n}.xml": f"<p>{including(f'{n + 1}.xml')}</p>" for n in range(23)}
    assert "20 deep" in read(written(tmp_path, files)).remarks[0].detail


def test_tei_p4(tmp_path):
    file = f"""<TEI.2 id="old"><msDescription>{identifier("5")}
        <msHeading><origDate notBefore="1200" notAfter="1250"/></msHeading>{contents_of("A")}
        </msDescription></TEI.2>"""
    (each,) = read(written(tmp_path, {"a.xml": file})).corpus.manuscripts
    assert (each.id, each.label, each.texts, each.not_after) == ("old", "Metz, 5", ("A",), 1250)


def test_an_entity_of_a_dtd_is_named(tmp_path):
    file = '<!DOCTYPE TEI SYSTEM "tei.dtd">' + codex("&eacute;", "A")
    (remark,) = read(written(tmp_path, {"a.xml": file})).remarks
    assert "&eacute; from a DTD" in remark.detail


def test_several_descriptions_without_ids_are_named_by_their_shelfmarks(tmp_path):
    both = "".join(f"<msDesc>{identifier(n)}{contents_of(n)}</msDesc>" for n in "12")
    assembly = read(written(tmp_path, {"all.xml": f"<TEI>{both}</TEI>"}))
    assert texts_in(assembly) == {"all-metz-1": "1", "all-metz-2": "2"}


@pytest.mark.parametrize("id", ["m", None])
@pytest.mark.parametrize(
    "name",
    ["m - Kopie.xml", "Copy of m.xml", "m (1).xml", "m_old.xml", "drafts/m.xml", "m.bak.xml"],
)
def test_a_fuller_backup_does_not_beat_its_original(tmp_path, name, id):
    assembly = read(written(tmp_path, {"m.xml": codex("5", "A", id), name: codex("5", "XYZ", id)}))
    assert (texts_in(assembly), kinds_in(assembly)) == ({"m": "A"}, ["backup-file"])


def test_of_other_files_with_one_id_the_fullest_wins(tmp_path):
    assembly = read(
        written(tmp_path, {"m.xml": codex("5", "A", "m"), "z.xml": codex("5", "AB", "m")})
    )
    assert texts_in(assembly) == {"m": "A B"}
    assert [(each.file, each.other) for each in assembly.remarks] == [("m.xml", "z.xml")]


def test_one_file_name_in_two_places_is_two_manuscripts(tmp_path):
    written(tmp_path, {"x/1.xml": codex("1", "A"), "y/1.xml": codex("1", "B", town="Bern")})
    assert texts_in(read(tmp_path)) == {"x/1": "A", "y/1": "B"}
    assert texts_in(read([tmp_path / "x", tmp_path / "y"])) == {
        "1 (Bern, 1)": "B",
        "1 (Metz, 1)": "A",
    }


def headed(title, texts):
    head = f'<head><title type="main">{title}</title></head>'
    return tei_around(identifier("Ms. 5") + head + contents_of(texts))


@pytest.mark.parametrize(
    ("one", "other", "kinds"),
    [
        (codex("10", "A"), codex("10*", "A"), []),
        (codex("G. 1.1", "A"), codex("G. 11", "A"), []),
        (codex("5", "A", repository="BM"), codex("5", "A", repository="Archives"), []),
        (codex("5", "A", collection="Salis"), codex("5", "A", collection="Ancien"), []),
        (codex("", "A"), codex("", "A"), ["no-shelfmark"] * 2),
        (codex("s.n.", "A"), codex("s.n.", "A"), ["no-shelfmark"] * 2),
        (headed("Metz, Ms. 5", "A"), headed("Metz, Ms. 26", "A"), ["same-shelfmark"]),
    ],
)
def test_descriptions_that_stay_apart(tmp_path, one, other, kinds):
    assembly = read(written(tmp_path, {"a.xml": one, "b.xml": other}))
    assert (list(texts_in(assembly)), kinds_in(assembly)) == (["a", "b"], kinds)


@pytest.mark.parametrize(
    ("shelfmark", "names", "count"),
    [
        ("Or. 1141", "Or_1140 Or_1141", 2),
        ("Western series 4 - Requestable", "MS.169 MS.259", 2),
        ("BL Oriental 588", "BLorient587 BLorient588", 2),
        ("Lat. 5", "lat5-1 lat5-2", 1),
        ("Lat. 5", "ms1 ms2", 1),
        ("Lat. 5", "lat-5-de lat-5-en", 1),
    ],
)
def test_the_names_of_files_may_give_away_a_wrong_shelfmark(tmp_path, shelfmark, names, count):
    written(tmp_path, {f"{name}.xml": codex(shelfmark, "A") for name in names.split()})
    assert len(read(tmp_path).corpus.manuscripts) == count


def test_a_codex_that_is_described_twice_is_one_witness_by_either_id(tmp_path):
    files = {"a.xml": headed("Psalter, c. 1250", "AD"), "b.xml": codex("MS 05", "ABC")}
    assembly = read(written(tmp_path, files | {"c.xml": codex("6", "A")}))
    assert texts_in(assembly) == {"b": "A B C D", "c": "A"}
    assert assembly.corpus.manuscripts[0].ids == ("b", "a")
    assert texts_in(read(tmp_path, leave_out_manuscripts=("a",))) == {"c": "A"}


def test_descriptions_of_different_parts_follow_their_folios(tmp_path):
    def description(year, **folios):
        items = (
            f'<msItem><locus>{f}</locus><title key="{t}"/></msItem>' for t, f in folios.items()
        )
        return tei_around(
            f'{identifier("5")}<head><origDate when="{year}"/></head>{"".join(items)}'
        )

    files = {"a.xml": description(900, B="41r", A="50r"), "b.xml": description(820, A="1r-40v")}
    (each,) = read(written(tmp_path, files)).corpus.manuscripts
    assert [(item.texts[0], item.part) for item in each.items] == [("A", 0), ("B", 1), ("A", 1)]
    assert (each.id, each.not_before, each.not_after) == ("a", 820, 900)


def test_a_table_and_a_file_describe_one_codex(tmp_path):
    files = {"mss/a.xml": codex("Ms. 5", "AB"), "t.csv": "manuscript,text\nMetz MS 5,C\n"}
    written(tmp_path, files)
    assert texts_in(read([tmp_path / "mss", tmp_path / "t.csv"])) == {"a": "A B C"}


def test_the_tally_gives_the_reasons(tmp_path):
    files = {"a.xml": tei_around(contents_of("A") + "<msItem/>"), "b.xml": "<", "c.xml": "<x/>"}
    assert lines(read(written(tmp_path, files)).tally, words_in("en")) == [
        "3 files read, 2 not used: 1 broken; 1 without a description.",
        "2 items read, 1 not used: 1 without id, title or incipit.",
    ]


@pytest.mark.parametrize(
    ("names", "holders", "texts", "kinds"),
    [
        (
            ("AM132-da", "AM132-en"),
            ("København/Samling", "Copenhagen/Collection"),
            "AC",
            ["described-twice"],
        ),
        ("xy", ("München/BSB", "Munich/BSB"), "AB", ["described-twice"]),
        ("xy", ("München/BSB", "Munich/BSB"), "AC", ["same-shelfmark"]),
        ("xy", ("München/BSB", "Bern/BBB"), "AB", []),
    ],
)
def test_a_holder_in_two_languages(tmp_path, names, holders, texts, kinds):
    files = {
        f"{name}.xml": codex("AM 132", own, town=town, repository=library)
        for name, own, (town, library) in zip(
            names, ("AB", texts), (each.split("/") for each in holders), strict=True
        )
    }
    assert kinds_in(read(written(tmp_path, files))) == kinds


def measured(leaves, height, head=""):
    extent = (
        f'<measure unit="leaf">{leaves}</measure><dimensions><height>{height}</height></dimensions>'
    )
    physical = f"<physDesc><objectDesc><extent>{extent}</extent></objectDesc></physDesc>"
    return tei_around(f"{identifier('G 670')}<head>{head}</head>{contents_of('AB')}{physical}")


@pytest.mark.parametrize(
    ("descriptions", "count"),
    [
        ([(185, 280), (188, 28.5)], 1),
        ([(185, 280), (107, 280)], 2),
        ([(185, 280), (185, 200)], 2),
        ([(185, 280), (107, 200), ("", "")], 3),
        ([("", "", "EMML 1163"), ("", "", "EMML 1165")], 2),
        ([("", "", "Part 1"), ("", "", "Part 2")], 1),
    ],
)
def test_a_shared_shelfmark_does_not_join_what_differs(tmp_path, descriptions, count):
    files = {
        f"{name}.xml": measured(*each) for name, each in zip("abc", descriptions, strict=False)
    }
    assembly = read(written(tmp_path, files))
    assert len(assembly.corpus.manuscripts) == count
    assert ("same-shelfmark" in kinds_in(assembly)) == (count > 1)
