"""The small catalogues in tests/cases, each with its right answer in expected.json."""

import json
from pathlib import Path

import pytest

from tests.support.catalogues import read

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("case", EXPECTED)
def test_a_case(case):
    by_id = {each.id: each for each in read(CASES / case).corpus.manuscripts}
    answers = {
        "texts": lambda id: len(set(by_id[id].texts)),
        "shared": lambda ids: len(set.intersection(*(set(by_id[id].texts) for id in ids.split()))),
        "dates": lambda id: [by_id[id].not_before, by_id[id].not_after],
        "places": lambda id: by_id[id].place,
    }
    found = {
        question: {key: answers[question](key) for key in keys}
        if question in answers
        else len(by_id)
        for question, keys in EXPECTED[case].items()
    }
    assert found == EXPECTED[case]
