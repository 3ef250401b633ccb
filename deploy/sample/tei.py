"""The sample as TEI, for the default profile."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from lxml import etree

from sample.catalogue import Codex, Item, slug

NOTICE = "Invented for the Affinitas demo: no such manuscripts, libraries or texts exist."
_TEI = "http://www.tei-c.org/ns/1.0"


def write_tei(folder: Path, manuscripts: Iterable[Codex]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for codex in manuscripts:
        (folder / f"{codex.id}.xml").write_bytes(as_tei(codex))


def loci(codex: Codex) -> Iterator[tuple[str, str]]:
    """The first and the last page of each item."""
    leaf = 1
    for part in codex.parts:
        for item in part:
            yield f"{leaf}r", f"{leaf + item.leaves - 1}v"
            leaf += item.leaves


def as_tei(codex: Codex) -> bytes:
    root = etree.Element(f"{{{_TEI}}}TEI", nsmap={None: _TEI})  # type: ignore[dict-item]
    root.set("{http://www.w3.org/XML/1998/namespace}id", codex.id)
    file = _add(root, "teiHeader/fileDesc")
    _add(file, "titleStmt/title", f"{codex.label} (invented)")
    _add(file, "publicationStmt/p", NOTICE)
    description = _add(file, "sourceDesc/msDesc")
    identifier = _add(description, "msIdentifier")
    _add(identifier, "settlement", codex.town)
    _add(identifier, "repository", codex.library)
    _add(identifier, "idno", codex.shelfmark)

    composite = len(codex.parts) > 1
    pages = enumerate(loci(codex), 1)
    if not composite:
        _add_contents(description, codex.parts[0], pages)
    origin = _add(description, "history/origin")
    first, last = codex.not_before, codex.not_after
    _add(origin, "origDate", f"{first}–{last}", notBefore=f"{first:04}", notAfter=f"{last:04}")
    _add(origin, "origPlace", codex.place, ref=f"#{slug(codex.place)}")
    bibliography = _add(description, "additional/listBibl")
    for key in codex.bibliography:
        _add(bibliography, "bibl", key.replace("_", " "), corresp=f"#{key}")
    for number, items in enumerate(codex.parts if composite else (), 1):
        part = _add(description, "msPart")
        _add(part, "msIdentifier/idno", f"Part {number}")
        _add_contents(part, items, pages)
    _add(root, "text/body/p", NOTICE)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add_contents(
    unit: etree._Element, items: Iterable[Item], pages: Iterator[tuple[int, tuple[str, str]]]
) -> None:
    contents = _add(unit, "msContents")
    for item, (number, (first, last)) in zip(items, pages, strict=False):
        entry = _add(contents, "msItem", n=str(number))
        _add(entry, "locus", f"{first}–{last}", **{"from": first, "to": last})
        if item.text is None:
            _add(entry, "note", item.rubric)
            continue
        _add(entry, "title", item.text.title, key=item.text.id)
        _add(entry, "rubric", item.rubric)
        _add(entry, "incipit", item.text.incipit)
        _add(entry, "explicit", item.text.explicit)


def _add(parent: etree._Element, path: str, text: str = "", /, **attributes: str) -> etree._Element:
    for tag in path.split("/"):
        parent = etree.SubElement(parent, f"{{{_TEI}}}{tag}")
    parent.text = text or None
    parent.attrib.update(list(attributes.items()))
    return parent
