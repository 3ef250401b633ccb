"""Settings as options. Their names, help and checks are those of `Settings`."""

import argparse
import os
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from affinitas.cli.naming import renamed
from affinitas.errors import AffinitasError
from affinitas.graphs.kinds import GRAPHS
from affinitas.present.settings import Declared, declared
from affinitas.publishing.recipe import ANY_TABLE, NO_RECIPE, RECORD, Recipe
from affinitas.settings import Settings, check_settings
from affinitas.sources.profile import profile_named
from affinitas.sources.tidy import tidy
from affinitas.texts.decisions import read_decisions

_OPTIONS = [setting for setting in declared() if setting.about.option]


class _Record(msgspec.Struct):
    settings: dict[str, Any]
    recipe: Recipe = NO_RECIPE


def add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("settings")
    group.add_argument(
        "--settings",
        metavar="FILE",
        type=Path,
        help="Start from the settings, profile, columns and decisions of an earlier result: "
        "its zip, manifest.json or settings.json.",
    )
    group.add_argument(
        "--name",
        metavar="ID=NAME",
        action="append",
        help="Name a family or collection of the result in OUT; without NAME, remove its name. "
        "May be repeated. With --settings OUT/manifest.json, later builds keep the names.",
    )
    for setting in _OPTIONS:
        is_list = setting.default == ()
        is_text = setting.default == ""
        group.add_argument(
            _option(setting),
            metavar=_values_of(setting),
            type=_listed if is_list else _text if is_text else _value,
            action="extend" if is_list else "store",
            help=setting.about.help
            + ("" if is_list or is_text else f" Default: {setting.default}."),
        )


def settings_from(arguments: argparse.Namespace) -> Settings:
    values = _stored(arguments.settings).settings if arguments.settings else {}
    for name in ["profile", *(setting.key for setting in _OPTIONS)]:
        if (value := getattr(arguments, name)) is not None:
            values[name] = value
    try:
        settings = check_settings(values)
    except AffinitasError as error:
        hints = [
            f"give {_option(s)} {_values_of(s)}" for s in _OPTIONS if f"`{s.key}`" in error.reason
        ]
        raise AffinitasError(error.code, error.reason, [*hints, error.remedy][0]) from error
    if not arguments.name:
        return settings
    return replace(settings, names=renamed(settings.names, arguments.name, arguments.out))


def recipe_from(arguments: argparse.Namespace, settings: Settings) -> Recipe:
    recipe = _stored(arguments.settings).recipe if arguments.settings else NO_RECIPE
    if arguments.profile or not recipe.profile:
        recipe = replace(recipe, profile=profile_named(settings.profile).toml)
    if typed := dict(arguments.column):
        recipe = replace(recipe, columns={ANY_TABLE: (recipe.common_columns() or {}) | typed})
    if arguments.texts:
        recipe = replace(recipe, decisions=read_decisions(arguments.texts))
    return recipe


def graph_names(typed: str) -> list[str]:
    names = typed.lower().replace(",", " ").replace(";", " ").split()
    if not names or not set(names) <= set(GRAPHS):
        raise argparse.ArgumentTypeError(f"choose among {', '.join(GRAPHS)}")
    return names


def _option(setting: Declared) -> str:
    return "--" + setting.key.replace("_", "-")


def _values_of(setting: Declared) -> str:
    span = [f"{setting.range.least:g}..{setting.range.most:g}"] if setting.range else []
    other = setting.about.example or ("ID,ID" if setting.default == () else "TEXT")
    return "|".join([*setting.choices, *span]) or other


def _text(typed: str) -> str:
    return tidy(os.fsencode(typed).decode(errors="replace"))


def _listed(typed: str) -> list[str]:
    return [each.strip() for each in re.split("[,;\n]", typed) if each.strip()]


def _value(typed: str) -> str | float:
    word = typed.strip().lower()
    if re.fullmatch(r"-?\d{1,9}", word):
        return int(word)
    return float(word.replace(",", ".")) if re.fullmatch(r"-?\d*[.,]\d+", word) else word


def _stored(path: Path) -> _Record:
    try:
        file = zipfile.Path(path, RECORD) if path.suffix.lower() == ".zip" else path
        return msgspec.json.decode(file.read_text(encoding="utf-8-sig"), type=_Record)
    except (OSError, UnicodeError, msgspec.DecodeError, zipfile.BadZipFile, zlib.error) as error:
        detail = getattr(error, "strerror", None) or error
        raise AffinitasError(
            "settings",
            f"The settings in {path} cannot be read ({detail})",
            "give the zip, manifest.json or settings.json of a result",
        ) from error
