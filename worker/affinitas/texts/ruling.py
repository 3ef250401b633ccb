"""Editors' decisions, applied to what the catalogue says and what was inferred."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from affinitas.texts.decisions import Decision, Member
from affinitas.texts.identification import Wording

type TextKey = str | int  # the catalogue's id, or the number of a text that has none


def loosely(words: str) -> str:
    """Stored decisions are matched by this, so it must never tell more spellings apart."""
    return " ".join(re.split(r"[\s.,;:]+", unicodedata.normalize("NFKC", words).casefold())).strip()


class Ruling:
    """The texts of the wordings once the decisions are applied, each in its turn."""

    def __init__(self, texts: Mapping[Wording, TextKey | None], decisions: Iterable[Decision]):
        self.texts = dict(texts)
        self.decided: set[Wording] = set()  # an editor gave or confirmed their text
        self.renamed: list[tuple[Wording, Decision]] = []
        self.apart: list[list[list[Wording]]] = []  # the groups of each split
        self._decisions = decisions = list(decisions)
        if not decisions:
            return
        self._index: defaultdict[tuple[str, str], list[Wording]] = defaultdict(list)
        self._held: defaultdict[TextKey | None, set[Wording]] = defaultdict(set)
        self._unused = len(texts)
        for wording, text in texts.items():
            self._held[text].add(wording)
            id = loosely(wording.id)
            for words in {loosely(wording.title), loosely(wording.incipit)} if not id else {""}:
                self._index[id, words].append(wording)
        self._renamings: list[tuple[list[Wording], Decision]] = []
        for decision in decisions:
            self._apply(decision)
        # A name goes to one text, so what is split off later does not share it.
        for wordings, decision in self._renamings:
            stayed = (each for each in wordings if each.id in ("", self.texts[each]))
            self.renamed.append((next(stayed, wordings[0]), decision))

    def decisions_on(self, texts: Container[TextKey | None]) -> Iterator[Decision]:
        """Each cut down to the members that name an item of those texts, and without its note."""
        for decision in self._decisions:
            groups = [
                tuple(m for m in group if any(self.texts[w] in texts for w in self._named(m)))
                for group in decision.groups or [decision.members]
            ]
            groups = [group for group in groups if group]
            if len(groups) > 1:
                yield Decision("split", groups=tuple(groups))
            elif groups and decision.members:
                yield replace(decision, members=groups[0], note="")

    def _named(self, member: Member) -> list[Wording]:
        words = "" if member.id else member.title or member.incipit or ""
        found = self._index.get((loosely(member.id), loosely(words)), [])
        found = [each for each in found if each.id == member.id] or found
        if member.is_whole_id:  # less the witnesses that an editor has taken out of it
            return [each for each in found if self.texts[each] == each.id] or found
        for field in "author", "title", "incipit":
            if (wanted := getattr(member, field)) is not None:
                found = [each for each in found if loosely(getattr(each, field)) == loosely(wanted)]
        return found

    def _apply(self, decision: Decision) -> None:
        groups = [
            {member: found for member in group if (found := self._named(member))}
            for group in decision.groups or [decision.members]
        ]
        groups = [group for group in groups if group]
        if len(groups) > 1:
            self._split(groups)
        elif groups and decision.action == "rename":
            self._renamings.append((_every(groups[0]), decision))
        elif groups and decision.members:
            self._merge(groups[0], whole=decision.action == "merge")

    def _merge(self, group: Mapping[Member, list[Wording]], *, whole: bool) -> None:
        """An id goes into another only if the decision names it."""
        named = _every(group)
        target = self._target(group)
        for member, wordings in group.items():
            for text in {self.texts[wording] for wording in wordings} - {None, target}:
                if whole and (member.is_whole_id or isinstance(text, int)):
                    self._move(self._held[text], target)
        self._move(named if whole else [w for w in named if not w.id], target)
        self.decided.update(_every(group, whole_ids=False))

    def _target(self, group: Mapping[Member, list[Wording]]) -> TextKey:
        named = sorted(_every(group), key=lambda wording: not wording.id)
        ids = (found[0].id for member, found in group.items() if member.is_whole_id)
        texts = [text for wording in named if (text := self.texts[wording]) is not None]
        if (id := next(ids, "")) and self._held[id]:
            return id
        return min(texts, key=lambda text: isinstance(text, int)) if texts else self._new()

    def _split(self, groups: Sequence[Mapping[Member, list[Wording]]]) -> None:
        """A group with an id keeps it. Of the others, the first to claim a text has it."""
        taken: set[TextKey] = set()
        parted = {wording for group in groups for wording in _every(group, whole_ids=False)}
        sides = []
        for group in sorted(groups, key=lambda group: not any(m.is_whole_id for m in group)):
            ids = [found[0].id for member, found in group.items() if member.is_whole_id]
            target = ids[0] if ids else self._target(group)
            taken.add(target := self._new() if target in taken else target)
            named = _every(group, whole_ids=False)
            self.decided.update(named)
            named += [w for m in group if m.is_whole_id for w in group[m] if w not in parted]
            self._move(named, target)
            sides.append(named)
        self.apart.append(sides)

    def _move(self, wordings: Iterable[Wording], target: TextKey) -> None:
        for wording in list(wordings):
            self._held[self.texts[wording]].discard(wording)
            self._held[target].add(wording)
            self.texts[wording] = target

    def _new(self) -> int:
        self._unused += 1
        return self._unused


def _every(group: Mapping[Member, list[Wording]], *, whole_ids: bool = True) -> list[Wording]:
    return [w for member in group if whole_ids or not member.is_whole_id for w in group[member]]
