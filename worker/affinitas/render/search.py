"""search.json: what the viewer's search knows beside the graphs' labels. See docs/formats.md."""

from collections import defaultdict

from msgspec.json import encode

from affinitas.corpus import Corpus
from affinitas.present.abbreviations import abbreviations_of
from affinitas.present.authors import authors_of


def search_json(corpus: Corpus) -> bytes:
    return encode(
        {
            "abbreviations": abbreviations_of(corpus),
            "authors": authors_of(corpus),
            "other_titles": _other_titles(corpus),
            "textless": corpus.textless,
        }
    )


def _other_titles(corpus: Corpus) -> dict[str, list[str]]:
    """The titles that a text's witnesses give it, where they are not its own."""
    titles: defaultdict[str, set[str]] = defaultdict(set)
    for manuscript in corpus.manuscripts:
        for item in manuscript.items:
            if len(item.texts) == 1:
                titles[item.texts[0]].update([item.title], item.other_titles)
    others = ((text.id, sorted(titles[text.id] - {text.title, ""})) for text in corpus.texts)
    return {id: found for id, found in others if found}
