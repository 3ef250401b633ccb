"""A profile says how a catalogue names its texts. It is a small TOML file; see docs/sources.md."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from affinitas.errors import AffinitasError
from affinitas.records import digest_of
from affinitas.sources.tidy import tidy

BUILT_IN = Path(__file__).with_name("profiles")
_PAGE_ID = re.compile("(?:[^{}]|{id}|{series}|{number})+")


class Period(Struct, frozen=True, forbid_unknown_fields=True):
    name: str | dict[str, str]  # or one for each language
    numbers: dict[str, tuple[int, int]] = {}  # first and last, for each series
    texts: frozenset[str] = frozenset()

    def name_in(self, language: str) -> str:
        if isinstance(self.name, str):
            return self.name
        return self.name.get(language) or next(iter(self.name.values()), "")


class TableRules(Struct, frozen=True, forbid_unknown_fields=True):
    columns: dict[str, tuple[str, ...]] = {}  # for a role its headers, the likeliest first
    order: tuple[str, ...] = ()  # headers of the columns that put the rows in the codex's order
    id_filler: str = ""  # characters that an export appends to ids
    id_digits: int = 0  # an id's first number is filled with zeros to this length


class Profile(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    item_attributes: tuple[str, ...] = ()
    title_attributes: tuple[str, ...] = ()
    titles_at_any_depth: bool = False
    series: tuple[str, ...] = ()
    transcribed: dict[str, str] = {}  # element: attribute
    quoted: dict[str, str] = {}  # element: the @rend with which it quotes the codex
    abbreviations: dict[str, str] = {}  # as scholars cite shelfmarks: words of the catalogue's
    aliases: dict[str, str] = {}
    periods: tuple[Period, ...] = ()
    table: TableRules = TableRules()
    toml: str = ""  # the file itself, which a result carries along
    text_pages: tuple[
        str, ...
    ] = ()  # how the ids of texts' pages are spelt: "{series}-nr-{number}"

    def __post_init__(self) -> None:
        for spelling in self.text_pages:
            if not _PAGE_ID.fullmatch(spelling) or not re.search("{id}|{number}", spelling):
                raise ValueError("text_pages takes {id}, or {number} and {series}")

    @cached_property
    def digest(self) -> str:
        return digest_of(self)

    @cached_property
    def read(self) -> Callable[[str], list[tuple[str, str]]]:
        """The tokens in an attribute or a typed list, each with its text. "bk 44" is one."""

        @lru_cache(maxsize=2**14)
        def read(value: str) -> list[tuple[str, str]]:
            return [(token, self.recognise(token)) for token in self._token.findall(tidy(value))]

        return read

    def recognise(self, token: str) -> str:
        """The id that a token stands for, or "" if it names no text of this catalogue."""
        spelling = self._spell(token)
        return self._aliases.get(spelling or token.rpartition("#")[2], spelling)

    def usual(self, identifier: str) -> str:
        return self._aliases.get(identifier, identifier)

    def page_ids(self, texts: Sequence[str]) -> dict[str, str]:
        """Each id that the page of one of these texts may have, with its text."""
        found = {}
        for id, text in [*self._aliases.items(), *((text, text) for text in texts)]:
            parts = {"id": id}
            if match := self._numbered.fullmatch(id):
                parts |= {"series": match["series"], "number": match["number"] + match["letter"]}
            for spelling in self.text_pages:
                with suppress(KeyError):
                    found[spelling.format_map(parts)] = text
        known = set(texts)
        return {id: text for id, text in (self._aliases | found).items() if text in known}

    def periods_in(self, language: str) -> tuple[str, ...]:
        return tuple(period.name_in(language) for period in self.periods)

    def period_of(self, text: str) -> Period | None:
        match = self._numbered.fullmatch(text)
        for period in self.periods:
            span = period.numbers.get(match["series"]) if match else None
            if text in period.texts or (
                match and span and span[0] <= int(match["number"]) <= span[1]
            ):
                return period
        return None

    def _spell(self, token: str) -> str:
        if not self.series:
            return token.lstrip("#").partition("#")[0]
        for piece in token.split("#"):
            if match := self._numbered.fullmatch(piece):
                series = next(s for s in self.series if s.lower() == match["series"].lower())
                return f"{series}.{int(match['number'])}{match['letter'].lower()}"
        return ""

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {
            self._spell(other) or other: self._spell(text) or text
            for other, text in self.aliases.items()
        }

    @cached_property
    def _any_series(self) -> str:
        return "|".join(map(re.escape, self.series)) or "(?!)"

    @cached_property
    def _numbered(self) -> re.Pattern[str]:
        # What follows the number names a chapter or a copy: BK.139_3 is part of BK.139.
        return re.compile(
            rf"(?P<series>{self._any_series})[-._ ]*(?P<number>\d{{1,9}})(?P<letter>[a-z]*)"
            r"(?:[._].*)?",
            re.IGNORECASE | re.ASCII,
        )

    @cached_property
    def _token(self) -> re.Pattern[str]:
        return re.compile(rf"#?(?:{self._any_series})\.? \d[^\s,;]*|[^\s,;]+", re.IGNORECASE)


def profile_names(folder: Path | None = None) -> list[str]:
    """The built-in profiles, and those in an operator's folder."""
    return sorted(_files(folder))


def load_profile(name: str, folder: Path | None = None) -> Profile:
    """By name alone, so that a setting cannot lead to a file elsewhere."""
    files = _files(folder)
    if (path := files.get(name.strip().lower())) is None:
        choices = ", ".join(sorted(files))
        raise AffinitasError("profile", f"There is no profile {name!r}", f"choose one of {choices}")
    return read_profile(path)


def profile_named(name: str) -> Profile:
    """Where the user is the operator, the name may also be a path."""
    is_path = name.lower().endswith(".toml") or Path(name).parent != Path()
    return read_profile(Path(name)) if is_path else load_profile(name)


def read_profile(path: Path) -> Profile:
    try:
        return parse_profile(path.read_text("utf-8-sig"), path.name)
    except (OSError, UnicodeError) as error:
        raise _unreadable(path.name, getattr(error, "strerror", error)) from error


def parse_profile(toml: str, name: str) -> Profile:
    try:  # never without its text, which would mean that a result has no profile
        return msgspec.structs.replace(msgspec.toml.decode(toml, type=Profile), toml=toml or "\n")
    except msgspec.DecodeError as error:
        raise _unreadable(name, error) from error


def _unreadable(name: str, detail: object) -> AffinitasError:
    reason = f"The profile {name} cannot be read ({detail})"
    return AffinitasError("profile", reason, "correct the file")


def _files(folder: Path | None) -> dict[str, Path]:
    folders = [BUILT_IN, folder] if folder else [BUILT_IN]
    return {path.stem.lower(): path for each in folders for path in each.glob("*.toml")}
