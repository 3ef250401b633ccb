"""The settings as forms and options need them. As a program, it prints the plugin's copy."""

import sys
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.inspect import FloatType, IntType, StrType, Type, UnionType, type_info
lazy from babel import Locale

from affinitas.languages import LANGUAGES, words_in
from affinitas.settings import ADVANCED, About, PageSettings, Settings


class Range(msgspec.Struct):
    least: float
    most: float
    whole: bool


class Declared(NamedTuple):
    key: str
    default: Any
    about: About
    range: Range | None  # if it can be a number
    pattern: str | None

    @property
    def choices(self) -> tuple[str, ...]:
        return LANGUAGES if self.key == "language" else tuple(self.about.choices)


def declared() -> list[Declared]:
    return [
        Declared(field.name, field.default, about, _range_of(kind), _pattern_of(kind))
        for struct in (Settings, PageSettings)
        for field in msgspec.structs.fields(struct)
        for kind in [type_info(field.type)]
        for about in get_args(field.type)
        if isinstance(about, About)
    ]


def schema() -> bytes:
    """The fields of the admin's form, in every language."""
    fields = {
        setting.key: {
            # In WordPress, no language means that of the site.
            "default": "" if setting.key == "language" else setting.default,
            "range": setting.range,
            "pattern": setting.about.example and setting.pattern,
            "example": setting.about.example,
            "advanced": setting.about.section == ADVANCED,
            "harmless": setting.about.harmless,
            "words": {language: _worded(setting, language) for language in LANGUAGES},
        }
        for setting in declared()
        if setting.about.section
    }
    return msgspec.json.format(msgspec.json.encode(fields)) + b"\n"


def _range_of(kind: Type) -> Range | None:
    for each in kind.types if isinstance(kind, UnionType) else [kind]:
        if isinstance(each, IntType | FloatType) and each.ge is not None and each.le is not None:
            return Range(each.ge, each.le, isinstance(each, IntType))
    return None


def _pattern_of(kind: Type) -> str | None:
    return kind.pattern if isinstance(kind, StrType) else None


def _worded(setting: Declared, language: str) -> dict[str, Any]:
    words, about = words_in(language), setting.about
    choices = {
        choice: words(about.choices[choice]) if about.choices else Locale(choice).display_name
        for choice in setting.choices
    }
    return {
        "section": words(about.section),
        "label": words(about.label),
        "help": words(about.help),
        "choices": choices,
        "caution": about.caution and words(about.caution),
    }


if __name__ == "__main__":
    sys.stdout.buffer.write(schema())
