"""What index.html shows where the viewer cannot run: the map as a picture, and the lists."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
from msgspec import Struct

from affinitas.affinity.pairs import Pairs
from affinitas.graphs.graph import closest_of
from affinitas.publishing.memory import StoredMap
from affinitas.publishing.result import Manifest
from affinitas.render.markup import escape

_GRAPHS = ("manuscripts-csvs", "manuscripts-tfidf", "texts-tfidf")

WORDS = {
    "en": {
        "title": "Affinities of manuscripts and texts",
        "manuscripts-csvs": "Manuscripts by kinship (CS-VS)",
        "manuscripts-tfidf": "Manuscripts by shared texts (tf-idf)",
        "texts-tfidf": "Texts by shared witnesses (tf-idf)",
        "manuscripts": "Manuscripts",
        "texts": "Texts",
        "closest": "Closest relative",
        "affinity": "Affinity",
        "families": "Families",
        "collections": "Collections",
        "name": "Name",
        "downloads": "Downloads",
        "point": ".",
    },
    "de": {
        "title": "Verwandtschaft von Handschriften und Texten",
        "manuscripts-csvs": "Handschriften nach Verwandtschaft (CS-VS)",
        "manuscripts-tfidf": "Handschriften nach gemeinsamen Texten (tf-idf)",
        "texts-tfidf": "Texte nach gemeinsamen Zeugen (tf-idf)",
        "manuscripts": "Handschriften",
        "texts": "Texte",
        "closest": "Am nächsten verwandt",
        "affinity": "Affinität",
        "families": "Familien",
        "collections": "Sammlungen",
        "name": "Name",
        "downloads": "Downloads",
        "point": ",",
    },
}


class _Entry(Struct):
    id: str
    name: str
    manuscripts: list[str]
    texts: list[str]
    picture: str


class _Findings(Struct):
    families: list[_Entry] = []
    collections: list[_Entry] = []


def map_and_lists(files: Mapping[str, bytes], manifest: Manifest, language: str) -> str:
    words = WORDS[language]
    names = [name for name in _GRAPHS if name in manifest.graphs]
    title = words[names[0]]
    picture = f'<img src="{names[0]}.svg" alt="{title}" loading="lazy">'
    parts = [f"<h2>{title}</h2>", _link(f"{names[0]}.svg", picture)]
    labels: dict[str, dict[str, str]] = {}
    for name in names:
        if (kind := name.partition("-")[0]) not in labels:
            graph = msgspec.json.decode(files[f"{name}.json"], type=StoredMap)
            labels[kind] = {node.id: escape(node.label) for node in graph.nodes}
            rows = _closest(graph.pairs(), list(labels[kind].values()), words["point"])
            parts.append(
                _table(words[name], [words[kind], words["closest"], words["affinity"]], rows)
            )
    for file, kind in (("groups.json", "families"), ("collections.json", "collections")):
        entries = getattr(msgspec.json.decode(files.get(file, b"{}"), type=_Findings), kind)
        columns = [words["name"], words["texts"], words["manuscripts"]]
        parts.append(_table(words[kind], columns, [_entry(entry, labels) for entry in entries]))
    links = "".join(f"<li>{_link(name, name)}" for name in sorted(files) if "/" not in name)
    return "\n".join([*parts, f"<h2>{words['downloads']}</h2><ul>{links}</ul>"])


def _closest(pairs: Pairs, labels: list[str], point: str) -> list[tuple[str, str, str]]:
    best = closest_of(len(labels), pairs)
    return [
        (label, labels[other], f"{weight:.2f}".replace(".", point)) if weight else (label, "–", "")
        for label, (other, weight) in zip(labels, best, strict=True)
    ]


def _entry(entry: _Entry, labels: Mapping[str, Mapping[str, str]]) -> tuple[str, str, str]:
    name = escape(entry.name or entry.id)
    return (
        _link(entry.picture, name) if entry.picture else name,
        "<br>".join(labels["texts"][text] for text in entry.texts),
        "<br>".join(labels["manuscripts"][manuscript] for manuscript in entry.manuscripts),
    )


def _link(file: str, html: str) -> str:
    return f'<a href="{escape(file)}">{html}</a>'


def _table(title: str, columns: Iterable[str], rows: Sequence[Iterable[str]]) -> str:
    if not rows:
        return ""
    head = "".join(f"<th>{column}" for column in columns)
    body = "".join(f"<tr><td>{'<td>'.join(row)}\n" for row in rows)
    return f"<details><summary>{title}</summary><table><tr>{head}\n{body}</table></details>"
