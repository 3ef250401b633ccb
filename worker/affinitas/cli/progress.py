"""A progress bar, where there is a terminal to show it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_PHASES = {
    "reading": "Reading descriptions",
    "affinities": "Measuring affinities",
    "layout": "Drawing maps",
    "grouping": "Finding families",
    "files": "Writing files",
}
_READING = 0.4  # its usual share of the whole


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    if not sys.stderr.isatty():
        yield lambda phase, fraction: None
        return

    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread, as the work forks
    shape = "{desc:<20} {percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(total=1.0, bar_format=shape, leave=False, delay=0.3, miniters=0) as bar:

        def show(phase: str, fraction: float) -> None:
            start, share = (0, _READING) if phase == "reading" else (_READING, 1 - _READING)
            if phase != "reading":
                bar.mininterval = 0  # these come seldom, and each begins a long wait
            bar.set_description_str(_PHASES[phase], refresh=False)
            bar.update(start + share * fraction - bar.n)

        yield show
