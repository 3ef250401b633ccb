"""The alignments and the matrix as a browser sets them."""

import pytest
from msgspec.structs import replace

from affinitas.collections.discovery import find_collections
from affinitas.grouping.results import Grouping
from affinitas.render.alignment import collection_svg
from affinitas.render.matrix import matrix_svg
from tests.support.sample import sample_assembly
from tests.support.shared import capitularia, needs_shared

# Slanted titles are compared with the sheet's edge only, as their upright boxes overlap.
FAULTS = """() => {
  const sheet = document.querySelector('svg').getBoundingClientRect();
  const labels = [...document.querySelectorAll('text')]
    .filter(text => text.textContent && text.getBoundingClientRect().width);
  const texts = labels.map(text => ({
    words: text.textContent, box: text.getBoundingClientRect(), level: text.getCTM().b === 0,
  }));
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  const cut = texts.filter(({box}) => box.left < sheet.left || box.right > sheet.right
    || box.top < sheet.top || box.bottom > sheet.bottom);
  const level = texts.filter(text => text.level);
  const covered = level.filter((a, n) => level.slice(n + 1).some(b =>
    shared(a.box, b.box, 'left', 'right') > 0
    && shared(a.box, b.box, 'top', 'bottom') > Math.min(a.box.height, b.box.height) / 3));
  return [texts.length, [...cut, ...covered].map(text => text.words)];
}"""


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    "load",
    [lambda: sample_assembly().corpus, pytest.param(capitularia, marks=needs_shared)],
    ids=["sample", "capitularia"],
)
def test_no_label_is_cut_off_or_covered(page, load, language):
    corpus = load()
    name = "Collectio capitularium Senonensis"
    found = [replace(each, name=name) for each in find_collections(corpus)]
    pictures = [collection_svg(corpus, each, language) for each in found]
    for svg in [*pictures, matrix_svg(corpus, found, Grouping(), language)]:
        page.set_content(svg.decode())
        labels, faults = page.evaluate(FAULTS)
        assert labels > 10
        assert faults == []


@pytest.mark.parametrize(("own", "other"), [("en", "de"), ("de", "en")])
def test_a_picture_s_address_chooses_its_language(page, tmp_path, own, other):
    corpus = sample_assembly().corpus
    collection = find_collections(corpus)[0]

    def seen(language, fragment=""):
        (tmp_path / f"{language}.svg").write_bytes(collection_svg(corpus, collection, language))
        (tmp_path / "page.html").write_text(f'<img src="{language}.svg{fragment}">')
        page.goto((tmp_path / "page.html").as_uri())
        return page.locator("img").screenshot()

    assert seen(own, f"#{other}") == seen(other) != seen(own) == seen(own, f"#{own}")
