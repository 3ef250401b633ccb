"""The corpora of the benchmarks: real ones, copies of Capitularia, and invented ones."""

import copy
import random
import re
import tarfile
from itertools import accumulate

from lxml import etree

from tests.support.chance import chant_books, psalters
from tests.support.corpora import write_catalogue
from tests.support.shared import CAPITULARIA, SHARED

TEI = "{http://www.tei-c.org/ns/1.0}"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
NUMBERED = re.compile(r"\b(BK|Mordek)\.0*(\d+)")
COMMON_TEXT = "BK.999"


def corpus_in(work, name):
    """The folder and its profile."""
    if name == "capitularia":
        return CAPITULARIA, "capitularia"
    folder = work / name
    writers = {
        "betamasaheft": unpack,
        "bodleian": unpack,
        "psalters": lambda to: write_catalogue(to, psalters(random.Random(1), 1_000)),
        "chants": lambda to: write_catalogue(to, chant_books(random.Random(1), 200, 2_000)),
        "islands": write_islands,
        "scraps": write_scraps,
        "copyists": write_copyists,
    }
    if name in writers and not folder.exists():
        writers[name](folder)
    elif not folder.exists():
        write_corpus(folder, int(name[1:].removesuffix("hard")), name.endswith("hard"))
    return folder, "tei" if name in writers else "capitularia"


def unpack(folder):
    with tarfile.open(SHARED / f"{folder.name}.tar.xz") as archive:
        archive.extractall(folder)


def write_corpus(folder, times, hard=False):
    """Each copy has its own range of texts, and a tenth of its items come from other copies.

    In a hard corpus one further text is in half of all manuscripts. Transcriptions are left out.
    """
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(times)
    for path in sorted(CAPITULARIA.glob("*.xml")):
        original = etree.parse(path, etree.XMLParser(collect_ids=False)).getroot()
        if original.find(f".//{TEI}msDesc") is None:
            continue
        del original[1:]
        for number in range(times):
            root = copy.deepcopy(original)
            root.set(XML_ID, f"{path.stem}-{number}")
            for title in root.iterfind(f".//{TEI}head/{TEI}title"):
                title.text = f"{title.text} ({number})"
            for shelfmark in root.iterfind(f".//{TEI}msDesc/{TEI}msIdentifier/{TEI}idno"):
                shelfmark.text = f"{shelfmark.text or path.stem} ({number})"
            for item in root.iter(f"{TEI}msItem"):
                other = (number + chance.randint(1, max(times - 1, 1))) % times
                _renumber(item, other if chance.random() < 0.1 else number)
            contents = root.find(f".//{TEI}msContents")
            if chance.random() < 0.5 and hard and contents is not None:
                etree.SubElement(contents, f"{TEI}msItem", corresp=COMMON_TEXT)
            (folder / f"{root.get(XML_ID)}.xml").write_bytes(etree.tostring(root, encoding="utf-8"))
    return folder


def _renumber(item, copy_number):
    def shifted(match):
        return f"{match[1]}.{int(match[2]) % 1000 + 1000 * copy_number}"

    for element in item.iter(f"{TEI}msItem", f"{TEI}title"):
        if corresp := element.get("corresp"):
            element.set("corresp", NUMBERED.sub(shifted, corresp))


def write_islands(folder, manuscripts=10_000):
    """An invented catalogue that falls into thousands of islands, most of them tiny."""
    chance = random.Random(manuscripts)
    contents = {}
    while len(contents) < manuscripts:
        island, size = len(contents), min(int(chance.paretovariate(1.2)), 400)
        pool = [f"T{island}-{text}" for text in range(size + 3)]
        for member in range(size):
            start = chance.randrange(size)
            near = pool[start : start + 8]
            contents[f"ms-{island + member}"] = chance.sample(near, chance.randint(2, len(near)))
    return write_catalogue(folder, contents)


def write_scraps(folder, islands=3_000):
    """An invented catalogue in which no island has more than six manuscripts."""
    chance, contents = random.Random(islands), {}
    for island in range(islands):
        pool = [f"T{island}-{text}" for text in range(chance.randint(2, 6))]
        for member in range(chance.randint(1, 6)):
            contents[f"ms-{island}-{member}"] = chance.sample(pool, chance.randint(1, len(pool)))
    return write_catalogue(folder, contents)


def write_copyists(folder, manuscripts=5_000):
    """An invented catalogue, in which most scribes copy an earlier codex and add popular texts."""
    chance, codices = random.Random(manuscripts), []
    texts = [f"T{rank}" for rank in range(6_000)]
    popularity = list(accumulate(1 / (rank + 20) for rank in range(len(texts))))
    while len(codices) < manuscripts:
        count = int(chance.paretovariate(1.3)) % 60 + 1
        own = chance.choices(texts, cum_weights=popularity, k=count)
        if len(codices) > 100 and chance.random() < 0.7:
            own = [text for text in chance.choice(codices) if chance.random() < 0.8] + own[:3]
        codices.append(own)
    return write_catalogue(folder, {f"ms-{number}": own for number, own in enumerate(codices)})
