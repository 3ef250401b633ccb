"""A result's files wait on disk, as together they are larger than all else in a build."""

import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import BinaryIO

from affinitas.errors import AffinitasError
from affinitas.parallel import side_by_side

type Files = Iterable[tuple[str, bytes]]


class Spool(MutableMapping[str, bytes]):
    """Its temporary files have no names, so even a killed build leaves nothing behind."""

    def __init__(self) -> None:
        self._places: dict[str, tuple[BinaryIO, int, int]] = {}
        self._open = ExitStack()
        weakref.finalize(self, self._open.close)

    def add(
        self,
        jobs: Sequence[Callable[[], Files]],
        progress: Callable[[float], None] = lambda fraction: None,
    ) -> None:
        """The jobs work side by side, each into a temporary file of its own."""
        try:
            files = [self._open.enter_context(tempfile.TemporaryFile()) for _ in jobs]  # noqa: SIM115
            tasks = [partial(_write, *each) for each in zip(jobs, files, strict=True)]
            written = side_by_side(tasks, progress)
        except OSError as error:
            reason = f"The build cannot keep its files ({error.strerror})"
            raise AffinitasError("crash", reason, "make room in the temporary folder") from error
        for file, places in zip(files, written, strict=True):
            self._places |= {name: (file, *place) for name, place in places.items()}

    def __getitem__(self, name: str) -> bytes:
        file, start, size = self._places[name]
        file.seek(start)
        return file.read(size)

    def __setitem__(self, name: str, contents: bytes) -> None:
        self.add([lambda: [(name, contents)]])

    def __delitem__(self, name: str) -> None:
        del self._places[name]

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (list(self.items()),)


def _write(job: Callable[[], Files], file: BinaryIO) -> dict[str, tuple[int, int]]:
    places = {name: (file.tell(), file.write(contents)) for name, contents in job()}
    file.flush()
    return places
