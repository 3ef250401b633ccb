"""The titles, legends and notes of the pictures and of index.html."""

from collections.abc import Iterable
from typing import NamedTuple

from affinitas.collections.results import Transmission
from affinitas.corpus import Text
from affinitas.graphs.graph import DRAWN, Graph, Node
from affinitas.languages import N_, Words
from affinitas.present.figures import counted

TITLE = N_("Affinities of manuscripts and texts")
# Each graph's title, and how its nodes are placed.
GRAPHS = frozendict(
    {
        "manuscripts-csvs": (
            N_("Kinship of manuscripts"),
            N_(
                "{nodes}, placed by the CS-VS affinity of their contents, order, wording "
                "and bibliography."
            ),
        ),
        "manuscripts-tfidf": (
            N_("Manuscripts that share texts"),
            N_("{nodes}, placed by the tf-idf affinity of their contents."),
        ),
        "texts-tfidf": (
            N_("Texts that travel together"),
            N_("{nodes}, placed by the tf-idf affinity of their witnesses."),
        ),
    }
)
# The terms of legends and tables.
TERMS = frozendict(
    {
        "manuscripts": N_("Manuscripts"),
        "texts": N_("Texts"),
        "families": N_("Families"),
        "collections": N_("Collections"),
        "downloads": N_("Downloads"),
        "closest": N_("Closest relative"),
        "affinity": N_("Affinity"),
        "from": N_("from {least}"),
        "under": N_("under {least}"),
        "manuscripts size": N_("Texts held"),
        "texts size": N_("Witnesses"),
        "manuscripts twins": N_("Identical contents"),
        "texts twins": N_("Identical witnesses"),
        "collection core": N_("core text"),
        "collection other": N_("occasional text"),
        "family core": N_("in most members"),
        "family other": N_("in half or fewer"),
        "transposed": N_("out of the usual order"),
        "joined": N_("follows directly"),
        "absent": N_("absent"),
        "unlisted": N_("transcribed, but not in the list of contents"),
        "by title": N_("identified by its title"),
        "member": N_("copy that belongs to a collection"),
        "other": N_("other copy"),
        "frame": N_("a collection’s block"),
        "no group": N_("No group"),
    }
)

type Share = tuple[int, int]  # so many are shown of so many


class Caption(NamedTuple):
    title: str
    subtitle: str
    notes: list[str]


def inference_notes(texts: Iterable[Text | Node], words: Words) -> list[str]:
    note = words(
        "≈ marks a text that has no id in the catalogue, and was inferred from authors and titles. "
        "texts.csv has the wordings that were joined."
    )
    return [note] if any(text.inferred for text in texts) else []


def tooltip(text: Text | Node) -> str:
    return " = ".join([text.label[:200], *text.wordings])


def runs_note(transmission: Transmission, words: Words) -> str:
    if not (count := transmission.runs_left_out):
        return ""
    return words.plural(
        "{count} less telling run is left out.", "{count} less telling runs are left out.", count
    )


def map_caption(graph: Graph, words: Words) -> Caption:
    title, placed = GRAPHS[graph.name]
    if not graph.nodes:
        return Caption(words(title), words("No manuscript holds a recognised text yet."), [])
    notes = [
        words(
            "Near neighbours are closely related; long distances and directions mean nothing. "
            "Lines lead from each circle to its {count} closest relatives.",
            count=DRAWN,
        )
    ]
    if graph.placement.names:
        notes.append(words("A region’s name is true of most of what lies there."))
    if graph.colouring is graph.colourings.get("group"):
        notes.append(words("A group is named after the authors and titles that mark it."))
    if graph.placement.islands > 1:
        notes.append(words("Islands without close ties to the rest stand apart, in rows."))
    if (labelled := len(graph.placement.labels)) < len(graph.nodes):
        count = words.number(labelled)
        notes.append(
            words(
                "There is room for {count} labels; “+3” means “and three identical ones”.",
                count=count,
            )
        )
    nodes = counted(graph.kind, len(graph.nodes), words)
    return Caption(
        words(title), words(placed, nodes=nodes), notes + inference_notes(graph.nodes, words)
    )


def alignment_notes(rows: Share, covered: int, texts: Share, words: Words) -> list[str]:
    notes = [words("A number is the text’s place among the manuscript’s recognised texts.")]
    if rows[0] < rows[1]:
        notes.append(
            words(
                "One row stands for all manuscripts with the same sequence (×). "
                "These rows cover {shown} of {all}.",
                shown=covered,
                all=rows[1],
            )
        )
    if texts[0] < texts[1]:
        notes.append(
            words(
                "Shown: the {shown} most often held of {all} texts.", shown=texts[0], all=texts[1]
            )
        )
    return notes


def matrix_caption(rows: Share, texts: Share, collections: int, words: Words) -> Caption:
    totals = {"manuscripts": rows[1], "texts": texts[1], "collections": collections}
    sizes = (f"{words(TERMS[term])}: {words.number(count)}" for term, count in totals.items())
    notes = [
        words(
            "Each manuscript and each text stands once, with the collection that it shares "
            "most with. A collection’s other copies lie outside its block."
        )
    ]
    if rows[0] < rows[1] or texts[0] < texts[1]:
        notes.append(
            words(
                "Shown: {rows[0]} of {rows[1]} manuscripts and {texts[0]} of {texts[1]} texts. "
                "They are the fullest witnesses and commonest texts of the most significant "
                "collections, then of the whole corpus.",
                rows=rows,
                texts=texts,
            )
        )
    return Caption(words("Manuscripts × texts"), " · ".join(sizes), notes)
