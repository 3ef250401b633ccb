"""Each item gets its text: by its id, by its wording, or by an editor's decision."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from affinitas.corpus import Manuscript
from affinitas.sources.source import Authority
from affinitas.texts.decisions import Decision
from affinitas.texts.identification import Cache, Identification, Wording, identify
from affinitas.texts.ruling import Ruling, TextKey
from affinitas.texts.wordings import Contents, listed_wordings, without_placeholder_ids, wordings_of


@dataclass(frozen=True)
class Attribution:
    manuscripts: Sequence[Manuscript]
    contents: list[Contents]  # of each manuscript
    counts: Counter[Wording]  # of the items
    wordings: list[Wording]  # those that were identified, in order, then those of one manuscript
    inferred: Identification  # empty where only ids count
    ruling: Ruling

    @cached_property
    def members(self) -> dict[TextKey, list[Wording]]:
        """The items' wordings for each text, the commonest first."""
        members: dict[TextKey, list[Wording]] = {}
        for wording in sorted(self.wordings, key=lambda each: -self.counts[each]):
            if (text := self.ruling.texts[wording]) is not None and self.counts[wording]:
                members.setdefault(text, []).append(wording)
        return members

    @cached_property
    def likelihoods(self) -> dict[Wording, float]:
        return dict(zip(self.wordings, self.inferred.likelihoods, strict=False))

    def witnesses(self) -> Iterator[tuple[Wording, Manuscript]]:
        for manuscript, contents in zip(self.manuscripts, self.contents, strict=True):
            yield from ((wording, manuscript) for item in contents for wording in item)


def attribute(
    manuscripts: Sequence[Manuscript],
    authority: Authority,
    *,
    infer: bool = True,
    decisions: Sequence[Decision] = (),
    cache: Cache | None = None,
) -> Attribution:
    manuscripts = without_placeholder_ids(manuscripts) if infer else manuscripts
    contents = wordings_of(manuscripts, authority)
    counts = _counted(contents)
    attested = counts + Counter(set(listed_wordings(authority)))
    wordings = sorted(attested)
    texts: dict[Wording, TextKey | None] = {wording: wording.id or None for wording in wordings}
    inferred = Identification()
    if infer and None in texts.values():
        inferred = identify({wording: attested[wording] for wording in wordings}, cache)
        for wording, cluster in zip(wordings, inferred.clusters, strict=True):
            if not wording.id and cluster >= 0:
                texts[wording] = inferred.ids.get(cluster, cluster)
    if loose := {wording for wording, text in texts.items() if text in inferred.loose}:
        contents = [
            [
                (replace(item[0], manuscript=manuscript.id),) if loose.intersection(item) else item
                for item in items
            ]
            for manuscript, items in zip(manuscripts, contents, strict=True)
        ]
        counts = _counted(contents)
        own = sorted(counts.keys() - texts.keys())
        texts |= dict.fromkeys(loose) | {each: n for n, each in enumerate(own, len(wordings))}
        wordings += own
    return Attribution(manuscripts, contents, counts, wordings, inferred, Ruling(texts, decisions))


def _counted(contents: Sequence[Contents]) -> Counter[Wording]:
    return Counter(wording for each in contents for item in each for wording in item)
