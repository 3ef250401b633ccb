"""The catalogues of several sources as one, with one description for each codex."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import PurePosixPath

from msgspec.structs import replace

from affinitas.sources import shelfmarks
from affinitas.sources.description import Description, named_place
from affinitas.sources.merging import merged, precedes
from affinitas.sources.remarks import Remark
from affinitas.sources.source import Authority, Catalogue, joined

MOST_RIVALS = 200  # with one shelfmark and town; among more, it is no shelfmark


def gather(catalogues: Sequence[Catalogue]) -> Catalogue:
    authority = joined(catalogue.authority for catalogue in catalogues)
    descriptions = [each for catalogue in catalogues for each in catalogue.descriptions]
    descriptions = [_with_place(each, authority) for each in descriptions]
    descriptions = _with_keys_split(descriptions, authority)
    return Catalogue(
        _with_own_ids(_one_for_each_codex(descriptions)),
        [each for catalogue in catalogues for each in catalogue.remarks],
        authority,
        sum(catalogue.files for catalogue in catalogues),
    )


def _with_place(description: Description, authority: Authority) -> Description:
    if not (description.keyed_place and authority.places):
        return description
    place = named_place(description.keyed_place, authority.places)
    return replace(description, manuscript=replace(description.manuscript, place=place))


def _with_keys_split(descriptions: list[Description], authority: Authority) -> list[Description]:
    """A `@key` is one string, unless each of its words is an id that is also used alone."""
    used = {text for description in descriptions for text in description.manuscript.texts}
    known = used | authority.works.keys()
    spaced = {key: [word.lstrip("#") for word in key.split()] for key in used if " " in key}
    lists = {key: words for key, words in spaced.items() if known.issuperset(words)}

    def split(description: Description) -> Description:
        manuscript = description.manuscript
        if manuscript.source != "tei" or lists.keys().isdisjoint(manuscript.texts):
            return description
        items = [
            replace(
                item,
                texts=tuple(dict.fromkeys(t for key in item.texts for t in lists.get(key, [key]))),
            )
            for item in manuscript.items
        ]
        titles = tuple(pair for pair in description.titles if pair[0] not in lists)
        return replace(
            description, manuscript=replace(manuscript, items=tuple(items)), titles=titles
        )

    return list(map(split, descriptions)) if lists else descriptions


def _one_for_each_codex(descriptions: list[Description]) -> list[Description]:
    verdicts = {
        (one, other): _is_one_codex(descriptions[one], descriptions[other])
        for one, other in _rivals(descriptions)
    }
    codices: dict[int, list[int]] = {}  # each list is shared by its members
    for one, other in (pair for pair, same in verdicts.items() if same):
        members = sorted({*codices.get(one, [one]), *codices.get(other, [other])})
        codices |= dict.fromkeys(members, members)
    # A description that fits two codices must not join them.
    for one, other in (pair for pair, same in verdicts.items() if not same):
        if one in codices.get(other, ()) and _are_tei(descriptions[one], descriptions[other]):
            for member in codices[one]:
                del codices[member]

    doubts: dict[int, list[Description]] = {}
    for (one, other), same in verdicts.items():
        if same is not False and one not in codices.get(other, ()):
            earlier, later = sorted((one, other), key=lambda at: descriptions[at].manuscript.id)
            doubts.setdefault(later, []).append(descriptions[earlier])
    told = list(descriptions)
    for at, others in doubts.items():
        first = min(others, key=lambda each: each.manuscript.id)
        remark = Remark("same-shelfmark", other=first.manuscript.id, detail=first.shelfmark.number)
        told[at] = replace(told[at], remarks=(*told[at].remarks, remark))
    return [
        merged([told[member] for member in codices[at]]) if at in codices else description
        for at, description in enumerate(told)
        if at not in codices or codices[at][0] == at
    ]


def _are_tei(one: Description, other: Description) -> bool:
    return one.manuscript.source == other.manuscript.source == "tei"


def _rivals(descriptions: list[Description]) -> list[tuple[int, int]]:
    """The pairs that have their shelfmark, their label or their id in common."""
    by_key: dict[tuple[str, ...], list[int]] = {}
    all_tei = all(each.manuscript.source == "tei" for each in descriptions)
    for at, description in enumerate(descriptions):
        keys = {description.shelfmark.key, ("", description.manuscript.id)}
        keys |= set() if all_tei else _names(description)
        for key in keys - {()}:
            by_key.setdefault(key, []).append(at)
    pairs: set[tuple[int, int]] = set()
    for members in by_key.values():
        groups = [members]
        if len(members) > MOST_RIVALS:  # as "Ms. 1" in a union catalogue
            towns: dict[str, list[int]] = {}
            for at in members:
                towns.setdefault(descriptions[at].shelfmark.town.casefold(), []).append(at)
            groups = [each for each in towns.values() if len(each) <= MOST_RIVALS]
        pairs.update(pair for group in groups for pair in combinations(group, 2))
    return sorted(pairs)


def _names(description: Description) -> set[shelfmarks.Tokens]:
    """How a page or a table, which have only a label, would name the codex."""
    mark = description.shelfmark
    holders = [(mark.town, mark.library), (mark.town, mark.institution)] if mark.key else []
    names = [description.manuscript.label, *(" ".join((*each, mark.number)) for each in holders)]
    return {shelfmarks.tokens(name) for name in names if re.search(r"\d", name)}


def _is_one_codex(one: Description, other: Description) -> bool | None:
    """None if they should be, by holder and shelfmark, but say otherwise."""
    mine, theirs = one.shelfmark, other.shelfmark
    if not _are_tei(one, other):
        return one.manuscript.id == other.manuscript.id or bool(_names(one) & _names(other))
    if not (mine.key and theirs.key):
        return one.manuscript.id == other.manuscript.id and not one.named_by_file
    if mine.key != theirs.key:
        return False
    paths = PurePosixPath(one.file), PurePosixPath(other.file)
    telling = not shelfmarks.is_bare(mine.number) or shelfmarks.may_be_one_holder(mine, theirs)
    if telling and shelfmarks.differ_in_language_only(paths[0].stem, paths[1].stem):
        return True
    if not shelfmarks.same_holder(mine, theirs):
        if shelfmarks.is_bare(mine.number) or not shelfmarks.may_be_one_holder(mine, theirs):
            return False
        texts = one.manuscript.texts
        return (len(texts) > 1 and texts == other.manuscript.texts) or None
    if not mine.has_holder and paths[0].parent != paths[1].parent:
        return None
    if not shelfmarks.same_collection(mine, theirs):
        return False if shelfmarks.is_bare(mine.number) else None
    if shelfmarks.are_neighbours(mine, paths[0].stem, paths[1].stem):
        return None
    are_parts = precedes(one.manuscript, other.manuscript) or precedes(
        other.manuscript, one.manuscript
    )
    if not are_parts and (
        shelfmarks.differ_in_size(mine, theirs) or shelfmarks.numbered_apart(mine, theirs)
    ):
        return None
    named = shelfmarks.number_in_headings
    return named(mine, paths[0].stem) == named(theirs, paths[1].stem) or None


def _with_own_ids(descriptions: list[Description]) -> list[Description]:
    """Different codices from different sources may have one id. Their labels tell them apart."""
    counts = Counter(description.manuscript.id for description in descriptions)
    taken = set(counts)

    def renamed(description: Description) -> Description:
        manuscript = description.manuscript
        if counts[manuscript.id] == 1:
            return description
        identifier = f"{manuscript.id} ({manuscript.label})"
        while identifier in taken:
            identifier += "′"
        taken.add(identifier)
        own = replace(manuscript, id=identifier, other_ids=manuscript.ids)
        return replace(description, manuscript=own)

    return list(map(renamed, descriptions))
