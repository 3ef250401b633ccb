"""Dates as cataloguers write them, in words, in attributes and in other calendars."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from affinitas.sources.calendars import common_years
from affinitas.sources.dates import read_span
from affinitas.sources.tei.origin import date_of

IN_WORDS = {
    (501, 700): ["6./7. Jh.", "6th–7th century", "VIe-VIIe siècle", "s. vi/vii"],
    (801, 900): [
        *("s. IX", "saec. ix", "9. Jh.", "9.Jhd.", "9. Jahrhundert", "ninth century", "9th c."),
        *("IXe siècle", "IXᵉ s.", "9e siècle", "neuvième siècle", "neuntes Jahrhundert"),
        *("saeculo nono", "Undated, probably 9th (?) cent."),
    ],
    (801, 850): [
        *("s. IX¹", "s. ix1", "9. Jh., 1. Hälfte", "1. H. 9. Jh.", "first half of the 9th century"),
        *("1re moitié du IXe siècle", "première moitié du IXe s.", "saec. IX (1)", "801 × 850"),
    ],
    (851, 900): ["s. IX²", "2nd half of the 9th century", "seconde moitié du IXe siècle"],
    (834, 866): ["9. Jh., 2. Drittel", "s. IX 2/3", "second third of the ninth century"],
    (867, 900): ["letztes Drittel des 9. Jh.", "dernier tiers du IXe siècle"],
    (851, 875): ["9th century, third quarter", "3e quart du IXe siècle", "s. IX 3/4"],
    (826, 875): ["9. Jh., 2./3. Viertel", "second or third quarter of the 9th century"],
    (841, 860): ["mid-9th century", "Mitte 9. Jh.", "milieu du IXe siècle", "s. ix med."],
    (841, 900): ["9. Jh., Mitte bis 2. Hälfte", "mid to late 9th century"],
    (876, 925): [
        "Ende 9./Anfang 10. Jh.",
        "late 9th or early 10th c.",
        "late-9th / early-10th",
        "s. IX ex.–X in.",
    ],
    (1101, 1125): ["saec. xii in.", "début du XIIe siècle", "frühes 12. Jahrhundert", "s. xiiin"],
    (1401, 1425): ["early 15th century", "15th century, beginning"],
    (276, 300): ["3rd century, late", "fin du IIIe siècle", "s. iii ex."],
    (1401, 1500): [
        "C15th",
        "siglo XV",
        "15de eeuw",
        "15. öld",
        "s. xv with 16th-century additions",
    ],
    (1251, 1300): ["13. Jh. (2. Hälfte)", "XIIIe siècle (2e moitié)", "XIII sec., seconda metà"],
    (701, 900): ["VIII/IX"],
    (1400, 1499): ["1400-talet"],
    (1474, 1474): ["5234 [1474]", "a. 6982 (=1474)"],
    (-200, -101): ["2nd century BC", "2. Jh. v. Chr."],
    (1460, 1470): ["c. 1460–70", "between 1460 and 1470"],
    (1450, 1459): ["1450s"],
    (1886, 1886): ["Friday 26 February 1886", "26.2.1886", "[?1886]", "١٨٨٦", "1304 AH (1886 CE)"],
    (1831, 1832): ["1247 A.H.", "AH 1247", "24 Zī al-Qaʿdah 1247", "1247 (1831-32)"],
    (1701, 1800): ["12th/18th century"],
    (1946, 1947): ["1939 EC", "1939 EC (=1946/47 CE)"],
    (None, 850): ["before 850", "vor 850"],
    (850, None): ["after 850", "not before 850"],
}


@pytest.mark.parametrize(
    ("written", "span"), [(each, span) for span, all in IN_WORDS.items() for each in all]
)
def test_a_date_in_words(written, span):
    for fields in [(written, written), (written, "")][: 1 if span[0] == span[1] else 2]:
        remarks = []
        assert (read_span(*fields, remarks), remarks) == (span, [])


def test_two_centuries_bound_a_span():
    assert read_span("s. IX", "early 10th century", []) == (801, 925)


@pytest.mark.parametrize(
    "written",
    ["Karolingerzeit", "900-800", "turn of the ninth century", "12xx", "5455", "s. IX 4/3"],
)
def test_what_is_doubtful_is_reported(written):
    remarks = []
    assert read_span(written, written, remarks) == (None, None)
    assert [(each.kind, each.detail) for each in remarks] == [("unreadable-date", written)]


@given(st.text("0123456789ivxs.,/-() centuryJhAHB?", max_size=30))
def test_any_words_give_an_ordered_span(written):
    years = read_span(written, written, []).years
    assert years == sorted(years)


@pytest.mark.parametrize(
    ("year", "common"), [(1, (622, 623)), (982, (1574, 1575)), (1429, (2008, 2008))]
)
def test_hijri_years(year, common):
    assert common_years(year, "hijri") == common


HIJRI = 'origDate calendar="#Hijri-qamari"'
ORIGINS = {
    f'<{HIJRI} when="1247 ">1247</origDate><origDate when="1832">1832</origDate>': (1832, 1832),
    f'<{HIJRI} when="1247"/><origDate calendar="Gregorian">1832</origDate>': (1832, 1832),
    f'<{HIJRI} when="1247">1247</origDate>': (1831, 1832),
    f'<{HIJRI} when="1247">1247 AH (1832 CE)</origDate>': (1832, 1832),
    f'<{HIJRI} when="1330">730</origDate>': (1330, 1330),
    f'<{HIJRI} from="1318" to="1369">14th/20th century</origDate>': (1900, 1950),
    f'<{HIJRI}>10th/16th century</origDate><origDate from="1494" to="1591"/>': (1494, 1591),
    f'<ref><origDate when="1561"/></ref><ref><{HIJRI}>982</origDate></ref>': (1561, 1575),
    f'<{HIJRI} when="1330"/>': (1330, 1330),
    f'<{HIJRI} when="0400"/>': (1009, 1010),
    f"<{HIJRI}>13th century</origDate>": (1786, 1883),
    '<origDate when="1247">1247 AH</origDate>': (1831, 1832),
    '<origDate calendar="#Hijri-shamsi">8 Rabīʿ II 1262</origDate>': (1845, 1846),
    '<origDate calendar="Jewish">5455</origDate>': (1694, 1695),
    '<origDate calendar="Vikram_Samvat" when="1922">1922</origDate>': (1865, 1866),
    '<origDate calendar="nengō" when="1762">宝暦12</origDate>': (1762, 1762),
    '<origDate calendar="Greogian">1800</origDate>': (1800, 1800),
    '<origDate when-iso="0801/0850"/>': (801, 850),
    '<origDate notAfter="0850"/>': (None, 850),
    '<origDate type="additions" when="1500"/><origDate when="1200"/>': (1200, 1200),
    '<origDate when="1290"/> (Hutter) or <origDate when="1310"/>': (1290, 1310),
    '<origDate when="0820"/> (Mordek), <origDate when="0830"/> (Bischoff)': (820, 820),
    "Astrakhan, A.H. 1235 (17 December 1819).": (1819, 1819),
    "<origDate>undated</origDate>": (None, None),
}


def dated(origin, remarks):
    unit = etree.fromstring(f"<msDesc><history><origin>{origin}</origin></history></msDesc>")
    return date_of([unit], remarks)


@pytest.mark.parametrize("origin", ORIGINS)
def test_the_date_of_an_origin(origin):
    remarks = []
    assert (dated(origin, remarks), remarks) == (ORIGINS[origin], [])


@pytest.mark.parametrize(
    "origin",
    [
        '<origDate calendar="#regnal" when="1221">1221</origDate>',
        '<origDate calendar="#Hijri-shamsi">1164</origDate>',
        '<origDate notBefore="0900" notAfter="0800"/>',
        "1076.",
    ],
)
def test_a_doubtful_origin_is_reported(origin):
    remarks = []
    assert dated(origin, remarks) == (None, None)
    assert {each.kind for each in remarks} == {"unreadable-date"}
