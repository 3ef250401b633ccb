"""The initials by which scholars cite a catalogue's libraries."""

import re
from collections import defaultdict

from affinitas.corpus import Corpus
from affinitas.present.folding import folded

LONGEST = 6  # letters

_COMPOUND = re.compile(r"(?<=\w)(?=bibliothe|archiv|museum)")
_WORD = re.compile(r"[^\W\d_]+")


def abbreviations_of(corpus: Corpus) -> dict[str, list[str]]:
    """Each abbreviation, folded, and the words of labels that it may stand for."""
    labels = [each.label for each in corpus.manuscripts] + [each.label for each in corpus.textless]
    meanings: defaultdict[str, set[str]] = defaultdict(set)
    for holder in {tuple(label.split(", ")[:-1]) for label in labels}:
        # "Cambridge, University Library" is CUL.
        for name in [*holder, *(f"{holder[0]} {part}" for part in holder[1:])]:
            for initials in _initials(name):
                meanings[folded(initials)].add(name)
    for short, words in corpus.abbreviations:
        meanings[folded(short).replace(" ", "")].add(words)
    return {short: sorted(meanings[short]) for short in sorted(meanings)}


def _initials(name: str) -> set[str]:
    """BN and BnF for "Bibliothèque nationale de France", BSB for "Bayerische Staatsbibliothek"."""
    found: set[str] = set()
    for words in _WORD.findall(name), _WORD.findall(_COMPOUND.sub(" ", name)):
        letters = "".join(word[0] for word in words if len(word) > 3 or word[0].isupper())
        found.update(letters[:end] for end in range(2, min(len(letters), LONGEST) + 1))
    return found
