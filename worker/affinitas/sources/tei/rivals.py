"""Which description speaks for an id, where several files claim it."""

import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from affinitas.sources import shelfmarks
from affinitas.sources.description import Description
from affinitas.sources.merging import fullness
from affinitas.sources.remarks import Remark
from affinitas.sources.tidy import tidy

_BACKUP = re.compile(
    r"(?<![^\W\d_])(?:cop(?:y|ies?|ia)|kopien?|back.?ups?|bak|bkp|old(?:er)?|alt|ancien(?:ne)?s?"
    r"|drafts?|entw[uü]rfe?|brouillons?|sicherung(?:en|skopie)?|sauvegardes?|te?mp|trash|obsolete"
    r"|archive?d?|prev(?:ious)?|superseded|deprecated|wip|conflict(?:ed)?|autosave)"
    r"(?:versions?)?(?![^\W\d_])",
    re.IGNORECASE,
)
_NUMBERED_COPY = re.compile(r" ?\(\d\)$|~$")
_FIGURES = re.compile(r"\d+")
_TEMPLATE = re.compile(r"template|vorlage|mod[eè]le", re.IGNORECASE)


def stem_of(name: str) -> str:
    return re.sub(r"(?i)\.(?:xml|tei)$", "", posixpath.basename(name))


def settle(descriptions: Iterable[Description]) -> tuple[dict[str, Description], list[Remark]]:
    """The description of each id, and a remark on each that was passed over."""
    remarks: list[Remark] = []
    by_id: dict[str, list[Description]] = {}
    for description in _without_backups(list(descriptions), remarks):
        by_id.setdefault(description.manuscript.id, []).append(description)
    chosen = {}
    for identifier, rivals in by_id.items():
        if len(rivals) > 1 and not all(_is_one_codex(rivals[0], each) for each in rivals[1:]):
            # Equal file names do not make one manuscript.
            for number, each in enumerate([each for each in rivals if each.named_by_file], 2):
                own = posixpath.join(posixpath.dirname(each.file), identifier)
                own = each.file if own in by_id or own in chosen else own
                own = f"{own}-{number}" if own in chosen else own
                chosen[own] = _renamed(each, own)
            rivals = [each for each in rivals if not each.named_by_file]
        if rivals:
            best = chosen[identifier] = max(rivals, key=_claim) if len(rivals) > 1 else rivals[0]
            remarks += [_passed_over(each, best) for each in rivals if each is not best]
    return chosen, remarks


def _without_backups(descriptions: list[Description], remarks: list[Remark]) -> list[Description]:
    """Templates go, and so does a copy whose id differs from its original's, or is a file name."""
    marked = {at for at, each in enumerate(descriptions) if _marks(each)}
    originals: dict[object, list[Description]] = {}
    for each in descriptions if marked else ():
        for sign in (each.shelfmark.key, each.manuscript.id):
            originals.setdefault(sign, []).append(each)
    kept = []
    for at, each in enumerate(descriptions):
        if at in marked and (original := _original_of(each, originals)):
            remarks.append(_passed_over(each, original))
        elif _TEMPLATE.search(each.file) and not each.shelfmark.key:
            remarks.append(Remark("other-file", file=each.file))
        else:
            kept.append(each)
    return kept


def _original_of(
    copy: Description, originals: dict[object, list[Description]]
) -> Description | None:
    if copy.shelfmark.key:
        found = [each for each in originals[copy.shelfmark.key] if _is_one_codex(copy, each)]
    else:
        name = _NUMBERED_COPY.sub("", _BACKUP.sub("", copy.manuscript.id)).strip(" -_.()")
        found = originals.get(name, []) if copy.named_by_file else []
    return max((each for each in found if _marks(each) < _marks(copy)), key=_claim, default=None)


def _is_one_codex(one: Description, other: Description) -> bool:
    mine, theirs = one.shelfmark, other.shelfmark
    same = bool(mine.key) and mine.key == theirs.key and shelfmarks.same_holder(mine, theirs)
    return same and shelfmarks.same_collection(mine, theirs) and mine.has_holder


def _marks(description: Description) -> int:
    """How often its path calls it a backup, draft or copy."""
    folder, _, name = description.file.rpartition("/")
    numbered = ("(" in name or "~" in name) and _NUMBERED_COPY.search(stem_of(name))
    return _backup_words(folder) + _backup_words(_FIGURES.sub("0", name)) + bool(numbered)


@lru_cache(maxsize=2**12)
def _backup_words(name: str) -> int:
    """But for their figures, a catalogue's files have few names."""
    return len(_BACKUP.findall(name))


def _claim(description: Description) -> tuple[object, ...]:
    """Of equals, `max` takes the first by path."""
    is_namesake = tidy(stem_of(description.file)) == description.manuscript.id
    return -_marks(description), fullness(description), is_namesake, -description.file.count("/")


def _passed_over(loser: Description, winner: Description) -> Remark:
    is_backup = _marks(loser) > _marks(winner)
    return Remark(
        "backup-file" if is_backup else "duplicate-file",
        winner.manuscript.id,
        file=loser.file,
        other=winner.file,
    )


def _renamed(description: Description, identifier: str) -> Description:
    manuscript = description.manuscript
    label = identifier if manuscript.label == manuscript.id else manuscript.label
    return replace(description, manuscript=replace(manuscript, id=identifier, label=label))
