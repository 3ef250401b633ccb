"""The files that the viewer loads only once a reader searches, compares or follows a text."""

from affinitas.graphs.kinds import CSVS
from affinitas.graphs.maps import Analysis
from affinitas.render.evidence import evidence_json
from affinitas.render.pairs import pairs_json
from affinitas.render.search import search_json
from affinitas.render.transmission import transmission_json


def exploration_files(analysis: Analysis) -> dict[str, bytes]:
    kinship = next(drawn for drawn in analysis.maps if drawn.subject.name == CSVS)
    return {
        "search.json": search_json(analysis.corpus),
        "evidence.json": evidence_json(analysis.corpus),
        "transmission.json": transmission_json(analysis.corpus),
        f"{CSVS}-pairs.json": pairs_json(kinship.affinities),
    }
