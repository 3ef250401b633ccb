"""One line of the data report."""

from typing import Literal

from msgspec import Struct

Kind = Literal[
    "broken-file",  # file, line, detail; left out
    "stale-file",  # file, line, detail; broken, so its last good contents stand in
    "duplicate-file",  # file left out, other: the file that has its id
    "backup-file",  # file left out, other: the original of which it is a backup, draft or copy
    "other-file",  # file; neither a description, nor a part of one, nor a list
    "missing-part",  # file, detail: what it includes and why that cannot be read; the rest is used
    "described-twice",  # other: the id of a description that was merged into this manuscript
    "same-shelfmark",  # other: a manuscript with this shelfmark, detail; they stay apart
    "no-shelfmark",  # so a second description of the codex would go unnoticed
    "duplicate-page",  # page left out, as an earlier page has its id
    "missing-folder",  # the TEI folder cannot be read; the last good contents stand in
    "page-without-file",
    "file-without-page",
    "too-many-texts",  # detail; a page's list is past the limit, so it is left out
    "no-texts",
    "respelled",  # text: as written, other: as read
    "unrecognised",  # text: typed in the meta, but no id of this profile
    "lookalike",  # text: the rare id, other: the one it may be a slip for
    "transcribed-only",  # text: in the transcription, not in the contents
    "row-without-manuscript",  # file, line; a table's row, left out
    "broken-table",  # detail; an uploaded one, left out
    "withheld-rows",  # file: a table that has this manuscript, whose page is not public
    "deleted-page",  # file: likewise, but the page was deleted after the table was confirmed
    "unreadable-cell",  # file, line, other: the column, detail: what a spreadsheet made of it
    "unused-sheet",  # file, detail: the sheet's name
    "guessed-encoding",  # file, other: the encoding, detail: some words as they were read
    "unreadable-date",  # detail: as written
]

UNUSABLE_FILE = frozenset(
    {"broken-file", "duplicate-file", "backup-file", "other-file", "file-without-page"}
)


class Remark(Struct, frozen=True, gc=False, omit_defaults=True):
    kind: Kind
    manuscript: str = ""
    page: int | None = None
    file: str = ""  # relative to the TEI folder
    line: int | None = None
    text: str = ""
    other: str = ""
    detail: str = ""
