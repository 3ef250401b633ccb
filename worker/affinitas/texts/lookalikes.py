"""The data report: what the sources noticed, and ids that look like slips."""

import re
from collections import Counter, defaultdict

from affinitas.corpus import Corpus
from affinitas.sources.remarks import Remark
from affinitas.texts.assembly import Assembly

_PIECE = re.compile(r"\d+|[^\W\d_]+")
_MISREAD = str.maketrans("oil", "011")
SHORTEST_WORD = 4  # shorter words differ by a letter on purpose, as do numbers
LONGEST_WORD = 40


def review(assembly: Assembly) -> list[Remark]:
    return assembly.remarks + lookalikes(assembly.corpus)


def lookalikes(corpus: Corpus) -> list[Remark]:
    """A text with one witness, whose id is nearly that of a text with more."""
    witnesses = Counter(text for each in corpus.manuscripts for text in set(each.texts))
    established = defaultdict(list)
    for text, count in witnesses.items():
        for shape in _shapes(text) if count > 1 else ():
            established[shape].append(text)
    remarks = []
    for manuscript in corpus.manuscripts:
        for text in manuscript.texts:
            if witnesses[text] == 1 and (
                near := [other for shape in _shapes(text) for other in established.get(shape, ())]
            ):
                other = min(near, key=lambda each: (-witnesses[each], each))
                remarks.append(
                    Remark("lookalike", manuscript.id, manuscript.page, text=text, other=other)
                )
    return list(dict.fromkeys(remarks))


def _shapes(text: str) -> set[str]:
    """Two ids share one if they differ only in case, punctuation, leading zeros, a letter for a
    digit that looks like it, or one slip of the pen in a word."""
    pieces = [piece.lstrip("0") or "0" for piece in _PIECE.findall(text.casefold())]
    shapes = {" ".join(pieces), "=" + text.casefold().translate(_MISREAD)}
    for place, word in enumerate(pieces):
        if SHORTEST_WORD <= len(word) <= LONGEST_WORD and not word.isdigit():
            shapes |= {
                " ".join([*pieces[:place], word[:cut] + word[cut + 1 :], *pieces[place + 1 :]])
                for cut in range(len(word))
            }
    return shapes
