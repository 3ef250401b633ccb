"""From affinities to a map."""

from collections.abc import Sequence

import numpy as np

from affinitas.layout import dots, signs
from affinitas.layout.geometry import as_columns
from affinitas.layout.landmarks import landmarks
from affinitas.layout.neighbours import Kin
from affinitas.layout.placement import MARGIN, Earlier, LabelText, Patch, Placement, Points
from affinitas.layout.recall import recall
from affinitas.layout.revision import fresh, revised
from affinitas.layout.spacing import Shapes, is_spaced

ALL_LABELLED_UP_TO = 800
YOUNG = 40  # up to here each new node changes so much of a map that it is drawn anew
CORNER = 7.0


def place(
    ids: tuple[str, ...],
    kin: Kin,
    counts: Sequence[int],
    names: Sequence[LabelText],
    earlier: Earlier | None,
) -> Placement:
    if not ids:
        return Placement(np.zeros((0, 2)), np.zeros(0), 2 * MARGIN.real, 2 * MARGIN.imag)
    amounts = np.asarray(counts, dtype=float)
    if small := len(ids) <= ALL_LABELLED_UP_TO:
        radii = signs.radii_of(amounts)
        shapes, found = signs.signposted(kin, radii, names)
    else:
        radii = dots.radii_of(amounts)
        shapes = dots.rosettes(kin, radii)
    if earlier and (len(earlier.ids) <= ALL_LABELLED_UP_TO) != small:
        earlier = None  # it was drawn to another scale

    centres = np.round(_centres(ids, kin, shapes, earlier), 1)
    points = np.round(centres[kin.body] + shapes.offsets, 1)
    far = centres + shapes.halves + MARGIN
    page = complex(np.ceil(far.real.max()), np.ceil(far.imag.max()))
    if small:
        found = [each._replace(centre=each.centre + points[each.node].item()) for each in found]
    else:
        found = landmarks(centres, kin, shapes, amounts, names, page)
    patches = _patches(centres, kin, shapes)
    return Placement(
        as_columns(points),
        radii,
        page.real,
        page.imag,
        tuple(found),
        patches,
        int(kin.island.max()) + 1,
    )


def _centres(ids: tuple[str, ...], kin: Kin, shapes: Shapes, earlier: Earlier | None) -> Points:
    if earlier is None or not earlier.ids or len(earlier.ids) < len(ids) <= YOUNG:
        return fresh(kin, shapes)
    recalled = recall(earlier, ids, kin, shapes)
    if recalled.same and is_spaced(recalled.centres, shapes):
        return recalled.centres
    return revised(recalled, kin, shapes)


def _patches(centres: Points, kin: Kin, shapes: Shapes) -> tuple[Patch, ...]:
    halves = (shapes.halves - (dots.PADDING * (1 + 1j) if shapes.round else signs.PADDING)).tolist()
    return tuple(
        Patch(tuple(nodes), centre, half, half.real if shapes.round else CORNER)
        for nodes, centre, half in zip(kin.members(), centres.tolist(), halves, strict=True)
        if len(nodes) > 1
    )
