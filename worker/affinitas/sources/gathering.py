"""The catalogues of several sources as one."""

from collections.abc import Sequence

from affinitas.sources.source import Catalogue, joined


def gather(catalogues: Sequence[Catalogue]) -> Catalogue:
    return Catalogue(
        [each for catalogue in catalogues for each in catalogue.descriptions],
        [each for catalogue in catalogues for each in catalogue.remarks],
        joined(catalogue.authority for catalogue in catalogues),
        sum(catalogue.files for catalogue in catalogues),
    )
