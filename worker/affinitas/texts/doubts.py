"""What an editor should look at: doubtful joins, near misses, and ids with unlike titles.

The list names manuscripts and wordings that no result shows, so it is never published.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import permutations
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct

from affinitas.texts.assembly import Assembly
from affinitas.texts.attribution import Attribution
from affinitas.texts.comparison import Comparison
from affinitas.texts.identification import Cache, Wording, forms_of
from affinitas.texts.ruling import TextKey
from affinitas.texts.variants import SURE, Variant, Variants

CASES, VARIANTS, MANUSCRIPTS = 500, 12, 8  # listed at most: in all, in a group, for a variant
ALIKE = 0.5  # the share of one title's words that a like title has
GENERIC = 0.1  # how much a bare genre matters, beside a text

type Kind = Literal["join", "near-miss", "unlike-titles"]


class Group(Struct, frozen=True):
    text: str  # the id that it has now
    author: str
    title: str
    witnesses: int
    variants: tuple[Variant, ...]  # the commonest


class Case(Struct, frozen=True):
    kind: Kind
    likelihood: float  # that its groups are one text
    pairs: int  # of manuscripts, that share a text or do not by this decision
    groups: tuple[Group, Group]


class Doubts(Struct, frozen=True):
    format: Literal[1] = 1
    total: int = 0  # of cases, listed or not
    cases: tuple[Case, ...] = ()


class _Doubt(NamedTuple):
    kind: Kind
    likelihood: float
    these: Sequence[Wording]
    those: Sequence[Wording]


def doubts(assembly: Assembly, most: int = CASES) -> Doubts:
    """The cases that matter most to the graphs come first. Decided ones are gone."""
    if (found := assembly.attribution) is None:
        return Doubts()
    texts, text_of = assembly.texts, found.ruling.texts
    members = {key: found.members[key] for key in texts}
    variants = Variants(found)

    def key_of(wordings: Sequence[Wording]) -> TextKey:
        key = text_of[wordings[0]]
        assert key is not None
        return key

    def pairs(doubt: _Doubt) -> int:
        these, those = variants.witnesses(doubt.these), variants.witnesses(doubt.those)
        return len(these - those) * len(those - these)

    def weight(doubt: _Doubt) -> float:
        wrong = doubt.likelihood if doubt.kind == "near-miss" else 1 - doubt.likelihood
        generic = any(texts[key_of(side)].generic for side in (doubt.these, doubt.those))
        return (pairs(doubt) + 0.1) * wrong * (GENERIC if generic else 1)

    def group(wordings: Sequence[Wording], kind: Kind, at_most: int | None) -> Group:
        text, witnesses = texts[key_of(wordings)], len(variants.witnesses(wordings))
        listed = variants.of(wordings, finely=kind == "unlike-titles", manuscripts=MANUSCRIPTS)
        return Group(text.id, text.author, text.title, witnesses, listed[:at_most])

    every = [d for find in (_joins, _near_misses, _unlike_titles) for d in find(found, members)]
    cases = []
    for doubt in nlargest(most, every, key=weight):
        # A split moves only what it names, so the doubtful part of a text is listed whole.
        groups = (
            group(doubt.these, doubt.kind, VARIANTS),
            group(doubt.those, doubt.kind, VARIANTS if doubt.kind == "near-miss" else None),
        )
        cases.append(Case(doubt.kind, round(doubt.likelihood, 2), pairs(doubt), groups))
    return Doubts(total=len(every), cases=tuple(cases))


type Members = dict[TextKey, list[Wording]]


def _joins(found: Attribution, members: Members) -> Iterator[_Doubt]:
    """Each part of a text that was added to it with some doubt, beside the rest."""
    for wordings in members.values():
        parts: defaultdict[float, list[Wording]] = defaultdict(list)
        for wording in wordings:
            settled = wording.id or wording in found.ruling.decided
            likelihood = 1 if settled else found.likelihoods.get(wording, 1)
            parts[likelihood if likelihood < SURE else 1].append(wording)
        rest = parts.pop(max(parts))
        yield from (_Doubt("join", likelihood, rest, part) for likelihood, part in parts.items())


def _near_misses(found: Attribution, members: Members) -> Iterator[_Doubt]:
    text_of = found.ruling.texts
    parted = {
        frozenset((a, b))
        for groups in found.ruling.apart
        for these, those in permutations([{text_of[w] for w in group} for group in groups], 2)
        for a in these
        for b in those
    }
    likeliest: dict[frozenset[TextKey | None], _Doubt] = {}
    for *places, likelihood in sorted(found.inferred.pairs, key=lambda pair: -pair[2]):
        a, b = (text_of[found.wordings[place]] for place in places)
        if a in members and b in members and a != b and (both := frozenset((a, b))) not in parted:
            likeliest.setdefault(both, _Doubt("near-miss", likelihood, members[a], members[b]))
    yield from likeliest.values()


def _unlike_titles(found: Attribution, members: Members) -> Iterator[_Doubt]:
    renamed = {found.ruling.texts[wording] for wording, _ in found.ruling.renamed}
    titled = [w for key in members if key not in renamed for w in members[key] if w.id == key]
    forms = {
        w: f for w, f in zip(titled, forms_of(titled, Cache()), strict=True) if f.title.phrases
    }
    if not forms:
        return
    first: dict[str, int] = {}
    leaders = np.array([first.setdefault(wording.id, place) for place, wording in enumerate(forms)])
    shares = Comparison(list(forms.values())).title_shares(leaders, np.arange(len(forms)))
    alike: defaultdict[str, list[Wording]] = defaultdict(list)
    unlike: defaultdict[str, list[Wording]] = defaultdict(list)
    for wording, share in zip(forms, shares, strict=True):
        settled = share >= ALIKE or wording in found.ruling.decided
        (alike if settled else unlike)[wording.id].append(wording)
    yield from (_Doubt("unlike-titles", 0.5, alike[id], unlike[id]) for id in unlike if alike[id])
