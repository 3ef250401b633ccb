"""The catalogue as Affinitas read it, and its findings, as tables with labels beside ids."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from affinitas.collections.results import Transmission
from affinitas.corpus import Corpus, by_id
from affinitas.graphs.graph import Node
from affinitas.present.findings import Entry
from affinitas.render.csv import Row, spreadsheet

ITEM_FIELDS = ("author", "title", "locus", "number", "incipit")
_NODE_COLUMNS = frozendict(
    manuscripts=(
        "id",
        "label",
        "texts",
        "not_before",
        "not_after",
        "place",
        "group",
        "family",
        "collections",
    ),
    texts=(
        "id",
        "label",
        "author",
        "title",
        "inferred",
        "wordings",
        "witnesses",
        "not_before",
        "not_after",
        "period",
        "collections",
    ),
)


def contents_csv(corpus: Corpus) -> bytes:
    labels = {text.id: text.label for text in corpus.texts}

    def rows() -> Iterator[Row]:
        for manuscript in corpus.manuscripts:
            for position, item in enumerate(manuscript.items, 1):
                for text in item.texts or ("",):
                    yield {
                        "manuscript": manuscript.id,
                        "position": position,
                        "text": text,
                        "identified_by": text and item.identified_by,
                        "author": item.author,
                        "title": item.title,
                        "locus": item.locus_of(text),
                        "number": item.number,
                        "incipit": item.incipit,
                        "manuscript_label": manuscript.label,
                        "text_label": labels.get(text),
                    }

    columns = "manuscript", "position", "text", "identified_by", *ITEM_FIELDS
    return spreadsheet((*columns, "manuscript_label", "text_label"), rows())


def nodes_csv(corpus: Corpus, kind: str, nodes: Iterable[Node]) -> bytes:
    """manuscripts.csv or texts.csv."""

    def row(node: Node) -> Row:
        own = asdict(by_id(corpus.texts, node.id)) if kind == "texts" else {}
        return asdict(node) | own | dict.fromkeys(("texts", "witnesses"), node.count)

    return spreadsheet(_NODE_COLUMNS[kind], map(row, nodes))


def collections_csv(corpus: Corpus, collections: Iterable[Entry]) -> bytes:
    columns = ["id", "name", "core", "occasional", "witnesses", "manuscripts", "not_before"]
    columns += ["not_after", "places", "significance", "confidence", "label", "unplaced"]
    columns += ["core_labels", "occasional_labels", "manuscript_labels"]
    return spreadsheet(columns, (_finding(corpus, each) for each in collections))


def families_csv(corpus: Corpus, families: Iterable[Entry]) -> bytes:
    columns = ["id", "label", "name", "medoid", "members", "manuscripts", "manuscript_labels"]
    columns += ["texts", "text_labels", "not_before", "not_after", "places", "unplaced"]
    columns += ["significance", "confidence"]
    return spreadsheet(columns, (_finding(corpus, each) for each in families))


def _finding(corpus: Corpus, entry: Entry) -> Row:
    return entry | {
        **dict.fromkeys(("witnesses", "members"), len(entry["manuscripts"])),
        "places": tuple(f"{place} ({count})" for place, count in entry["places"]),
        "manuscript_labels": tuple(
            by_id(corpus.manuscripts, id).label for id in entry["manuscripts"]
        ),
        "text_labels": _labels(corpus, entry["texts"]),
        "core_labels": _labels(corpus, entry.get("core", ())),
        "occasional_labels": _labels(corpus, entry.get("occasional", ())),
    }


def runs_csv(corpus: Corpus, transmission: Transmission) -> bytes:
    """A row for each place at which a run stands."""
    columns = ["run", "texts", "witnesses", "score", "manuscript", "items", "loci", "between"]
    columns += ["crosses_parts", "text_labels", "manuscript_label", "runs_left_out"]
    shelfmarks = {manuscript.id: manuscript.label for manuscript in corpus.manuscripts}

    def rows() -> Iterator[Row]:
        for number, run in enumerate(transmission.runs, 1):
            labels = _labels(corpus, run.texts)
            for place in run.occurrences:
                yield asdict(place) | {
                    "run": number,
                    "texts": run.texts,
                    "witnesses": len(run.manuscripts),
                    "score": run.score,
                    "loci": place.loci if any(place.loci) else "",
                    "text_labels": labels,
                    "manuscript_label": shelfmarks[place.manuscript],
                    "runs_left_out": transmission.runs_left_out,
                }

    return spreadsheet(columns, rows())


def _labels(corpus: Corpus, texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(by_id(corpus.texts, id).label for id in texts)
