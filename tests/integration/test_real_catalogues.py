"""Random manuscripts of real catalogues, against a second reading that shares no code with ours.

The second reading uses another parser and knows only the habits of these three catalogues.
"""

import random
import re
import tarfile
import unicodedata
from xml.etree import ElementTree

import pytest

from tests.support.catalogues import read
from tests.support.shared import SHARED, capitularia, needs_shared

pytestmark = needs_shared

SAMPLE = 50
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def files_of(name):
    with tarfile.open(SHARED / f"{name}.tar.xz") as archive:
        return {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}


def parsed(contents):
    try:
        root = ElementTree.fromstring(contents)
    except ElementTree.ParseError:
        return None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def text(element):
    words = "" if element is None else "".join(element.itertext()).replace("\u200b", "")
    return unicodedata.normalize("NFC", " ".join(words.split()))


def words(said):
    return re.findall(r"\w+|\?", said)


def origins_of(codex):
    """Of each unit with a named item, its own origin, else that of the nearest unit around it."""
    parents = {inner: outer for outer in codex.iter() for inner in outer}
    found = []
    for item in codex.iter("msItem"):
        if any(text(e) or e.get("key") for e in item if e.tag in ("title", "incipit", "rubric")):
            chain, unit = [], item
            while (unit := parents.get(unit)) is not None:
                chain += unit.findall("history/origin")
            found.append(chain or codex.findall(".//history/origin"))
    return found


def years_of(origin):
    """Those of its first date, by preference a Gregorian one, and whether they were converted."""
    if len(items := origin.findall("ref[origDate]")) > 1:  # Fihrist dates each item
        return [year for each in items for year in years_of(each)[0]], False
    dates = [each for each in origin.iter("origDate") if "add" not in each.get("type", "")]
    dates.sort(key=lambda each: "regorian" not in (each.get("calendar") or "Gregorian"))
    for date in [*dates, origin]:
        values = [date.get(name, "") for name in ("when", "notBefore", "notAfter", "from", "to")]
        years = [int(found[0]) for each in values if (found := re.match(r"-?\d+", each.strip()))]
        if not years and date is not origin:
            said = text(date)
            hundreds = [100 * int(each) for each in re.findall(r"(\d\d?)(?=th|-\d\d?th)", said)]
            if "cent" in said.lower() and hundreds:
                years = [min(hundreds) - 99, max(hundreds)]
            years = years or [int(each) for each in re.findall(r"\d{3,4}", said)]
        hijri = years and re.search("(?i)hij", date.get("calendar", "")) and max(years) < 1450
        if hijri and (not any(values) or str(years[0]) in text(date)):
            return [round(year * 0.970229 + 621.57) for year in years], True
        if years:
            return years, not any(values)
    return [], False


def date_differs(manuscript, codex):
    read = [
        next((each for each in map(years_of, chain) if each[0]), ([], False))
        for chain in origins_of(codex)
    ]
    years = [year for each, _ in read for year in each]
    ours = [year for year in (manuscript.not_before, manuscript.not_after) if year is not None]
    if not years:  # then only the prose of an origin can have given a date
        prose = " ".join(map(text, codex.iter("origin")))
        return bool(ours) and not re.search(r"\d|cent|[Ss]\. ", prose)
    if any(in_words for _, in_words in read):  # a part of the century, or a year to either side
        return not ours or min(ours) < min(years) - 1 or max(ours) > max(years) + 1
    return not ours or (min(ours), max(ours)) != (min(years), max(years))


def place_differs(manuscript, codex):
    firsts = [
        next((said for o in chain for p in o.iter("origPlace") if (said := words(text(p)))), [])
        for chain in origins_of(codex)
    ]
    ours = words(manuscript.place)
    prose = " ".join(" ".join(each.itertext()) for each in codex.iter("origin"))
    own = {*words(unicodedata.normalize("NFC", prose)), "?"}
    return not all("".join(first) in "".join(ours) for first in firsts) or not own >= set(ours)


def label_differs(manuscript, codex):
    names = [text(codex.find(f"msIdentifier/{tag}")) for tag in ("settlement", "institution")]
    names += [text(codex.find("msIdentifier/repository"))]
    if set(names[1].split()) - {"The", "of"} == {names[0], "University"} and "Library" in names[2]:
        del names[1]  # as in "Cambridge, University Library"
    shelfmark = text(codex.find("msIdentifier/idno"))
    own = set(words(" ".join(map(text, codex.find("msIdentifier")))))
    label = manuscript.label
    return not (label.endswith(shelfmark) and all(name in label for name in names)) or bool(
        set(words(label)) - own
    )


