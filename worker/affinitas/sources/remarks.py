"""One line of the data report."""

from typing import Literal

from msgspec import Struct

Kind = Literal[
    "broken-file",  # file, line, detail; left out
    "stale-file",  # file, line, detail; broken, so its last good contents stand in
    "duplicate-file",  # file left out, other: the file that has its id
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
    "unreadable-date",  # detail: as written
]


class Remark(Struct, frozen=True, gc=False, omit_defaults=True):
    kind: Kind
    manuscript: str = ""
    page: int | None = None
    file: str = ""  # relative to the TEI folder
    line: int | None = None
    text: str = ""
    other: str = ""
    detail: str = ""
