"""The data report in words."""

from typing import NamedTuple

from msgspec.structs import asdict

from affinitas.languages import N_, Words
from affinitas.sources.remarks import Kind, Remark


class Wording(NamedTuple):
    title: str  # above all remarks of a kind
    advice: str  # what they mean, or what to do
    sentence: str  # one remark, after its subject; it may name any field of `Remark`
    of_file: bool = False  # its subject is the file, and not the manuscript


# The gravest first.
WORDINGS: frozendict[Kind, Wording] = frozendict(
    {
        "missing-folder": Wording(
            N_("The TEI folder cannot be read"),
            N_("The contents that were last read stand in until it is back."),
            N_("the TEI folder cannot be read: {detail}"),
        ),
        "broken-file": Wording(
            N_("Broken TEI files"),
            N_("They are left out until they are mended."),
            N_("left out: {detail}"),
            of_file=True,
        ),
        "stale-file": Wording(
            N_("TEI files that broke"),
            N_("Their last good contents stand in until they are mended."),
            N_("its last good contents stand in: {detail}"),
            of_file=True,
        ),
        "too-many-texts": Wording(
            N_("Lists past a limit"),
            N_("These manuscripts are left out until their lists are shorter."),
            N_("left out: {detail}"),
        ),
        "duplicate-page": Wording(
            N_("Pages that repeat an id"),
            N_("An earlier page has the same id, so these are left out."),
            N_("left out: an earlier page has the same id"),
        ),
        "duplicate-file": Wording(
            N_("TEI files that repeat an id"),
            N_("Another file has the same id, so these are left out."),
            N_("left out: {other} has the same id, {manuscript}"),
            of_file=True,
        ),
        "missing-part": Wording(
            N_("Included parts that cannot be read"),
            N_("The rest of each file is used. Only XML files inside the source are included."),
            N_("a part is missing: {detail}"),
            of_file=True,
        ),
        "same-shelfmark": Wording(
            N_("Manuscripts that repeat a shelfmark"),
            N_("Their headings or holders differ, so they stay apart. Correct one of the two."),
            N_("has the shelfmark of {other}, {detail}, but stays apart"),
        ),
        "broken-table": Wording(
            N_("Tables that cannot be read"),
            N_("They are left out until they are replaced."),
            N_("left out: {detail}"),
        ),
        "withheld-rows": Wording(
            N_("Manuscripts of a table whose page is not public"),
            N_("Their rows are withheld until the page is published, without a password."),
            N_("its rows in {file} are withheld"),
        ),
        "deleted-page": Wording(
            N_("Manuscripts of a table whose page was deleted"),
            N_(
                "Their rows are withheld until they have a public page, "
                "or the table is confirmed again."
            ),
            N_("its rows in {file} are withheld"),
        ),
        "row-without-manuscript": Wording(
            N_("Rows without a manuscript"),
            N_("They are left out until they name their manuscript."),
            N_("left out: the row names no manuscript"),
            of_file=True,
        ),
        "unreadable-cell": Wording(
            N_("Cells that the spreadsheet has changed"),
            N_("They count as empty. Format the column as text, and type them again."),
            N_("column {other} holds the date or error “{detail}”, and counts as empty"),
            of_file=True,
        ),
        "guessed-encoding": Wording(
            N_("Tables that do not state their encoding"),
            N_("If their accents look wrong, save them as “CSV UTF-8” or XLSX."),
            N_("read as {other}, which gives “{detail}”; if that is wrong, save it as UTF-8"),
            of_file=True,
        ),
        "unused-sheet": Wording(
            N_("Sheets that were not read"),
            N_("They are hidden, or lack the columns of a list of contents."),
            N_("the sheet “{detail}” was not read"),
            of_file=True,
        ),
        "page-without-file": Wording(
            N_("Pages without a TEI file"),
            N_("No file has their id, so the texts listed on the page are used."),
            N_("has no TEI file"),
        ),
        "file-without-page": Wording(
            N_("TEI files without a public page"),
            N_(
                "A manuscript enters the graphs only once its page is published, "
                "without a password."
            ),
            N_("{manuscript} has no public page"),
            of_file=True,
        ),
        "no-texts": Wording(
            N_("Manuscripts without texts"),
            N_("They name no text that the profile knows, so they are in no graph."),
            N_("holds no text that the profile recognises"),
        ),
        "unrecognised": Wording(
            N_("Ids that the profile does not know"),
            N_("They are passed over. Correct them, or choose another profile."),
            N_("{text} is no id that the profile knows"),
        ),
        "lookalike": Wording(
            N_("Ids that look like typos"),
            N_(
                "Each occurs in one manuscript only and resembles a commoner id. "
                "It counts as a text of its own."
            ),
            N_("{text} is found nowhere else; is it a slip for {other}?"),
        ),
        "transcribed-only": Wording(
            N_("Texts transcribed but missing from the contents"),
            N_("They count once the list of contents names them."),
            N_("{text} is transcribed, but missing from the contents"),
        ),
        "unreadable-date": Wording(
            N_("Dates that cannot be read"),
            N_("They count as unknown. Write a year, such as 850."),
            N_("the date “{detail}” could not be read"),
        ),
        "no-shelfmark": Wording(
            N_("Manuscripts without a shelfmark"),
            N_("Each counts as a manuscript of its own, even if it is described twice."),
            N_("has no shelfmark"),
        ),
        "described-twice": Wording(
            N_("Manuscripts with several descriptions"),
            N_("Descriptions with one holder and shelfmark count as one manuscript."),
            N_("is also described as {other}"),
        ),
        "backup-file": Wording(
            N_("Backups, drafts and copies"),
            N_("Their originals are used."),
            N_("passed over for its original, {other}"),
            of_file=True,
        ),
        "other-file": Wording(
            N_("Files that describe no manuscript"),
            N_("They have no msDesc, and are no list of works, persons or places."),
            N_("describes no manuscript"),
            of_file=True,
        ),
        "respelled": Wording(
            N_("Ids that were respelled"),
            N_("They are read as shown, and need no change if that is right."),
            N_("{text} was read as {other}"),
        ),
    }
)


def headings(words: Words) -> dict[Kind, tuple[str, str]]:
    """Each kind's title and advice."""
    return {kind: (words(each.title), words(each.advice)) for kind, each in WORDINGS.items()}


def sentence(remark: Remark, words: Words) -> str:
    return words(WORDINGS[remark.kind].sentence, **asdict(remark))


def place(remark: Remark, words: Words) -> str:
    """Where in the sources, or nothing."""
    if remark.line:
        return words("{file}, line {line}", file=remark.file, line=remark.line)
    return remark.file


def in_words(remark: Remark, words: Words) -> str:
    """One line, with its subject, that is safe to print on a terminal."""
    of_file = WORDINGS[remark.kind].of_file or not remark.manuscript
    subject = place(remark, words) if of_file else remark.manuscript
    line = ": ".join(filter(None, [subject, sentence(remark, words)]))
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
