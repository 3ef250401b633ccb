"""How a result is cited: as a line, and as BibTeX, RIS and CFF."""

import json
import re
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Self

lazy from babel.dates import format_date

from affinitas import __version__
from affinitas.languages import Words, words_in
from affinitas.present.captions import TITLE
from affinitas.settings import DOI, Settings
from affinitas.sources.tidy import abridge, tidy

CITED_DIGITS = 12  # of the fingerprint, which name a result
LONGEST_TITLE, LONGEST_EDITORS = 200, 1000

_TEX = str.maketrans(
    {each: f"\\{each}" for each in "&%$#_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", '"': r"\textquotedbl{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
_UNSAFE_IN_LINKS = str.maketrans({each: f"%{ord(each):02X}" for each in '{}\\"<> '})
# CFF takes a licence only by its SPDX id. Any other is named in its message.
_SPDX = ("MIT", "CC0-1.0", "ODbL-1.0", "ODC-By-1.0", "PDDL-1.0")
_SPDX_OF_CC = re.compile(r"CC-BY(-NC)?(-SA|-ND)?-([1-4]\.0|2\.5)")
_DOI_IN_CFF = re.compile(r"10\.\d{4,9}(\.\d+)?/[\w:/;.()\[\]\\-]+", re.ASCII)


class Editor(NamedTuple):
    family: str  # or the whole name
    given: str = ""

    @classmethod
    def of(cls, typed: str) -> Self:
        """Only a comma tells which word is the family name."""
        parts = [part.strip() for part in typed.split(",")]
        return cls(*parts) if len(parts) == 2 and all(parts) else cls(typed.strip())

    def __str__(self) -> str:
        return ", ".join(filter(None, self))


@dataclass(frozen=True)
class Citation:
    words: Words
    name: str
    editors: list[Editor]
    catalogue: str
    date: str  # ISO 8601: a year, a month or a day
    licence: str
    doi: str
    address: str

    @classmethod
    def of(cls, settings: Settings, fingerprint: str, day: str = "") -> Self:
        """`day` is that of the publication, which only the manifest may depend on."""
        name, editors = fingerprint[:CITED_DIGITS], abridge(tidy(settings.editors), LONGEST_EDITORS)
        doi = re.match(DOI, settings.doi)
        return cls(
            words_in(settings.language),
            name,
            [Editor.of(each) for each in editors.split(";") if each.strip()],
            abridge(tidy(settings.title), LONGEST_TITLE),
            settings.date or day,
            abridge(tidy(settings.licence), LONGEST_TITLE),
            tidy(doi["doi"] or "") if doi else "",
            tidy(settings.address).replace("{result}", name).translate(_UNSAFE_IN_LINKS),
        )

    @property
    def title(self) -> str:
        return ": ".join(filter(None, [self.catalogue, self.words(TITLE)]))

    @property
    def version(self) -> str:
        said = self.words(
            "Affinitas {version}, result {name}.", version=__version__, name=self.name
        )
        return said.removesuffix(".")

    def line(self) -> str:
        words, names = self.words, "; ".join(map(str, self.editors))
        edited = words.plural("{names} (ed.)", "{names} (eds.)", len(self.editors), names=names)
        sentences = [
            names and edited,
            self.title,
            self._date_in_words(),
            self.version,
            self._terms(),
        ]
        links = [self.doi and f"https://doi.org/{self._linked_doi()}", self.address]
        ended = [each if each.endswith(".") else f"{each}." for each in sentences if each]
        return " ".join(filter(None, [*ended, *links]))

    def bibtex(self) -> str:
        """Authors, since the standard styles print no editor of a @misc."""

        def name(editor: Editor) -> str:
            parts = [part.translate(_TEX) for part in editor if part]
            is_plain = editor.given and "and" not in str(editor).lower().split()
            return ", ".join(part if is_plain else f"{{{part}}}" for part in parts)

        fields = {
            "author": " and ".join(map(name, self.editors)),
            "title": f"{{{self.title.translate(_TEX)}}}",
            "year": self.date[:4],
            "date": self.date,
            "version": self.name,
            "note": ". ".join(filter(None, [self.version, self._terms()])).translate(_TEX),
            "doi": self._linked_doi(),
            "url": self.address,
        }
        lines = [f"  {key} = {{{value}}},\n" for key, value in fields.items() if value]
        return f"@misc{{affinitas-{self.name},\n{''.join(lines)}}}\n"

    def ris(self) -> str:
        fields = [
            ("TY", "DATA"),
            *(("AU", str(editor)) for editor in self.editors),
            ("TI", self.title),
            ("PY", self.date[:4]),
            ("DA", self.date and "/".join([*self.date.split("-"), "", "", ""][:4])),
            ("ET", self.version),
            ("N1", self._terms()),
            ("DO", self.doi),
            ("UR", self.address),
        ]
        return "".join(f"{tag}  - {value}\r\n" for tag, value in fields if value) + "ER  - \r\n"

    def cff(self) -> str:
        """Citation File Format 1.2.0. Each value is JSON, which is also YAML."""
        authors = [
            {"family-names": each.family, "given-names": each.given}
            if each.given
            else {"name": each.family}
            for each in dict.fromkeys(self.editors or [Editor(self.catalogue or "anonymous")])
        ]
        is_plain = _DOI_IN_CFF.fullmatch(self.doi)
        fields = {
            "cff-version": "1.2.0",
            "message": f"{self.words('Cite as:')} {self.line()}",
            "type": "dataset",
            "title": self.title,
            "authors": authors,
            "version": self.name,
            "date-released": self.date if self.date.count("-") == 2 else "",
            "license": _spdx_id(self.licence),
            "license-url": self.licence if re.fullmatch(r"https?://\S+", self.licence) else "",
            "doi": self.doi if is_plain else "",
            "url": self.address,
        }
        return "".join(
            f"{key}: {json.dumps(value, ensure_ascii=False)}\n"
            for key, value in fields.items()
            if value
        )

    def _terms(self) -> str:
        return self.licence and self.words("Licence: {licence}", licence=self.licence)

    def _linked_doi(self) -> str:
        return self.doi.translate(_UNSAFE_IN_LINKS)

    def _date_in_words(self) -> str:
        if self.date.count("-") < 2:
            return self.date
        locale = "en_GB" if self.words.language == "en" else self.words.language
        return format_date(date.fromisoformat(self.date), "long", locale)


def _spdx_id(licence: str) -> str:
    """Of "CC BY-SA 4.0", "cc-by-sa-4.0" or the licence's address."""
    named = re.sub(
        r".*creativecommons\.org/licenses/(.+?/[\d.]+)/?(deed.*|legalcode.*)?$", r"cc \1", licence
    )
    spelled = re.sub(r"[\s/–-]+", "-", named.upper()).removesuffix("-INTERNATIONAL")
    if _SPDX_OF_CC.fullmatch(spelled):
        return spelled
    return next((id for id in _SPDX if spelled in (id.upper(), id.upper().split("-1.0")[0])), "")
