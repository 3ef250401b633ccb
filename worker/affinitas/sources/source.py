"""What every source is, and what it gives."""

from collections.abc import Callable, Iterable
from typing import Protocol

from msgspec import Struct

from affinitas.sources.description import KEY_MARK, Description
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.tally import Tally, tally_of


class Work(Struct, frozen=True, gc=False, array_like=True):
    titles: tuple[str, ...]  # the preferred one first
    authors: tuple[str, ...] = ()  # until the lists are joined, also "#" and a person's key


class Authority(Struct, frozen=True):
    """The lists that a catalogue keeps beside its descriptions, by key."""

    works: dict[str, Work] = {}
    persons: dict[str, tuple[str, ...]] = {}  # names, the preferred one first
    places: dict[str, tuple[str, ...]] = {}

    def used_by(self, descriptions: Iterable[Description]) -> Authority:
        if self == Authority():
            return self
        keys = set()
        for description in descriptions:
            manuscript = description.manuscript
            keys |= {manuscript.place_key, *(item.author_key for item in manuscript.items)}
            keys.update(description.keyed_place.split(KEY_MARK)[1::2])
            keys |= {word for text in manuscript.texts for word in (text, *text.split())}
        return Authority(
            {key: work for key, work in self.works.items() if key in keys},
            {key: names for key, names in self.persons.items() if key in keys},
            {key: names for key, names in self.places.items() if key in keys},
        )


def joined(lists: Iterable[Authority]) -> Authority:
    whole = Authority({}, {}, {})
    for each in lists:
        whole.works.update(each.works)
        whole.persons.update(each.persons)
        whole.places.update(each.places)
    for key, work in whole.works.items():
        if any(author.startswith("#") for author in work.authors):
            names = [name for author in work.authors for name in whole.persons.get(author[1:], ())]
            whole.works[key] = Work(work.titles, tuple(names))
    return whole


class Catalogue(Struct, frozen=True):
    descriptions: list[Description]  # each with all its items, whether they name a text or not
    remarks: list[Remark] = []
    authority: Authority = Authority()
    files: int = 0  # that were looked at, usable or not

    @property
    def tally(self) -> Tally:
        return tally_of(self.files, self.descriptions, self.remarks)


class Source(Protocol):
    def read(self, profile: Profile, progress: Callable[[float], None]) -> Catalogue:
        """What cannot be used is named in a remark; a useless source is an AffinitasError."""
