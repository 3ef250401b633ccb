"""A layout from nothing: t-SNE, then refinement and local search, then overlap removal."""

import numpy as np

from affinitas.layout.neighbours import NeighbourGraph
from affinitas.layout.overlap import Shapes, separate
from affinitas.layout.packing import frame_limits, pack
from affinitas.layout.placement import Points
from affinitas.layout.refinement import refine, share_kept
from affinitas.layout.relocation import relocate
from affinitas.layout.tsne import embed

# Rounds of refinement, the share of supernodes that may then be relocated, and more rounds.
FOR_DISCS = (2, 0.2, 6)
FOR_BOXES = (6, 0.1, 14)  # more boxes would crowd out those that they move to
GOOD_ENOUGH = 0.85  # a large map that keeps this share of neighbours needs no relocation


def fresh_layout(graph: NeighbourGraph, shapes: Shapes) -> Points:
    centres = pack(embed(graph, shapes), graph, shapes)
    limits = frame_limits(centres, graph, shapes)
    nodes, supernodes = np.arange(len(graph.supernode)), np.arange(len(centres))
    first, relocated, second = FOR_DISCS if shapes.round else FOR_BOXES
    centres = refine(centres, graph, shapes, nodes, limits, first)
    if not shapes.round or share_kept(centres, graph, shapes) < GOOD_ENOUGH:
        centres = relocate(centres, graph, shapes, supernodes, int(relocated * len(supernodes)))
        centres = refine(centres, graph, shapes, nodes, limits, second)
    return pack(separate(pack(centres, graph, shapes), shapes), graph, shapes)
