"""What index.html shows where the viewer cannot run: the map as a picture, and the lists."""

from collections.abc import Iterable, Iterator, Mapping

from affinitas.graphs.graph import closest_of
from affinitas.graphs.maps import Analysis, Map
from affinitas.languages import Words
from affinitas.present.captions import GRAPHS, TERMS, inference_notes
from affinitas.present.figures import decimals_of
from affinitas.present.findings import Entry, Findings
from affinitas.render.markup import escape

type Labels = Mapping[str, Mapping[str, str]]  # escaped, by kind and id


def map_and_lists(analysis: Analysis, findings: Findings, words: Words) -> str:
    maps = [each for name in GRAPHS for each in analysis.maps if each.subject.name == name]
    first = maps[0].subject.name
    title = words(GRAPHS[first][0])
    picture = f'<img src="{first}.svg" alt="{title}" loading="lazy">'
    parts = [f"<h2>{title}</h2>", _link(f"{first}.svg", picture)]
    labels: dict[str, dict[str, str]] = {}
    for drawn in maps:
        if (subject := drawn.subject).kind not in labels:
            labels[subject.kind] = dict(zip(subject.ids, map(escape, subject.labels), strict=True))
            head = "".join(f"<th>{words(TERMS[c])}" for c in (subject.kind, "closest", "affinity"))
            rows = "".join(_closest(drawn, list(labels[subject.kind].values()), words))
            parts.append(
                _folded(words(GRAPHS[subject.name][0]), f"<table><tr>{head}{rows}</table>")
            )
    for kind, entries in ("families", findings.families), ("collections", findings.collections):
        if entries:
            parts.append(
                _folded(words(TERMS[kind]), "".join(_entry(e, labels, words) for e in entries))
            )
    parts += [f"<p>{note}" for note in inference_notes(analysis.corpus.texts, words)]
    return "\n".join(parts)


def downloads(files: Iterable[str], words: Words) -> str:
    links = "".join(f"<li>{_link(name, name)}" for name in sorted(files) if "/" not in name)
    return f"\n<h2>{words(TERMS['downloads'])}</h2><ul>{links}</ul>"


def _closest(drawn: Map, labels: list[str], words: Words) -> Iterator[str]:
    best = closest_of(len(labels), drawn.relatives.pairs)
    for label, (other, weight) in zip(labels, best, strict=True):
        figure = words.number(weight, decimals_of(weight)) if weight else ""
        yield f"<tr><td>{label}<td>{labels[other] if weight else '–'}<td>{figure}\n"


def _entry(entry: Entry, labels: Labels, words: Words) -> str:
    shown = entry["shown"][words.language]
    cells = {
        term: "<br>".join(labels[kind][id] for id in entry[key]) for term, kind, key in shown.lists
    }
    cells |= {term: escape(fact) for term, fact in shown.facts.items()}
    rows = "".join(f"<tr><th>{term}<td>{cell}\n" for term, cell in cells.items() if cell)
    return f"<h3>{_link(entry['picture'], escape(entry['label']))}</h3><table>{rows}</table>"


def _link(file: str, html: str) -> str:
    return f'<a href="{escape(file)}">{html}</a>'


def _folded(title: str, html: str) -> str:
    return f"<details><summary>{title}</summary>{html}</details>"
