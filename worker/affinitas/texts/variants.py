"""A text's wordings as an editor sees them, and as a decision names them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from affinitas.sources.tidy import abridge
from affinitas.texts.attribution import Attribution
from affinitas.texts.decisions import Member
from affinitas.texts.identification import Wording
from affinitas.texts.ruling import loosely

SURE = 0.9  # a join this likely is not in doubt
INCIPIT_LENGTH = 120


class Variant(Struct, frozen=True):
    member: Member
    author: str  # these three are of its commonest wording
    title: str
    incipit: str
    witnesses: int
    manuscripts: tuple[str, ...]  # ids
    doubted: bool  # a decision on its text must not confirm it in passing


class Variants:
    def __init__(self, found: Attribution) -> None:
        self.text_of = found.ruling.texts
        unsure = {
            w for w, likelihood in found.likelihoods.items() if likelihood < SURE and not w.id
        }
        self.doubted = unsure - found.ruling.decided
        self.holders: defaultdict[Wording, set[str]] = defaultdict(set)
        for wording, manuscript in found.witnesses():
            self.holders[wording].add(manuscript.id)
        fates, incipits = defaultdict(set), defaultdict(set)
        self.headings = {w: (loosely(w.author), loosely(w.title)) for w in self.holders if not w.id}
        for wording, heading in self.headings.items():
            fates[heading].add((self.text_of[wording], wording in unsure))
            incipits[heading].add(wording.incipit)
        self.homonyms = {heading for heading, own in fates.items() if len(own) > 1}
        self.with_incipits = {heading for heading, own in incipits.items() if len(own) > 1}

    def witnesses(self, wordings: Iterable[Wording]) -> set[str]:
        return set().union(*(self.holders[wording] for wording in wordings))

    def of(
        self, wordings: Sequence[Wording], *, finely: bool, manuscripts: int | None = None
    ) -> tuple[Variant, ...]:
        """`finely` also tells an id's titles apart, and a title's incipits."""
        named = defaultdict(list)
        for wording in sorted(wordings, key=lambda each: not each.id):
            named[self._member(wording, finely)].append(wording)
        variants = []
        for member, (usual, *others) in named.items():
            ids = sorted(self.witnesses([usual, *others]))
            words = usual.author, usual.title, abridge(usual.incipit, INCIPIT_LENGTH)
            doubted = usual in self.doubted
            variants.append(Variant(member, *words, len(ids), tuple(ids[:manuscripts]), doubted))
        return tuple(variants)

    def _member(self, wording: Wording, finely: bool) -> Member:
        """With no more words than it needs, so that it outlasts edits of the others."""
        if wording.id:
            by_title = finely or self.text_of[wording] != wording.id
            return Member(wording.id, title=wording.title if by_title else None)
        ambiguous = self.with_incipits if finely else self.homonyms
        needed = not wording.title or self.headings[wording] in ambiguous
        return Member("", wording.author, wording.title, wording.incipit if needed else None)
