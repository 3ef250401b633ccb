"""Manuscripts × texts, ordered so that the collections stand out as blocks along the diagonal."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil

from affinitas.collections.blocks import Arrangement, arrange
from affinitas.collections.results import Collection
from affinitas.corpus import Corpus, by_id
from affinitas.grouping.results import Grouping
from affinitas.languages import Words
from affinitas.layout.metrics import BOLD
from affinitas.present.captions import TERMS, Caption, inference_notes, matrix_caption
from affinitas.present.labels import group_labels
from affinitas.present.palette import NEUTRAL, group_colour
from affinitas.render.figure import GREY, INK, STRIPE, Sheet, fitted, fitted_shelfmark

CELL = 10
LABEL = 8.5
SHELFMARK, TITLE = 260, 200
FRAME = "#b34700"
TINT = "#fdf0dc"


def matrix_svg(
    corpus: Corpus, collections: Sequence[Collection], grouping: Grouping, language: str
) -> bytes:
    shown = arrange(corpus, collections)
    manuscripts = [by_id(corpus.manuscripts, id) for id in shown.manuscripts]
    shelfmarks = [fitted_shelfmark(entry.label, LABEL, SHELFMARK) for entry in manuscripts]
    texts = [by_id(corpus.texts, id) for id in shown.texts]
    titles = [fitted(text.label, LABEL, TITLE) for text in texts]
    columns = {id: column for column, id in enumerate(shown.texts)}
    unlisted = "".join(
        f"M{columns[text] * CELL + 1.5} {row * CELL + 1.5}h7v7h-7z"
        for row, manuscript in enumerate(manuscripts)
        for text in manuscript.transcribed
        if text in columns and (row, columns[text]) not in shown.cells
    )
    left = round(max((width for _, width in shelfmarks), default=0)) + 2 * CELL
    width = left + CELL * len(titles)
    size = min(max(width // 110, 12), 30)
    shares = (len(manuscripts), len(corpus.manuscripts)), (len(titles), len(corpus.texts))

    def caption(words: Words) -> Caption:
        return matrix_caption(*shares, len(collections), words)

    sheet = Sheet(lambda words: caption(words)[:2], width + 2 * size, size, language)

    def swatch(colour: str, more: str = "") -> str:
        return f'<rect y="{-size / 2:g}" width="{size}" height="{size}" fill="{colour}"{more}/>'

    group_of = {id: group.number for group in grouping.groups for id in group.manuscripts}
    groups = [group_of.get(id) for id in shown.manuscripts] if group_of else []
    labels = group_labels(corpus, grouping.groups)
    for words in sheet.in_each_language():
        sheet.legend(
            [
                (swatch(INK), size, words(TERMS["member"])),
                (swatch(GREY), size, words(TERMS["other"])),
                (swatch(TINT, f' stroke="{FRAME}"'), size, words(TERMS["frame"])),
            ]
            + [(swatch("#fff", f' stroke="{INK}"'), size, words(TERMS["unlisted"]))]
            * bool(unlisted)
        )
        sheet.legend(
            [
                (swatch(group_colour(number)), size, f"{number} · {labels[number]}")
                for number in sorted(filter(None, set(groups)))
            ]
            + [(swatch(NEUTRAL), size, words(TERMS["no group"]))] * (None in groups)
        )
        for note in caption(words).notes + inference_notes(texts, words):
            sheet.note(note)

    sheet.y += size + round(max((width for _, width in titles), default=0)) + CELL
    sheet.parts += [
        f'<g transform="translate({sheet.margin + left} {sheet.y:g})" font-size="{LABEL}">',
        *_guides(len(manuscripts), len(titles)),
        *(
            f'<text transform="translate({n * CELL + 8} -4)rotate(-90)">{title}</text>'
            for n, (title, _) in enumerate(titles)
        ),
        *(
            f'<text x="{-1.7 * CELL:g}" y="{n * CELL + 8}" text-anchor="end">{shelfmark}</text>'
            for n, (shelfmark, _) in enumerate(shelfmarks)
        ),
        *(
            f'<rect x="-13" y="{n * CELL}" width="9" height="{CELL}" fill="{group_colour(group)}"/>'
            for n, group in enumerate(groups)
        ),
        *_frames(shown, size),
        *_cells(shown),
        f'<path d="M0 0{unlisted}" fill="#fff" stroke="{INK}"/>',
        "</g>",
    ]
    sheet.y += CELL * len(manuscripts)
    return sheet.svg()


def _guides(rows: int, columns: int) -> list[str]:
    """A faint grid, so that the eye can follow a row or a column to its label."""
    across = "".join(f"M0 {n * CELL}h{columns * CELL}" for n in range(5, rows, 5))
    down = "".join(f"M{n * CELL} 0v{rows * CELL}" for n in range(5, columns, 5))
    return [
        f'<rect width="{columns * CELL}" height="{rows * CELL}" fill="none" stroke="{NEUTRAL}"/>',
        f'<path d="M0 0{across}{down}" stroke="{STRIPE}" stroke-width="1.5"/>',
    ]


def _frames(shown: Arrangement, size: int) -> Iterator[str]:
    """Each block's frame, and its label at the nearest place in its top rows that hides no copy."""
    taken = set(shown.cells)
    for collection, rows, columns in shown.blocks:
        x, y = columns.start * CELL, rows.start * CELL
        yield (
            f'<rect x="{x}" y="{y}" width="{len(columns) * CELL}" height="{len(rows) * CELL}" '
            f'fill="{TINT}" stroke="{FRAME}" stroke-width="1.5"/>'
        )
        font = min(size, len(rows) * CELL + 2)
        label, length = fitted(collection.name, font, 20 * size)
        wide, high = ceil((BOLD * length + 6) / CELL), min(ceil(0.8 * font / CELL), len(rows))
        right = range(columns.stop, len(shown.texts) + 2 * size // CELL - wide + 1)
        for start in [*right, *range(columns.start - wide, -1, -1), columns.stop]:
            cells = list(product(rows[:high], range(start, start + wide)))
            if taken.isdisjoint(cells):
                break
        taken.update(cells)
        line = (columns.stop, start) if start >= columns.stop else (start + wide, columns.start)
        yield (
            f'<path d="M{line[0] * CELL} {y + CELL}H{line[1] * CELL}" stroke="{FRAME}"/>'
            f'<text x="{start * CELL + 3}" y="{y + 0.78 * font:.0f}" font-size="{font}" '
            f'font-weight="bold" fill="{FRAME}">{label}</text>'
        )


def _cells(shown: Arrangement) -> Iterator[str]:
    for colour, member in (GREY, False), (INK, True):
        path = "".join(
            f"M{column * CELL + 1} {row * CELL + CELL // 2}h{CELL - 2}"
            for (row, column), belongs in shown.cells.items()
            if belongs == member
        )
        yield f'<path d="M0 0{path}" stroke="{colour}" stroke-width="{CELL - 2}"/>'
