"""A map's lettering as Chromium sets it, in the intended font and in others."""

import numpy as np
import pytest
from msgspec.structs import replace

from affinitas.graphs.kinds import TFIDF
from affinitas.render.svg import map_svg
from tests.support.maps import graph_for, traditions
from tests.support.sample import sample_assembly
from tests.support.shared import capitularia, needs_shared

FONTS = [None, "DejaVu Sans", "Noto Sans", "serif", "monospace"]
SCRIPTS = [
    "መጽሐፈ ሄኖክ ወመጽሐፈ ኩፋሌ",
    "Ἅγιον Ὄρος, Μονὴ Ἰβήρων, 56",
    "Москва, ГИМ, Син. 1043",
    "دار الكتب المصرية",
    "敦煌 莫高窟 第十七窟",
    "W" * 300,
    "Illi, Illi illi, iii",
]
BOXES = """([selector, font]) => {
    if (font) document.documentElement.setAttribute('font-family', font);
    return [...document.querySelectorAll(selector)]
        .filter((each) => each.tagName !== 'text' || each.getBoundingClientRect().width)
        .map((each) => each.getBoundingClientRect())
        .map((box) => [box.left, box.top, box.right, box.bottom]);
}"""


def overlaps(one, other):
    return ((one[:, None, :2] < other[:, 2:]) & (other[:, :2] < one[:, None, 2:])).all(axis=2)


@pytest.fixture
def check(page, tmp_path):
    def check(graph, language="en"):
        """The number of labels, none of which touches other text, a circle or the sheet's edge."""
        path = tmp_path / "map.svg"
        path.write_bytes(map_svg(graph, language, "An edition. Affinitas, result 0123456789ab."))
        page.goto(path.as_uri())
        for font in FONTS:
            labels, texts, circles, sheet = (
                np.array(page.evaluate(BOXES, [selector, font]))
                for selector in ("text.label", "text", ".nodes circle", "svg")
            )
            assert (overlaps(labels, texts).sum(axis=1) == 1).all(), font
            if font is None:
                assert (overlaps(texts, texts).sum(axis=1) == 1).all()
                assert not overlaps(labels, circles).any()
                assert ((texts[:, :2] >= sheet[:, :2]) & (texts[:, 2:] <= sheet[:, 2:])).all()
        return len(labels)

    return check


@needs_shared
@pytest.mark.parametrize("name", [*TFIDF, "manuscripts-csvs"])
def test_capitularia(check, name):
    graph = graph_for(capitularia(), name)
    assert check(graph) == len(graph.nodes)


@pytest.mark.parametrize("name", TFIDF)
def test_the_sample_in_german(check, name):
    graph = graph_for(sample_assembly().corpus, name, language="de")
    assert check(graph, "de") == len(graph.nodes)


@pytest.mark.parametrize(("size", "least"), [(1, 1), (100, 100), (3000, 50)])
def test_other_scripts(check, size, least):
    corpus = traditions(size)
    relabelled = [
        replace(manuscript, label=f"{SCRIPTS[number % len(SCRIPTS)]} {number}")
        for number, manuscript in enumerate(corpus.manuscripts)
    ]
    assert check(graph_for(replace(corpus, manuscripts=tuple(relabelled)))) >= least
