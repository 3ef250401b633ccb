"""The invented sample holds what is said to be planted in it."""

import pytest

from affinitas.cli.catalogue import read_catalogue
from affinitas.settings import Settings
from sample.catalogue import invent
from sample.tei import as_tei, write_tei


def test_the_same_seed_gives_the_same_files():
    assert list(map(as_tei, invent().manuscripts)) == list(map(as_tei, invent().manuscripts))
    assert invent(1) != invent(2)


@pytest.mark.parametrize("seed", [814, 1, 2, 3])
def test_the_planted_truth(seed):
    sample = invent(seed)
    texts = {codex.id: codex.texts for codex in sample.manuscripts}
    kinds = [*sample.families, sample.identical, sample.island, sample.loners]
    assert sorted(member for kind in kinds for member in kind) == list(texts)
    assert len(texts) == 60
    assert texts[sample.identical[0]] == texts[sample.identical[1]]
    ashore = {text for id, held in texts.items() if id not in sample.island for text in held}
    assert all(texts[id] and ashore.isdisjoint(texts[id]) for id in sample.island)
    for collection in sample.collections.values():
        assert sum(len(set(collection) - set(held)) <= 1 for held in texts.values()) >= 6
    assert 8 <= sum(not codex.in_tei for codex in sample.manuscripts) <= 20
    assert any(len(codex.parts) > 1 for codex in sample.manuscripts)


def test_the_default_profile_reads_it_back(tmp_path):
    sample = invent()
    write_tei(tmp_path, sample.manuscripts)
    assembly = read_catalogue(tmp_path, Settings())
    assert not assembly.remarks
    assert [
        (m.id, m.label, list(m.texts), m.not_before, m.not_after, m.place, m.keywords)
        for m in assembly.corpus.manuscripts
    ] == [
        (c.id, c.label, c.texts, c.not_before, c.not_after, c.place, c.bibliography)
        for c in sample.manuscripts
    ]
    assert all("Invented" in file.read_text() for file in tmp_path.iterdir())
