"""Settings as options. Their names, help and checks are those of `Settings`."""

import argparse
import re
from pathlib import Path
from typing import Any, get_args

import msgspec

from affinitas.errors import AffinitasError
from affinitas.graphs.kinds import GRAPHS
from affinitas.settings import Settings, check_settings

_NOT_OPTIONS = {"version", "profile", "post_type", "parent", "names"}
_FIELDS = [field for field in msgspec.structs.fields(Settings) if field.name not in _NOT_OPTIONS]


class _Record(msgspec.Struct):
    settings: dict[str, Any]


def add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("settings")
    group.add_argument(
        "--settings",
        metavar="FILE",
        type=Path,
        help="Start from those of an earlier result: its manifest.json or settings.json.",
    )
    for field in _FIELDS:
        is_list = field.default == ()
        notes = get_args(field.type)
        text = next((n.description for n in notes if getattr(n, "description", None)), "")
        group.add_argument(
            f"--{field.name.replace('_', '-')}",
            metavar="ID,ID" if is_list else "VALUE",
            type=_listed if is_list else _value,
            action="extend" if is_list else "store",
            help=(text if is_list else f"{text} Default: {field.default}.").replace("%", "%%"),
        )


def settings_from(arguments: argparse.Namespace) -> Settings:
    values = _stored(arguments.settings) if arguments.settings else {}
    for name in ["profile", *(field.name for field in _FIELDS)]:
        if (value := getattr(arguments, name)) is not None:
            values[name] = value
    return check_settings(values)


def graph_names(typed: str) -> list[str]:
    names = typed.lower().replace(",", " ").replace(";", " ").split()
    if not names or not set(names) <= set(GRAPHS):
        raise argparse.ArgumentTypeError(f"choose among {', '.join(GRAPHS)}")
    return names


def _listed(typed: str) -> list[str]:
    return [each.strip() for each in re.split("[,;\n]", typed) if each.strip()]


def _value(typed: str) -> str | float:
    word = typed.strip().lower()
    if re.fullmatch(r"-?\d{1,9}", word):
        return int(word)
    return float(word.replace(",", ".")) if re.fullmatch(r"-?\d*[.,]\d+", word) else word


def _stored(path: Path) -> dict[str, Any]:
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=_Record).settings
    except (OSError, UnicodeError, msgspec.DecodeError) as error:
        detail = error.strerror if isinstance(error, OSError) else error
        raise AffinitasError(
            "settings",
            f"The settings in {path} cannot be read ({detail})",
            "give the manifest.json or settings.json of a result",
        ) from error
