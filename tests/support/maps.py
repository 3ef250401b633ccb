"""Maps of a corpus, made as the pipeline makes them, and edits that test their steadiness."""

import random

import numpy as np
from msgspec.structs import replace
from scipy.spatial import KDTree

from affinitas.affinity.manuscripts import compare_manuscripts
from affinitas.affinity.tfidf import tfidf
from affinitas.collections.results import Transmission
from affinitas.corpus import Item, Text
from affinitas.graphs.kinds import TFIDF
from affinitas.graphs.maps import Analysis, map_of, subjects_of
from affinitas.grouping.results import Grouping
from affinitas.layout.arrange import ALL_LABELLED_UP_TO
from affinitas.present.graphs import graph_of
from affinitas.present.short_labels import short_names
from affinitas.publishing.memory import earlier_map
from affinitas.render.json import graph_json
from affinitas.settings import Settings
from tests.support.corpora import corpus_of
from tests.support.neighbours_kept import AllCosines, neighbours_kept


def affinities_of(subject, corpus):
    if subject.name in TFIDF:
        return tfidf(subject.holdings, subject.ids)
    return compare_manuscripts(corpus, Settings()).affinities


def graph_for(corpus, name="manuscripts-tfidf", earlier=None, language="en"):
    """`earlier` is a graph, which passes through its JSON file as it does in a real build."""
    subject = subjects_of(corpus)[name]
    memory = {f"{name}.json": graph_json(earlier)} if earlier else {}
    names = short_names(subject.ids, subject.labels, subject.kind)
    drawn = map_of(subject, affinities_of(subject, corpus), names, earlier_map(memory, name))
    return graph_of(drawn, Analysis(corpus, [drawn], Grouping(), Transmission()), language)


def kept_by(graph, corpus):
    """Against all tf-idf pairs, also where the graph holds only the strongest."""
    matrix = graph.affinities.matrix
    if graph.name in TFIDF:
        matrix = AllCosines(subjects_of(corpus)[graph.name].holdings)
    return neighbours_kept(matrix, graph.placement.positions)


def assert_tidy(graph):
    """Nothing overlaps or leaves the page, and a small map names every node."""
    placement = graph.placement
    if len(graph.nodes) <= ALL_LABELLED_UP_TO:
        assert [label.node for label in placement.labels] == list(range(len(graph.nodes)))
    if not graph.nodes:
        return
    points, radii = placement.positions, placement.radii
    one, other = KDTree(points).query_pairs(2 * radii.max(), output_type="ndarray").T
    assert (np.hypot(*(points[one] - points[other]).T) > radii[one] + radii[other]).all()
    centres = np.array([label.centre for label in placement.labels], complex).view(float)
    halves = np.array([label.half for label in placement.labels], complex).view(float)
    centres = np.vstack([centres.reshape(-1, 2), points])
    halves = np.vstack([halves.reshape(-1, 2), radii[:, None] * (1, 1)])
    assert ((centres > halves) & (centres + halves < (placement.width, placement.height))).all()
    labels = slice(len(placement.labels))
    meet = np.abs(centres[labels, None] - centres) < halves[labels, None] + halves
    assert (meet.all(axis=2).sum(axis=1) == 1).all()


def median_move(before, after):
    """As a share of the width that the nodes span."""
    was = dict(zip(before.affinities.ids, before.placement.positions, strict=True))
    now = zip(after.affinities.ids, after.placement.positions, strict=True)
    moves = [np.hypot(*(position - was[id])) for id, position in now if id in was]
    return float(np.median(moves) / np.ptp(before.placement.positions[:, 0]))


def edited(corpus, chance):
    """A manuscript gains, loses or swaps texts, is deleted, or is copied with omissions."""
    manuscripts = {manuscript.id: manuscript for manuscript in corpus.manuscripts}
    one, other = chance.choices(corpus.manuscripts, k=2)
    own, foreign = ([item for item in each.items if item.texts] for each in (one, other))
    fresh = f"new-{chance.getrandbits(32):x}"
    some = chance.sample(own, (len(own) + 1) // 2)
    manuscripts[one.id], manuscripts[fresh] = chance.choice(
        [
            (replace(one, items=(*own, chance.choice(foreign))), None),
            (replace(one, items=(*own, Item((fresh,)))), None),
            (replace(one, items=tuple(own[1:])), None),
            (replace(one, items=(*some, *foreign[:3])), None),
            (None, None),
            (one, replace(one, id=fresh, label=f"{one.label} bis", items=tuple(some))),
        ]
    )
    return with_manuscripts(corpus, [each for each in manuscripts.values() if each and each.texts])


def with_manuscripts(corpus, manuscripts):
    known = {text.id: text for text in corpus.texts}
    held = sorted({text for manuscript in manuscripts for text in manuscript.texts})
    return replace(
        corpus,
        manuscripts=tuple(sorted(manuscripts, key=lambda manuscript: manuscript.id)),
        texts=tuple(known.get(id) or Text(id) for id in held),
    )


def traditions(manuscripts, seed=0):
    """An invented corpus: copies with omissions of a few exemplars, twins and lone manuscripts."""
    chance = random.Random(seed)
    exemplars = [[f"T{9 * first + n}" for n in range(12)] for first in range(manuscripts // 14 + 1)]
    contents = {}
    for number in range(manuscripts):
        exemplar = chance.choice(exemplars)
        copy = chance.sample(exemplar, chance.randint(2, 10))
        kinds = copy, exemplar[:2], [f"U{number}"]
        contents[f"ms-{number}"] = chance.choices(kinds, (16, 3, 1))[0]
    return corpus_of(contents)
