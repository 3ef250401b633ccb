"""What the alignments and the matrix share: a sheet with a title, a legend and notes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import radians, sin

from affinitas.languages import LANGUAGES, Words, words_in
from affinitas.layout.metrics import BOLD, shorten, text_width
from affinitas.present.short_labels import cut_shelfmark
from affinitas.render.markup import escape

FONT = "Arial, 'Liberation Sans', Helvetica, sans-serif"
INK = "#1d2327"
MUTED = "#50575e"
GREY = "#8c8f94"
STRIPE = "#f2f4f6"
SLANT = 55  # degrees, of the labels above the columns
RISE = sin(radians(SLANT))
REACH = sin(radians(90 - SLANT))
# A picture's address chooses its language, as in matrix.svg#de.
_CHOICE = "<style>:target~.words,:target~g .words{{display:none}}{}</style>{}".format(
    "".join(
        f"#{code}:target~.{code},#{code}:target~g .{code}{{display:inline}}" for code in LANGUAGES
    ),
    "".join(f'<g id="{code}"/>' for code in LANGUAGES),
)

type Heading = Callable[[Words], tuple[str, str]]  # a title and a subtitle


@lru_cache(maxsize=8192)
def fitted(label: str, size: float, room: float) -> tuple[str, float]:
    """A label cut to its room and escaped, and its width."""
    short = shorten(label, size, room)
    return escape(short), text_width(short, size)


@lru_cache(maxsize=8192)
def fitted_shelfmark(label: str, size: float, room: float) -> tuple[str, float]:
    return fitted(cut_shelfmark(label, size, room), size, room)


def layer(language: str, shown: bool) -> str:
    """Opens the group for what is said in one language."""
    return f'<g class="words {language}" xml:lang="{language}"{' display="none"' * (not shown)}>'


class Sheet:
    """A figure that is written from top to bottom. `y` is where the next part begins."""

    def __init__(self, heading: Heading, width: float, size: float, language: str) -> None:
        self.language = language
        self.title, self.subtitle = heading(words_in(language))
        self.size = size  # of legends and notes
        self.margin = round(size * 1.8)
        self.width = round(max(width, 50 * size) + 2 * self.margin)
        self.parts: list[str] = []
        self.y: float = self.margin + round(1.3 * size)
        for words in self.in_each_language():
            title, subtitle = heading(words)
            title = escape(shorten(title, 1.5 * size * BOLD, self.width - 2 * self.margin))
            self.parts.append(
                f'<text x="{self.margin}" y="{self.y}" font-size="{1.5 * size:g}" '
                f'font-weight="bold">{title}</text>'
            )
            self.note(subtitle)
        self.y += size

    def in_each_language(self) -> Iterator[Words]:
        """Each pass of the loop writes a layer at the same place. Only the sheet's own shows."""
        top = bottom = self.y
        for code in sorted(LANGUAGES, key=self.language.__eq__):
            self.parts.append(layer(code, shown=code == self.language))
            self.y = top
            yield words_in(code)
            self.parts.append("</g>")
            bottom = max(bottom, self.y)
        self.y = bottom

    def note(self, text: str) -> None:
        for line in _wrapped(text, self.size, self.width - 2 * self.margin):
            self.y += round(1.5 * self.size)
            self.parts.append(
                f'<text x="{self.margin}" y="{self.y:g}" fill="{MUTED}">{line}</text>'
            )

    def legend(self, entries: Iterable[tuple[str, float, str]]) -> None:
        """Each entry is a symbol, drawn to the right of (0, 0), its width and its meaning."""
        x: float = self.width
        for symbol, width, meaning in entries:
            label, length = fitted(meaning, self.size, self.width / 1.5)
            if x + width + self.size / 2 + length > self.width - self.margin:
                x, self.y = self.margin, self.y + 2 * self.size
            self.parts.append(
                f'<g transform="translate({x:.0f} {self.y - self.size / 3:.0f})">{symbol}'
                f'<text x="{width + self.size / 2:g}" y="{self.size / 3:.0f}">{label}</text></g>'
            )
            x += width + length + 2 * self.size
        self.y += self.size / 2

    def svg(self) -> bytes:
        height = round(self.y + self.margin)
        start = (
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{height}" '
            f'viewBox="0 0 {self.width} {height}" role="img" xml:lang="{self.language}" '
            f'font-family="{FONT}" font-size="{self.size:g}" fill="{INK}">\n'
            f"<title>{escape(self.title)}</title>\n<desc>{escape(self.subtitle)}</desc>\n"
            f'<rect width="{self.width}" height="{height}" fill="#fff"/>'
        )
        return "\n".join([start, _CHOICE, *self.parts, "</svg>\n"]).encode()


@lru_cache(maxsize=256)
def _wrapped(text: str, size: float, room: float) -> Sequence[str]:
    lines, used = [""], 0.0
    for word in text.split(" "):
        width = fitted(word, size, room)[1] + 0.3 * size
        if lines[-1] and used + width > room:
            lines.append("")
            used = 0
        lines[-1] += f" {word}"
        used += width
    return [escape(line.strip()) for line in lines]
