"""Short names for the map, each of which still tells its node from all others."""

import re
from collections import Counter
from collections.abc import Sequence

from affinitas.corpus import INFERRED
from affinitas.layout.metrics import ELLIPSIS, shorten, text_width
from affinitas.layout.placement import LabelText

LINE = 9.2  # a title's lines, in units of the font size
WIDE = 12.5  # a shelfmark's, which should rarely be cut
WIDEST = 18.0  # those of namesakes
COMMON = 5  # titles, and a fiftieth of all, have a word that may be abbreviated
AT_HOME = 0.8

_SYLLABLE = re.compile(r"[^\W\daeiouy]*[aeiouy]+[^\W\daeiouy]+", re.IGNORECASE)
_COMPOUND = re.compile(r"(?<=\w)(bibliothek|bibliotheek|archiv|museum)\b")
_DIGIT = re.compile(r"\d")


def short_names(
    ids: Sequence[str], labels: Sequence[str], kind: str = "manuscripts"
) -> list[LabelText]:
    """A text keeps the start of its title, a manuscript its town and its number.

    "Paris, Bibliothèque nationale de France, Lat. 4760" becomes "Paris" and "Lat. 4760".
    """
    labels = [" ".join(label.split()) for label in labels]
    names = _of_texts(ids, labels) if kind == "texts" else _of_shelfmarks(labels)
    # Namesakes get more of their labels, then their ids, and at last their places in the list.
    for index in _namesakes(names):
        names[index] = _broken(labels[index], WIDEST)
    if kind == "texts":  # two may share a title, and a number would pass for part of it
        return names
    for index in _namesakes(names):
        names[index] = LabelText(_ends(labels[index], WIDEST), "", _ends(ids[index], WIDEST))
    for index in _namesakes(names):
        names[index] = names[index]._replace(beside=f"({index + 1})")
    return names


def short_shelfmark(label: str) -> str:
    """On one line, and with no regard to its namesakes."""
    return one_liners(_of_shelfmarks([label])[0], label, "")[0]


def cut_shelfmark(label: str, size: float, room: float) -> str:
    """Where a figure has room for all its parts: the longest are cut, which are not numbers."""
    separator = ", " if ", " in label else " "
    parts = label.split(", ") if ", " in label else label.rsplit(" ", 1)
    left = room - (len(parts) - 1) * text_width(separator, size)
    if text_width(label, size) <= room or left <= 3 * size * len(parts):
        return label
    for done, n in enumerate(sorted(range(len(parts)), key=lambda n: len(parts[n]))):
        parts[n] = shorten(parts[n], size, left / (len(parts) - done))
        left -= text_width(parts[n], size)
    return separator.join(parts)


def one_liners(name: LabelText, label: str, id: str) -> tuple[str, ...]:
    """The name on one line, then any part of it that is still known: "Lat. 4760", "BK.39"."""
    top, *below = name.lines
    in_sentence = name.beside or f"{top} " in label or top.endswith(":")
    line = (" " if in_sentence else ", ").join([top, *below])
    if name.first == id != line:
        return line, id
    is_number = _DIGIT.search(name.below) and re.search(r"[^\W\d]", name.below)
    if top.endswith(":"):
        return line, f"{INFERRED} " * top.startswith(INFERRED) + name.below
    return (line, name.below) if is_number and not top.startswith(INFERRED) else (line,)


def _of_texts(ids: Sequence[str], labels: Sequence[str]) -> list[LabelText]:
    abbreviations, names = _abbreviations(labels), []
    for id, label in zip(ids, labels, strict=True):
        author, _, title = label.partition(": ")
        if label == id or label.startswith(f"{id} "):
            names.append(_titled(_ends(id, WIDE), label[len(id) :].split(), abbreviations))
        elif title:
            names.append(LabelText(f"{short_author(author, WIDE)}:", "", shorten(title, 1, WIDE)))
        else:
            names.append(_broken(shorten(label, 1, 2 * LINE), WIDE))
    return names


def short_author(author: str, width: float) -> str:
    """Without forenames, offices and years, which lists of persons put after a comma."""
    return shorten(re.split(r"[,،][ \u200e\u200f]| \(", author)[0], 1, width)


