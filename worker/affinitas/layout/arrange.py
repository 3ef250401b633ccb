"""From affinities to a map."""

from collections.abc import Sequence

import numpy as np

from affinitas.layout import boxes, discs
from affinitas.layout.changes import changes_since
from affinitas.layout.fresh import fresh_layout
from affinitas.layout.geometry import as_columns
from affinitas.layout.incremental import incremental_layout
from affinitas.layout.labelling import place_labels
from affinitas.layout.neighbours import NeighbourGraph
from affinitas.layout.overlap import Shapes, is_spaced
from affinitas.layout.placement import MARGIN, Earlier, LabelText, Patch, Placement, Points

ALL_LABELLED_UP_TO = 800
REDRAWN_UP_TO = 40  # up to here each new node changes so much of a map that it is drawn anew
CORNER_RADIUS = 7.0


def place(
    ids: tuple[str, ...],
    graph: NeighbourGraph,
    counts: Sequence[int],
    names: Sequence[LabelText],
    earlier: Earlier | None,
) -> Placement:
    if not ids:
        return Placement(np.zeros((0, 2)), np.zeros(0), 2 * MARGIN.real, 2 * MARGIN.imag)
    amounts = np.asarray(counts, dtype=float)
    if small := len(ids) <= ALL_LABELLED_UP_TO:
        radii = boxes.radii_of(amounts)
        shapes, labels = boxes.labelled_boxes(graph, radii, names)
    else:
        radii = discs.radii_of(amounts)
        shapes = discs.disc_shapes(graph, radii)
    if earlier and (len(earlier.ids) <= ALL_LABELLED_UP_TO) != small:
        earlier = None  # it was drawn to another scale

    centres = np.round(_centres(ids, graph, shapes, earlier), 1)
    points = np.round(centres[graph.supernode] + shapes.offsets, 1)
    far = centres + shapes.halves + MARGIN
    page = complex(np.ceil(far.real.max()), np.ceil(far.imag.max()))
    if small:
        labels = [each._replace(centre=each.centre + points[each.node].item()) for each in labels]
    else:
        labels = place_labels(centres, graph, shapes, amounts, names, page)
    patches = _patches(centres, graph, shapes)
    positions, components = as_columns(points), int(graph.component.max()) + 1
    return Placement(positions, radii, page.real, page.imag, tuple(labels), patches, components)


def _centres(
    ids: tuple[str, ...], graph: NeighbourGraph, shapes: Shapes, earlier: Earlier | None
) -> Points:
    if earlier is None or not earlier.ids or len(earlier.ids) < len(ids) <= REDRAWN_UP_TO:
        return fresh_layout(graph, shapes)
    changes = changes_since(earlier, ids, graph, shapes)
    if changes.same and is_spaced(changes.centres, shapes):
        return changes.centres
    return incremental_layout(changes, graph, shapes)


def _patches(centres: Points, graph: NeighbourGraph, shapes: Shapes) -> tuple[Patch, ...]:
    padding = discs.PADDING * (1 + 1j) if shapes.round else boxes.PADDING
    halves = (shapes.halves - padding).tolist()
    return tuple(
        Patch(tuple(nodes), centre, half, half.real if shapes.round else CORNER_RADIUS)
        for nodes, centre, half in zip(graph.members(), centres.tolist(), halves, strict=True)
        if len(nodes) > 1
    )
