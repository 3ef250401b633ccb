"""What one source says of one manuscript, before it joins the others."""

import re
from collections.abc import Mapping

from msgspec import Struct

from affinitas.corpus import Manuscript
from affinitas.sources import limits
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.shelfmarks import Shelfmark
from affinitas.sources.tidy import abridge, tidy

LABEL_LENGTH = 300
HEADING_LENGTH = 70
KEY_MARK = "\ue000"  # of private use, so no catalogue means it


class Description(Struct, frozen=True, gc=False, array_like=True):
    manuscript: Manuscript
    titles: tuple[tuple[str, str], ...] = ()  # text id and the title given to it here
    remarks: tuple[Remark, ...] = ()
    file: str = ""  # relative to its source
    shelfmark: Shelfmark = Shelfmark()
    named_by_file: bool = False  # it has no id of its own
    keyed_place: str = ""  # its place, if that has keys between KEY_MARKs instead of names


class PastLimitError(ValueError):
    """A description is larger than any real one."""


def checked_id(identifier: str) -> str:
    if len(identifier) > limits.ID_LENGTH:
        raise PastLimitError(
            f"the id {abridge(identifier, 30)} is longer than {limits.ID_LENGTH} characters"
        )
    return identifier


def check_count(count: int, most: int = limits.TEXTS_PER_MANUSCRIPT, noun: str = "texts") -> None:
    if count > most:
        raise PastLimitError(f"it lists more than {most:,} {noun}")


def named_place(words: str, places: Mapping[str, tuple[str, ...]]) -> str:
    """With a name for each key, and without the commas of a form's empty fields."""
    pieces = words.split(KEY_MARK)
    for at in range(1, len(pieces), 2):
        key = pieces[at]
        pieces[at] = places[key][0] if key in places else key if key.isalpha() else ""
    name = re.sub(r" ?([,;])(?: ?[,;])*", r"\1", tidy("".join(pieces))).strip(" ,;")
    return abridge(name, LABEL_LENGTH) if any(map(str.isalpha, name)) else ""


class TextReader:
    """Reads one description's text ids, noting what was respelled or is no id."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.respelled: dict[str, str] = {}
        self.unrecognised: dict[str, None] = {}

    def read(self, value: str) -> tuple[str, ...]:
        if not value:
            return ()
        texts = []
        for token, text in self.profile.read(value):
            if not text:
                self.unrecognised[token] = None
                continue
            texts.append(checked_id(text))
            if token != text and text not in token.split("#"):
                self.respelled[token] = text
        return tuple(texts)

    def respellings(self) -> list[Remark]:
        return [Remark("respelled", text=was, other=now) for was, now in self.respelled.items()]
