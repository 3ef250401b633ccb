"""The lists of words.toml, folded as the words of a title are."""

import tomllib
from pathlib import Path

from affinitas.texts.folding import plain, spelling

LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def _listed(words: str) -> frozenset[str]:
    return frozenset(spelling(word) for word in plain(words).split())


def _table(name: str) -> frozendict[str, str]:
    return frozendict({word: key for key, words in LISTS[name].items() for word in _listed(words)})


# Folded any further, such short words would be taken for others.
PASSED_OVER = frozenset(plain(f"{LISTS['particles']} {LISTS['qualifiers']}").lower().split())
PSEUDO, CHAPTERS = _listed(LISTS["pseudo"]), _listed(LISTS["chapters"])
DIVISIONS = _listed(LISTS["divisions"]) | CHAPTERS
PLACEHOLDERS = _listed(LISTS["placeholders"]) | DIVISIONS
PLACEHOLDER_TITLES = frozenset(title.casefold() for title in LISTS["placeholder_titles"])
_DERIVED, ORDINALS = _table("derived"), _table("ordinals")
FILLERS, RANKS = _listed(LISTS["fillers"]), _listed(LISTS["ranks"]) | PSEUDO
PIECES = _listed(LISTS["pieces"])
CARDINALS = frozendict({word: n for n, word in enumerate(LISTS["cardinals"].split(), 1)})
NAMES = _table("names")
SYNONYMS = _table("synonyms") | _DERIVED
GENRES = _listed(LISTS["genres"]) | set(SYNONYMS.values()) | PLACEHOLDERS | FILLERS
EMPTY = PLACEHOLDERS | FILLERS
NO_NAMES = PLACEHOLDERS | RANKS | _listed("folio folios fols portion portions")
DESCRIPTIVE = frozenset(SYNONYMS.get(word, word) for word in _listed(LISTS["descriptive"]))