def _of_shelfmarks(labels: Sequence[str]) -> list[LabelText]:
    """A library is named, as in "München, UB", unless it has most of its town's manuscripts."""
    shelfmarks = [label.split(", ", 2) for label in labels]
    towns = Counter(parts[0] for parts in shelfmarks if len(parts) == 3)
    libraries = Counter((parts[0], parts[1]) for parts in shelfmarks if len(parts) == 3)
    # A town that has nearly all of a catalogue goes without saying.
    home = next(
        (town for town, n in towns.items() if n >= max(AT_HOME * len(labels), COMMON)), None
    )
    names = []
    for label, parts in zip(labels, shelfmarks, strict=True):
        if len(parts) == 2 and (parts[1].startswith(parts[0]) or parts[0] == home):
            names.append(_broken(parts[1], WIDE))  # "Weiner, Weiner Codex 145"
        elif len(parts) == 3:
            town, library, number = parts
            where, number = shorten(town, 1, WIDE), _number(number)
            if 2 * libraries[town, library] <= towns[town] and library not in number:
                where += f", {_initials(library)}"
            plain = where == home and not number[:1].isdigit()
            names.append(LabelText(number, "", "") if plain else LabelText(where, "", number))
        else:
            names.append(_broken(label, WIDE))
    return names


def _namesakes(names: list[LabelText]) -> list[int]:
    uses = Counter(names)
    return [index for index, name in enumerate(names) if uses[name] > 1]


def _abbreviations(labels: Sequence[str]) -> dict[str, str]:
    """Words that many titles share tell little, and shrink to a syllable: "Cap.", "miss."."""
    uses = Counter(word for label in labels for word in set(label.split()))
    common = (word for word, count in uses.items() if count >= max(COMMON, len(labels) / 50))
    starts = ((word, _SYLLABLE.match(word)) for word in common if word.isascii() and word.isalpha())
    return {word: f"{m[0]}." for word, m in starts if m and 3 <= m.end() <= len(word) - 3}


def _titled(id: str, words: list[str], abbreviations: dict[str, str]) -> LabelText:
    """The title starts beside the id and runs on below it."""
    for attempt in words, [abbreviations.get(word, word) for word in words]:
        room, cut = LINE - text_width(id), 0
        while cut < len(attempt) and (room := room - text_width(f" {attempt[cut]}")) >= 0:
            cut += 1
        below = " ".join(attempt[cut:])
        if text_width(below) <= LINE:
            break
    return LabelText(id, " ".join(attempt[:cut]), shorten(below, 1, LINE))


def _initials(library: str) -> str:
    """BnF for "Bibliothèque nationale de France", BSB for "Bayerische Staatsbibliothek"."""
    if text_width(library) <= LINE / 2:
        return library
    parted = _COMPOUND.sub(lambda match: f" {match[0].title()}", library)
    words = [word for word in re.findall(r"\w+", parted) if len(word) > 3 or word[0].isupper()]
    return "".join(word[0] for word in words[:4]) if len(words) > 1 else f"{library[:6]}."


def _number(number: str) -> str:
    """What is too long loses its end, or its start if the figures come late."""
    if text_width(number) <= WIDE:
        return number
    pieces = re.split(r" \+ |, | \(", number)
    first = next(filter(_DIGIT.search, pieces), pieces[0])  # a department may come first
    if first == pieces[-1] and text_width(first) <= WIDE and ", " in number:
        return first
    start = f"{first}{ELLIPSIS}" if text_width(first) <= WIDE else shorten(number, 1, LINE)
    if _DIGIT.search(start):
        return start
    words = number.split(" ")
    while len(words) > 1 and text_width(" ".join(words)) > LINE:
        del words[0]
    end = " ".join(words)
    return ELLIPSIS + end if text_width(end) <= WIDE else _ends(number, WIDE)


def _broken(label: str, width: float) -> LabelText:
    """Two lines: after the first comma if that fits, else as even as the spaces allow."""
    if text_width(label) <= LINE or " " not in label:
        return LabelText(_ends(label, width), "", "")
    cut = label.find(", ") + 1
    if not cut or text_width(label[:cut]) > width:
        spaces = (match.start() for match in re.finditer(" ", label))
        cut = min(spaces, key=lambda space: abs(2 * space - len(label)))
    return LabelText(
        shorten(label[:cut].rstrip(",") or ",", 1, width), "", _ends(label[cut + 1 :], width)
    )


def _ends(text: str, width: float) -> str:
    """Cut in the middle, as shelfmarks and ids differ most at their ends."""
    if text_width(text) <= width:
        return text
    start = shorten(text, 1, 0.45 * width)
    end, room = len(text), width - text_width(start)
    while (room := room - text_width(text[end - 1])) >= 0:
        end -= 1
    while end < len(text) and not text_width(text[end]):  # the accents of a letter that was cut
        end += 1
    return start + text[end:].lstrip()