def texts_differ(manuscript, codex):
    keys = [
        [key for title in item.findall("title") for key in title.get("key", "").split()]
        or [title.get("ref") for title in item.findall("title") if title.get("ref")]
        for item in codex.iter("msItem")
    ]
    ours = [
        " ".join(item.texts).split() if item.identified_by == "id" else []
        for item in manuscript.items
    ]
    return ours != [list(dict.fromkeys(each)) for each in keys]


def folios_differ(manuscript, codex):
    for ours, item in zip(manuscript.items, codex.iter("msItem"), strict=True):
        loci = [e for path in ("locus", "*[1]/locus", "title/locus") for e in item.findall(path)]
        own = item.findall("locus") + item.findall("locusGrp/locus")
        said = [words(text(e) or f"{e.get('from', '')} {e.get('to', '')}") for e in own + loci]
        found = set(words(ours.locus))
        if not found >= set(said[0] if own else ()) or not found <= set().union(*said):
            return True
    return False


CHECKS = (label_differs, date_differs, place_differs, texts_differ, folios_differ)


def differences(files, folder, sample):
    """How many manuscripts were compared, and the checks that each failed."""
    names = sorted(files)
    random.Random(0).shuffle(names)
    codices, shelfmarks = {}, set()
    for name in names:
        root = parsed(files[name])
        if root is None or not root.get(XML_ID) or not text(root.find(".//msItem/title")):
            continue
        shelfmark = text(root.find(".//msDesc/msIdentifier/idno"))
        if shelfmark and shelfmark not in shelfmarks and root.get(XML_ID) not in codices:
            shelfmarks.add(shelfmark)
            codices[root.get(XML_ID)] = root.find(".//msDesc")
            (folder / f"{len(codices)}.xml").write_bytes(files[name])
        if len(codices) == sample + sample // 5:  # some have only titles that name no text
            break
    manuscripts = read(folder).corpus.manuscripts[:sample]
    failed = [
        (check.__name__, manuscript, codices[manuscript.id])
        for manuscript in manuscripts
        for check in CHECKS
        if check(manuscript, codices[manuscript.id])
    ]
    return len(manuscripts), failed


@pytest.mark.parametrize("name", ["bodleian", "fihrist", "wellcome"])
def test_a_second_reading_agrees(tmp_path, name):
    compared, failed = differences(files_of(name), tmp_path, SAMPLE)
    assert (compared, [(check, each.label) for check, each, _ in failed]) == (SAMPLE, [])


def manuscripts_in(name, pattern, folder):
    for path, contents in files_of(name).items():
        if re.search(pattern, contents):
            (folder / path.rpartition("/")[2]).write_bytes(contents)
    return {each.label: each for each in read(folder).corpus.manuscripts}


def test_florence_and_a_colophon_in_the_bodleian(tmp_path):
    pattern = rb"(?s)<origPlace(?:(?!</origPlace).)*Florence|>MS. Canon. Class. Lat. 62</idno"
    found = manuscripts_in("bodleian", pattern, tmp_path)
    virgil = found.pop("Oxford, Bodleian Library, MS. Canon. Class. Lat. 62")
    assert [item.locus for item in virgil.items] == ["", "(fols. 147v–152r)"]
    assert sum("Florence" in each.place for each in found.values()) == 61


def test_a_hijri_year_and_an_institution_in_fihrist(tmp_path):
    found = manuscripts_in("fihrist", rb">(?:RAS Arabic 41|Delhi Persian 60)</idno", tmp_path)
    assert "London, British Library, Oriental Manuscripts, Delhi Persian 60" in found
    (arabic,) = (each for label, each in found.items() if label.endswith("RAS Arabic 41"))
    assert (arabic.not_before, arabic.not_after) == (1832, 1832)


def test_places_dates_and_folios_in_capitularia():
    by_id = {each.id: each for each in capitularia().manuscripts}

    def folios(id, text):
        return [item.locus_of(text) for item in by_id[id].items if text in item.texts]

    assert len(by_id) == 250
    assert by_id["london-bl-harley-5431"].place == "wohl Kloster St. Augustin, Canterbury"
    assert by_id["paris-bn-lat-4404"].place == "wohl Tours"
    assert (by_id["paris-bn-lat-12097"].not_before, by_id["paris-bn-lat-12097"].not_after) == (
        501,
        700,
    )
    assert folios("ivrea-bc-xxxiv", "BK.139") == ["50v-51v, 38r-43r"]
    assert folios("paris-bn-lat-1455", "BK.1") == ["94ra-rb"]
    (addenda,) = (item for item in by_id["paris-bn-lat-4631"].items if item.number == "20")
    assert addenda.texts == ("BK.167", "Mordek.27", "BK.156")
