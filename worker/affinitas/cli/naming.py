"""`--name ID=NAME`: as in the admin, a name is stored with the members that its giver saw."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from affinitas.errors import AffinitasError
from affinitas.settings import LONGEST_NAME, Name
from affinitas.sources.tidy import tidy

_PUBLISHED: tuple[tuple[Literal["collection", "family"], str, str, str], ...] = (
    ("collection", "collections.json", "collections", "texts"),
    ("family", "groups.json", "families", "manuscripts"),
)


def renamed(names: Sequence[Name], typed: Sequence[str], out: Path) -> tuple[Name, ...]:
    """A name that is in use moves, and a finding's earlier name gives way."""
    findings = _findings_in(out)
    given: list[Name] = []
    for each in typed:
        finding, equals, name = map(tidy, os.fsencode(each).decode(errors="replace").partition("="))
        if not equals or not (old := findings.get(finding.lower())):
            raise AffinitasError(
                "settings",
                f"--name {each!r} names no family or collection of the result in {out}",
                "build first, then write ID=NAME with an id from families.csv or collections.csv",
            )
        if len(name) > LONGEST_NAME:
            reason = f"A name can have at most {LONGEST_NAME} characters"
            raise AffinitasError("settings", reason, f"shorten that of {finding}")
        if any(n.kind == old.kind and (n.name == name or n.members == old.members) for n in given):
            raise AffinitasError("settings", f"--name {each!r} repeats another", "drop one")
        names = [
            other
            for other in names
            if other.kind != old.kind
            or (other.name not in (name, old.name) and other.members != old.members)
        ]
        given += [Name(old.kind, name, old.members)] if name else []
    return (*names, *given)


def _findings_in(out: Path) -> dict[str, Name]:
    """By id, each with its published name."""
    findings = {}
    for kind, file, key, members in _PUBLISHED:
        with suppress(OSError, msgspec.DecodeError, KeyError, TypeError):
            for entry in msgspec.json.decode((out / file).read_bytes())[key]:
                findings[entry["id"]] = Name(kind, entry["name"], tuple(entry[members]))
    return findings
