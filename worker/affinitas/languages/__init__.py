"""The languages that the worker speaks: English, and each that has a .po file in this folder."""

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

lazy from babel.messages.mofile import write_mo
lazy from babel.messages.pofile import read_po
lazy from babel.numbers import format_decimal, format_percent

CATALOGUES = sorted(Path(__file__).parent.glob("*.po"))  # LANGUAGE.po or PART-LANGUAGE.po


def _language_of(catalogue: Path) -> str:
    return catalogue.stem.rpartition("-")[2]


LANGUAGES = ("en", *sorted(set(map(_language_of, CATALOGUES))))


def N_(message: str) -> str:  # noqa: N802
    """Marks a message that is translated later, as in a table."""
    return message


class Words:
    """Messages and figures in one language. Messages name their values: `{count} texts`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._translations = NullTranslations()
        # Compiled in memory, so that no compiled file can fall behind its source.
        for catalogue in CATALOGUES:
            if _language_of(catalogue) == language:
                with catalogue.open("rb") as source:
                    write_mo(compiled := io.BytesIO(), read_po(source, locale=language))
                self._translations.add_fallback(GNUTranslations(io.BytesIO(compiled.getvalue())))

    def __call__(self, message: str, /, **values: object) -> str:
        return self._translations.gettext(message).format(**values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        message = self._translations.ngettext(one, many, count)
        return message.format(count=self.number(count), **values)

    def number(self, number: float, decimals: int = 0) -> str:
        return format_decimal(number, f"#,##0.{'0' * decimals}".rstrip("."), locale=self.language)

    def percent(self, share: float) -> str:
        return format_percent(share, locale=self.language)


class NotedWords(Words):
    """Notes each message that it gives, with what the other languages say in its place."""

    def __init__(self, language: str) -> None:
        self.language, self._translations = language, words_in(language)._translations
        self.others: dict[str, dict[str, str]] = {
            code: {} for code in LANGUAGES if code != language
        }

    def __call__(self, message: str, /, **values: object) -> str:
        own = super().__call__(message, **values)
        for code, said in self.others.items():
            theirs = {name: said.get(str(value), value) for name, value in values.items()}
            said[own] = words_in(code)(message, **theirs)
        return own

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        own = super().plural(one, many, count, **values)
        for code, said in self.others.items():
            said[own] = words_in(code).plural(one, many, count, **values)
        return own


@cache
def words_in(language: str) -> Words:
    return Words(language)
