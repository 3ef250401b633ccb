"""The authors of a corpus's texts, as a reader looks for them."""

from collections import Counter, defaultdict

from msgspec import Struct

from affinitas.corpus import Corpus
from affinitas.present.folding import folded


class Author(Struct, frozen=True):
    name: str
    other_names: list[str]  # in other scripts, as the items that use this name give them
    texts: list[str]  # those with the most witnesses first
    manuscripts: int  # that hold any of them


def authors_of(corpus: Corpus) -> list[Author]:
    """Those in the most manuscripts first."""
    # "AUGUSTINE" is "Augustine", but "Augustine (?)" keeps its doubt.
    usual: dict[tuple[str, bool], str] = {}
    spelt = {
        name: usual.setdefault((folded(name), "?" in name), name)
        for name, _ in Counter(text.author for text in corpus.texts if text.author).most_common()
    }
    author_of = {text.id: spelt[text.author] for text in corpus.texts if text.author}
    witnesses = Counter(text for each in corpus.manuscripts for text in set(each.texts))
    holders: Counter[str] = Counter()
    names: defaultdict[str, set[str]] = defaultdict(set)
    for manuscript in corpus.manuscripts:
        holders.update({author_of[text] for text in manuscript.texts if text in author_of})
        for item in manuscript.items:
            if item.other_authors:
                for name in (same := (item.author, *item.other_authors)):
                    names[spelt.get(name, name)].update(same)
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for text in sorted(author_of, key=lambda text: -witnesses[text]):
        texts[author_of[text]].append(text)
    return [
        Author(name, sorted(names[name] - {name}), texts[name], holders[name])
        for name in sorted(texts, key=lambda name: (-holders[name], name))
    ]
