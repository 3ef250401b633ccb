"""A progress bar, where there is a terminal to show it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

lazy from tqdm import tqdm

from affinitas.progress import Progress, of_whole

_PHASES = frozendict(
    {
        "reading": "Reading descriptions",
        "identifying": "Identifying texts",
        "affinities": "Measuring affinities",
        "layout": "Drawing maps",
        "grouping": "Finding families",
        "files": "Writing files",
    }
)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda phase, fraction: None
        return

    tqdm.monitor_interval = 0  # no thread, as the work forks
    shape = "{desc:<20} {percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(total=1.0, bar_format=shape, leave=False, delay=0.3, miniters=0) as bar:

        def show(phase: str, fraction: float) -> None:
            if phase != "reading":
                bar.mininterval = 0  # these come seldom, and each begins a long wait
            bar.set_description_str(_PHASES[phase], refresh=False)
            bar.update(of_whole(phase, fraction) - bar.n)

        yield show
