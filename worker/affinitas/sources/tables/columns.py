"""Which row holds the headers, and which column plays which role."""

from collections.abc import Mapping
from dataclasses import dataclass

from affinitas.sources.profile import Profile
from affinitas.sources.tables.headers import HEADERS, folded, is_known
from affinitas.sources.tables.sheets import Sheet, letter
from affinitas.sources.tidy import tidy

HEADER_ROWS = 50  # the headers stand among the first so many rows that are not empty
MOST_COLUMNS = 1000  # and among the first so many columns
NAMING = ("text", "title", "incipit")  # a list of contents needs one of these
ORIGIN = ("date", "place")


@dataclass(frozen=True)
class Columns:
    """Rows and columns count from 0."""

    row: int  # of the headers
    headers: list[str]
    roles: dict[str, int]
    rivals: dict[str, int]  # a second column with as good a claim to a role

    def named(self, header: str) -> int | None:
        return next((n for n, h in enumerate(self.headers) if folded(h) == folded(header)), None)

    def name_of(self, column: int) -> str:
        """What chooses this column: its header, or its letter where that is not its own."""
        header = self.headers[column]
        unique = [folded(each) for each in self.headers].count(folded(header)) == 1
        is_letter = header in map(letter, range(len(self.headers)))
        return header if folded(header) and unique and not is_letter else letter(column)

    @property
    def lists_contents(self) -> bool:
        return "manuscript" in self.roles and any(role in self.roles for role in NAMING)

    @property
    def lists_origins(self) -> bool:
        return "manuscript" in self.roles and any(role in self.roles for role in ORIGIN)


def find_columns(sheet: Sheet, chosen: Mapping[str, str], profile: Profile) -> Columns | None:
    """The first row that explains the most. A role chosen as "" stays without a column."""
    known = {
        role: [{folded(name) for name in line.split(",")} for line in lines]
        for role, lines in (HEADERS | profile.table.columns).items()
        if role not in chosen
    }
    filled = (n for n, row in enumerate(sheet.rows) if any(map(str.strip, row)))
    found = [
        _in_row(number, [tidy(cell) for cell in sheet.rows[number][:MOST_COLUMNS]], chosen, known)
        for number, _ in zip(filled, range(HEADER_ROWS), strict=False)
    ]
    # A letter fits every row, so it says nothing of where the headers are.
    best = max(
        found,
        key=lambda each: (
            _recognised(each, chosen),
            sum(map(bool, each.headers)) > 1,
            sum(map(bool, each.headers)) * 2 > len(each.headers),
        ),
        default=None,
    )
    return best and _with_titles_told_from_ids(sheet, best, chosen)


def check_columns(sheet: Sheet, columns: Columns, chosen: Mapping[str, str]) -> None:
    """Refuses a list of contents whose columns are missing or in doubt."""
    headers = ", ".join(filter(None, columns.headers))
    for role, header in chosen.items():
        if header and role not in columns.roles:
            raise sheet.fault(
                "table-no-header", columns.row, role=role, value=header, headers=headers
            )
    if not columns.lists_contents:
        code = "table-no-texts" if "manuscript" in columns.roles else "table-no-manuscripts"
        raise sheet.fault(code, columns.row, headers=headers)
    for role, rival in columns.rivals.items():
        raise sheet.fault(
            "table-two-columns",
            columns.row,
            columns.roles[role],
            role=role,
            value=columns.headers[columns.roles[role]],
            other=columns.headers[rival],
            other_column=letter(rival),
        )


def _in_row(
    row: int, headers: list[str], chosen: Mapping[str, str], known: Mapping[str, list[set[str]]]
) -> Columns:
    plain = [folded(header) for header in headers]
    claims = {}
    for role, name in chosen.items():
        if name:
            by_letter = [n for n in range(len(headers)) if letter(n) == name]
            alike = [n for n, header in enumerate(plain) if header == folded(name) != ""]
            claims[role] = by_letter or [n for n in alike if headers[n] == tidy(name)] or alike
    taken = {column for columns in claims.values() for column in columns}
    for role, lines in known.items():
        ranked = (
            [n for n, header in enumerate(plain) if header in names and header and n not in taken]
            for names in lines
        )
        claims[role] = next(filter(None, ranked), [])
    return Columns(
        row,
        headers,
        {role: columns[0] for role, columns in claims.items() if columns},
        {role: columns[1] for role, columns in claims.items() if columns[1:] and role != "library"},
    )


def _recognised(columns: Columns, chosen: Mapping[str, str]) -> int:
    return sum(
        chosen.get(role) != letter(column) or is_known(columns.headers[column])
        for role, column in columns.roles.items()
    )


def _with_titles_told_from_ids(
    sheet: Sheet, columns: Columns, chosen: Mapping[str, str]
) -> Columns:
    """A column "work" may hold either. As ids, two authors' "Sermones" would be one text."""
    roles = columns.roles
    if "text" not in roles or "title" in roles or "text" in chosen or "title" in chosen:
        return columns
    column = roles["text"]
    header = folded(columns.headers[column])
    if header.endswith(("id", "key")) or (header == "text" and "author" not in roles):
        return columns
    cells = {tidy(row[column]) for row in sheet.rows[columns.row + 1 :] if column < len(row)} - {""}
    words = [cell for cell in cells if not any(map(str.isdigit, cell))]
    if len(words) * 2 <= len(cells) or not ("author" in roles or any(" " in w for w in words)):
        return columns
    roles = {"title" if role == "text" else role: n for role, n in roles.items()}
    return Columns(columns.row, columns.headers, roles, columns.rivals)
