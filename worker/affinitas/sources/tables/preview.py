"""What an editor sees of a table before confirming it: exactly what those columns would give."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from affinitas.sources.profile import Profile
from affinitas.sources.source import Catalogue
from affinitas.sources.tables.faults import TableError
from affinitas.sources.tables.headers import ROLES
from affinitas.sources.tables.sheets import Sheet
from affinitas.sources.tables.source import catalogue_of, headed_sheets, main_sheet
from affinitas.sources.tidy import abridge, tidy

MOST_COLUMNS = 200
SAMPLES = 3


@dataclass
class Preview:
    samples: dict[str, list[str]] = field(default_factory=dict)  # the first cells of each column
    columns: dict[str, str] = field(default_factory=dict)  # for every role one of those, or ""
    catalogue: Catalogue | None = None
    error: TableError | None = None


def preview(
    file: str, sheets: list[Sheet], chosen: Mapping[str, str] | None, profile: Profile
) -> Preview:
    """Without `chosen`, columns are proposed."""
    shown = Preview(columns=dict.fromkeys(ROLES, ""))
    headed = headed_sheets(sheets, {role: n for role, n in (chosen or {}).items() if n}, profile)
    for sheet, columns in [main_sheet(headed), *headed] if headed else []:
        if shown.samples and not (columns.lists_contents or columns.lists_origins):
            continue
        below = sheet.rows[columns.row + 1 : columns.row + 200]
        for column, header in enumerate(columns.headers[:MOST_COLUMNS]):
            cells = dict.fromkeys(tidy(row[column]) for row in below if column < len(row))
            first = [abridge(cell, 40) for cell in cells if cell][:SAMPLES]
            if header or first:
                shown.samples.setdefault(columns.name_of(column), first)
        for role, column in columns.roles.items():
            shown.columns[role] = shown.columns[role] or columns.name_of(column)

    if chosen is not None:
        shown.columns = {role: chosen.get(role, "") for role in ROLES}
    elif not _needs_library(file, sheets, shown.columns, profile):
        shown.columns["library"] = ""
    try:
        shown.catalogue = catalogue_of(file, sheets, shown.columns, profile)
    except TableError as error:
        shown.error = error
    return shown


def _needs_library(
    file: str, sheets: list[Sheet], columns: Mapping[str, str], profile: Profile
) -> bool:
    try:
        if columns["library"]:
            catalogue_of(
                file, sheets, {r: n for r, n in columns.items() if r != "library"}, profile
            )
    except TableError as error:
        return error.code == "table-two-libraries"
    return False
