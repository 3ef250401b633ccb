"""The contents of some manuscripts, one above the other: shared order, gaps and transpositions."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise
from math import ceil

from affinitas.collections.aligned import Row, chosen_rows, chosen_texts, rows_of
from affinitas.collections.order import usual_order
from affinitas.collections.results import Collection
from affinitas.corpus import Corpus, by_id
from affinitas.grouping.chance import most_of
from affinitas.grouping.results import Family
from affinitas.languages import LANGUAGES, Words, words_in
from affinitas.layout.metrics import BOLD
from affinitas.present.captions import TERMS, alignment_notes, inference_notes, tooltip
from affinitas.present.figures import years
from affinitas.present.findings import shown
from affinitas.render.figure import (
    GREY,
    INK,
    MUTED,
    REACH,
    RISE,
    SLANT,
    STRIPE,
    Sheet,
    fitted,
    fitted_shelfmark,
)
from affinitas.render.markup import escape

MOST_ROWS = 40
BAND = 24  # columns; a longer alignment continues below, like music
MOST_BANDS = 8
MOST_LINES = 120  # rows × bands

SIZE = 12
ROW, COLUMN, CELL = 24, 30, 24
SHELFMARK, DATE, TITLE = 360, 72, 250
BLUE, PALE, ORANGE = "#0067a3", "#b5d9f0", "#f5b041"
CORE = f'rx="2" fill="{BLUE}"'
OTHER = f'rx="2" fill="{PALE}"'
UNLISTED = f'rx="2" fill="#fff" stroke="{BLUE}" stroke-dasharray="3 2"'
MOVED = f'rx="9" fill="{ORANGE}" stroke="{INK}"'


def collection_svg(corpus: Corpus, collection: Collection, language: str) -> bytes:
    witnesses = [by_id(corpus.manuscripts, id) for id in collection.manuscripts]
    rows = rows_of(witnesses, collection.texts)
    return _svg(corpus, collection, rows, collection.texts, set(collection.core), language)


def family_svg(corpus: Corpus, family: Family, language: str) -> bytes:
    members = [by_id(corpus.manuscripts, id) for id in family.manuscripts]
    texts = usual_order([list(dict.fromkeys(member.texts)) for member in members])
    rows = rows_of(members, texts)
    held = Counter(text for row in rows for text in row.places)
    core = {text for text in texts if held[text] >= most_of(len(rows))}
    return _svg(corpus, family, rows, texts, core, language)


def _svg(
    corpus: Corpus,
    subject: Collection | Family,
    all_rows: list[Row],
    all_texts: Sequence[str],
    core: Container[str],
    language: str,
) -> bytes:
    kind = "collection" if isinstance(subject, Collection) else "family"
    witnesses = [row.manuscript for row in all_rows]
    said = {code: shown(subject, witnesses, words_in(code)) for code in LANGUAGES}

    def heading(words: Words) -> tuple[str, str]:
        own = said[words.language]
        return subject.name or own.kind, f"{own.kind} · {own.size}"

    rows = chosen_rows(all_rows, MOST_ROWS)
    texts = chosen_texts(all_rows, all_texts, BAND * min(MOST_LINES // len(rows), MOST_BANDS))
    table = _Table(corpus, rows, texts, core)
    sheet = Sheet(heading, table.width, SIZE, language)
    for band in table.bands:
        table.draw(sheet, band)

    gaps = [(row, set(texts) - row.places.keys()) for row in rows]
    symbols = {
        f"{kind} core": _box(0, CORE) * any(text in core for text in texts),
        f"{kind} other": _box(0, OTHER) * any(text not in core for text in texts),
        "transposed": _box(0, MOVED) * any(row.moved for row in rows),
        "joined": _joins([f"M0 0h{CELL}"]) * (len(texts) > 1),
        "by title": (_box(0, OTHER) + _corner(0)) * any(table.by_title),
        "unlisted": _box(0, UNLISTED)
        * any(not lacking.isdisjoint(row.unlisted) for row, lacking in gaps),
        "absent": _gaps([0]) * any(lacking.difference(row.unlisted) for row, lacking in gaps),
    }
    covered = sum(row.stands_for for row in rows)
    for words in sheet.in_each_language():
        sheet.legend((symbol, CELL, words(TERMS[key])) for key, symbol in symbols.items() if symbol)
        notes = alignment_notes(
            (len(rows), len(all_rows)), covered, (len(texts), len(all_texts)), words
        )
        notes += inference_notes(table.texts.values(), words)
        notes += [f"{term}: {fact}" for term, fact in said[words.language].facts.items()]
        for note in notes:
            sheet.note(note)
    return sheet.svg()


class _Table:
    def __init__(self, corpus: Corpus, rows: list[Row], texts: list[str], core: Container[str]):
        self.rows, self.core = rows, core
        length = ceil(len(texts) / ceil(len(texts) / BAND))
        self.bands = [texts[start : start + length] for start in range(0, len(texts), length)]
        self.texts = {id: by_id(corpus.texts, id) for id in texts}
        self.titles = {id: fitted(text.label, SIZE, TITLE) for id, text in self.texts.items()}
        # All copies of an inferred text are so identified, which its label says.
        with_ids = {id for id, text in self.texts.items() if not text.inferred}
        self.by_title = [
            with_ids.intersection(row.places).difference(
                *(item.texts for item in row.manuscript.items if item.identified_by != "title")
            )
            for row in rows
        ]
        self.shelfmarks = [fitted_shelfmark(row.manuscript.label, SIZE, SHELFMARK) for row in rows]
        self.left = round(max(width for _, width in self.shelfmarks)) + DATE + 2 * SIZE
        self.width = self.left + max(
            (n + 0.5) * COLUMN + max(BOLD * REACH * self.titles[text][1], 4 * SIZE) + SIZE
            for band in self.bands
            for n, text in enumerate(band)
        )

    def draw(self, sheet: Sheet, band: list[str]) -> None:
        columns = {text: sheet.margin + self.left + n * COLUMN for n, text in enumerate(band)}
        sheet.y += round(BOLD * RISE * max(self.titles[text][1] for text in band)) + SIZE
        for text, x in columns.items():
            weight = ' font-weight="bold"' * (text in self.core)
            place = f"translate({x + CELL // 2 + 3} {sheet.y - 6:g})rotate(-{SLANT})"
            title = f"{self.titles[text][0]}<title>{escape(tooltip(self.texts[text]))}</title>"
            sheet.parts.append(f'<text transform="{place}"{weight}>{title}</text>')
        for n in range(len(self.rows)):
            labels, cells = self._labels(n, columns, sheet.margin), self._cells(n, columns)
            middle = sheet.y + ROW / 2
            sheet.parts.append(f'<g transform="translate(0 {middle:g})">{labels}{cells}</g>')
            sheet.y += ROW
        sheet.y += SIZE // 2

    def _labels(self, n: int, columns: dict[str, int], margin: int) -> str:
        manuscript, *_, stands_for = self.rows[n]
        left, right = min(columns.values()), max(columns.values()) + COLUMN
        date = years(manuscript.not_before, manuscript.not_after)
        stripe = f'<path d="M{margin - 6} 0H{right}" stroke="{STRIPE}" stroke-width="{ROW}"/>'
        return (
            stripe * (n % 2 == 0)
            + f'<text x="{margin}" y="4">{self.shelfmarks[n][0]}</text>'
            + f'<text x="{left - SIZE}" y="4" text-anchor="end" fill="{MUTED}">{date}</text>'
            + f'<text x="{right + 4}" y="4" fill="{MUTED}">× {stands_for}</text>' * (stands_for > 1)
        )

    def _cells(self, n: int, columns: dict[str, int]) -> str:
        _, places, moved, unlisted, _ = self.rows[n]
        held = [(x, places[text], text) for text, x in columns.items() if text in places]
        gaps = {x: text in unlisted for text, x in columns.items() if text not in places}
        joins = [
            f"M{x + CELL} 0H{to}"
            for (x, a, _), (to, b, _) in pairwise(held)
            if b == a + 1 and not any(gaps[between] for between in range(x + COLUMN, to, COLUMN))
        ]
        parts = [_joins(joins), _gaps([x for x, transcribed in gaps.items() if not transcribed])]
        parts += [_box(x, UNLISTED) for x, transcribed in gaps.items() if transcribed]
        parts.append('<g font-size="10" text-anchor="middle" fill="#fff">')
        for x, place, text in held:
            look = MOVED if text in moved else CORE if text in self.core else OTHER
            ink = f' fill="{INK}"' * (look != CORE)
            parts.append(f'{_box(x, look)}<text x="{x + CELL // 2}" y="3.5"{ink}>{place}</text>')
            parts.append(_corner(x) * (text in self.by_title[n]))
        return "".join([*parts, "</g>"])


def _box(x: int, look: str) -> str:
    return f'<rect x="{x}" y="-9" width="{CELL}" height="18" {look}/>'


def _corner(x: int) -> str:
    return f'<path d="M{x + CELL} -9h-8l8 8z" fill="{INK}" stroke="#fff"/>'


def _joins(lines: list[str]) -> str:
    return f'<path d="{"".join(lines)}" stroke="{BLUE}" stroke-width="2"/>' if lines else ""


def _gaps(xs: list[int]) -> str:
    rings = "".join(f"M{x + CELL // 2} -3a3 3 0 1 0 .01 0" for x in xs)
    return rings and f'<path d="{rings}" fill="#fff" stroke="{GREY}"/>'
