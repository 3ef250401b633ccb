"""Whatever a build takes over from the last one, it equals a build that takes over nothing."""

import random

import pytest
from msgspec.structs import replace

from affinitas import parallel, pipeline
from affinitas.cli.cache import CacheFolder
from affinitas.corpus import Item
from affinitas.render import pictures
from affinitas.settings import Settings
from tests.support.chance import background, planted, strangers
from tests.support.corpora import assembly_of

STEPS = "compare_manuscripts", "find_collections", "find_runs", "tfidf"


def _items(manuscript, items):
    return replace(manuscript, items=tuple(items))


def _reworded(m):
    return _items(m, [replace(item, wording="in nomine domini incipit") for item in m.items])


EDITS = {
    "label": (lambda m: replace(m, label=f"{m.label} bis"), set()),
    "date": (lambda m: replace(m, not_before=801, not_after=850, place="Tours"), set()),
    "wording": (_reworded, {"compare_manuscripts", "find_runs"}),
    "keywords": (lambda m: replace(m, keywords=("law",)), {"compare_manuscripts", "find_runs"}),
    "order": (lambda m: _items(m, m.items[::-1]), set(STEPS)),
    "text": (lambda m: _items(m, [*m.items, Item(("Strange.0.3",), "99")]), set(STEPS)),
}


@pytest.fixture
def assembly():
    chance = random.Random(3)
    contents, _ = planted(background(chance, 30, 40), chance, 6, 5, in_order=True)
    return assembly_of(contents | strangers(chance))


@pytest.fixture
def done(monkeypatch):
    """The steps that were worked out. One process, so that all are seen."""
    names = set()

    def noting(name, step):
        return lambda *arguments: (names.add(name), step(*arguments))[1]

    monkeypatch.setattr(parallel, "MOST_PROCESSES", 1)
    for name in STEPS:
        monkeypatch.setattr(pipeline, name, noting(name, getattr(pipeline, name)))
    return names


def test_after_random_edits_only_the_steps_concerned_are_done_and_no_file_differs(
    assembly, done, tmp_path
):
    chance, records = random.Random(1), CacheFolder(tmp_path, "test")
    last = pipeline.build(assembly, Settings(), records=records)
    assert last.manifest.counts["families"]
    assert last.manifest.counts["collections"]
    for edit, concerned in chance.sample(list(EDITS.values()), len(EDITS)):
        manuscripts = list(assembly.corpus.manuscripts)
        for row in chance.sample([n for n, m in enumerate(manuscripts) if len(m.items) > 2], 2):
            manuscripts[row] = edit(manuscripts[row])
        corpus = replace(assembly.corpus, manuscripts=tuple(manuscripts))
        assembly = assembly.__replace__(corpus=corpus)
        done.clear()
        reusing = pipeline.build(assembly, Settings(), earlier=last.memory, records=records)
        assert done == concerned
        assert reusing.files == pipeline.build(assembly, Settings(), earlier=last.memory).files
        last = reusing


def test_only_the_pictures_that_show_an_edited_manuscript_are_drawn_again(
    assembly, done, tmp_path, monkeypatch
):
    records, drawn = CacheFolder(tmp_path, "test"), []
    first = pipeline.build(assembly, Settings(), records=records)
    *others, last = assembly.corpus.manuscripts
    corpus = replace(assembly.corpus, manuscripts=(*others, replace(last, not_before=801)))
    monkeypatch.setattr(pictures, "_svg", lambda _, found, __: drawn.append(found) or b"new")
    pipeline.build(assembly.__replace__(corpus=corpus), Settings(), records=records)
    assert 0 < len(drawn) < sum(name.startswith("pictures/") for name in first.files)
    assert all(last.id in found.manuscripts for found in drawn)


def test_other_settings_and_damaged_records_are_not_believed(assembly, done, tmp_path):
    records, settings = CacheFolder(tmp_path, "test"), Settings(groups=2)
    pipeline.build(assembly, Settings(groups=3), records=records)
    first = pipeline.build(assembly, settings, records=records)
    assert first.manifest.counts["groups"] == 2
    for path in tmp_path.iterdir():
        contents = bytearray(path.read_bytes())
        contents[-1] ^= 1
        path.write_bytes(contents)
    done.clear()
    assert pipeline.build(assembly, settings, records=records).files == first.files
    assert done == set(STEPS)
