"""What editors decide about texts. The file's format is in docs/texts.md."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from affinitas.errors import AffinitasError

LARGEST_FILE = 20_000_000


class Member(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Items, by what the catalogue says of them. None fits anything."""

    id: str = ""
    author: str | None = None
    title: str | None = None
    incipit: str | None = None

    def __post_init__(self) -> None:
        if not (self.id or self.title or self.incipit):
            raise ValueError("give an id, a title or an incipit")

    @property
    def is_whole_id(self) -> bool:
        return self == Member(self.id) if self.id else False


class Decision(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    action: Literal["accept", "merge", "split", "rename"]
    members: tuple[Member, ...] = ()
    groups: tuple[tuple[Member, ...], ...] = ()
    title: str | None = None
    author: str | None = None
    note: str = ""

    def __post_init__(self) -> None:
        if self.action == "split":
            if len(self.groups) < 2 or not all(self.groups) or self.members:
                raise ValueError("split takes two or more groups, and no members")
        elif not self.members or self.groups:
            raise ValueError(f"{self.action} takes members, and no groups")
        if (self.action == "rename") == (not self.title and self.author is None):
            raise ValueError("a title or an author goes with rename, and only with it")


class Decisions(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1]
    decisions: tuple[Decision, ...] = ()


class Step(Struct, frozen=True):
    """What an editor did at once, in the admin. The plugin stores more with it."""

    format: Literal[1]
    decisions: tuple[Decision, ...]


def decode_steps(steps: Mapping[int, bytes]) -> list[Decision]:
    """To pass over one that is spoilt would publish what an editor has overruled."""
    decisions: list[Decision] = []
    for number, step in steps.items():
        try:
            decisions += msgspec.json.decode(step, type=Step).decisions
        except (msgspec.DecodeError, UnicodeError) as error:
            reason = f"The decision in the option with the option_id {number} cannot be read"
            raise AffinitasError("decisions", reason, "undo it on the tab Texts") from error
    return decisions


def decode_decisions(contents: bytes | str, origin: str) -> tuple[Decision, ...]:
    """`origin` names the file or setting in a message."""
    try:
        if len(contents) > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE // 10**6} MB")
        return msgspec.convert(json.loads(contents), Decisions).decisions
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        detail = str(error).replace("`$.", "`")
        reason = f"The decisions in {origin} cannot be read ({detail})"
        raise AffinitasError("decisions", reason, "correct them") from error


def read_decisions(path: Path) -> tuple[Decision, ...]:
    try:
        with path.open("rb") as file:
            return decode_decisions(file.read(LARGEST_FILE + 1), str(path))
    except OSError as error:
        reason = f"The decisions in {path} cannot be read ({error.strerror})"
        raise AffinitasError("decisions", reason, "check the path") from error


def encode_decisions(decisions: Sequence[Decision]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(Decisions(1, tuple(decisions)))) + b"\n"
