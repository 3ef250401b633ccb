"""The catalogues of several sources as one."""

from collections.abc import Sequence

from affinitas.sources.source import Authority, Catalogue


def gather(catalogues: Sequence[Catalogue]) -> Catalogue:
    lists = [catalogue.authority for catalogue in catalogues]
    return Catalogue(
        [each for catalogue in catalogues for each in catalogue.descriptions],
        [each for catalogue in catalogues for each in catalogue.remarks],
        Authority(
            {key: work for each in lists for key, work in each.works.items()},
            {key: names for each in lists for key, names in each.persons.items()},
            {key: names for each in lists for key, names in each.places.items()},
        ),
        sum(catalogue.files for catalogue in catalogues),
    )
