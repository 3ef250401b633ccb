"""What a build is told besides its settings. With the same sources, both together repeat it."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from affinitas.errors import AffinitasError
from affinitas.texts.decisions import Decision

RECORD = "settings.json"  # in the zip
ANY_TABLE = ""


class Recipe(Struct, frozen=True, omit_defaults=True):
    profile: str = ""  # as TOML
    columns: dict[str, dict[str, str]] = {}  # by a table's SHA-256, since its name is private
    decisions: tuple[Decision, ...] = ()
    titles: dict[str, str] = {}  # by language, where a site has another name in it

    def common_columns(self) -> dict[str, str] | None:
        first, *others = [*self.columns.values()] or [{}]
        return first if all(other == first for other in others) else None

    def columns_of(self, table: Path) -> Mapping[str, str]:
        if (common := self.common_columns()) is not None or not table.is_file():
            return common or {}
        if (own := self.columns.get(hashlib.sha256(table.read_bytes()).hexdigest())) is None:
            reason = f"The earlier result's tables differ in their columns, and {table} is new"
            raise AffinitasError("settings", reason, "give the same files, or use --column")
        return own


NO_RECIPE = Recipe()
