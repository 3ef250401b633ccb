"""Titles that describe an item and name no work, as far as the catalogue itself shows it."""

from collections import defaultdict
from collections.abc import Mapping

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from affinitas.texts.comparison import Form
from affinitas.texts.phrases import Person, Title
from affinitas.texts.vocabulary import NAMES

HEADING = 12  # items that make a description one of the catalogue's standing headings
HEAP = 3  # different authors and incipits that show a title to cover many works


def _is_name(title: Title, author: Person) -> bool:
    """Some catalogues head an author's works with his name and dates."""
    if not (title.phrases and author.phrases) or any(len(n) < 3 for n in title.numbers.split()):
        return False
    name = author.phrases[0].split()
    words = [NAMES.get(word, word) for word in title.phrases[0].split() if len(word) > 2]
    return bool(words) and all(extractOne(w, name, scorer=ratio, score_cutoff=80) for w in words)


def descriptions(witnesses: Mapping[Form, int]) -> dict[Form, bool]:
    """The forms that name no work, and for each whether its items are at least of one kind.

    Dozens of items called Missal are. Those called Poems are not, if that title also stands over
    several authors or incipits; nor are a few that chance to be described in the same words.
    """
    names: defaultdict[str, set[str]] = defaultdict(set)  # by their first letters
    titles = {form.title.phrases[0] for form in witnesses if form.title.phrases}
    pseudonyms = {title.removeprefix("pseudo ") for title in titles if title.startswith("pseudo ")}
    for name in pseudonyms.union(*{form.author.phrases for form in witnesses}):
        names[name[:6]].add(name)
    works: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for form in witnesses:
        if form.title.vague and (work := next(iter(form.author.phrases), form.incipit[:12])):
            works[form.title.phrases].add(work)
    found = {}
    for form, count in witnesses.items():
        title, author = form.title, form.author
        if form.incipit:
            continue
        if _is_name(title, author):
            found[form] = False
        elif not author.phrases and title.vague:
            found[form] = count >= HEADING and len(works[title.phrases]) < HEAP
        elif not author.phrases:
            name = title.phrases[0].removeprefix("pseudo ")
            if extractOne(name, names.get(name[:6], ()), scorer=ratio, score_cutoff=88):
                found[form] = False
    return found
