"""What one build leaves for the next. A damaged or outdated record reads as an absent one."""

import hashlib
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Protocol

import msgspec

_LIBRARIES = (
    *("anyascii", "babel", "chardet", "clevercsv", "lxml", "msgspec", "numpy", "openpyxl"),
    *("python-calamine", "rapidfuzz", "scipy"),
)


def digest_of(*values: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(values, order="deterministic")).hexdigest()


def _program() -> str:
    files = sorted(
        folder / name
        for folder, _, names in Path(__file__).parent.walk()
        for name in names
        if name.endswith((".py", ".toml", ".po"))
    )
    return digest_of(sys.version, list(map(version, _LIBRARIES)), list(map(Path.read_bytes, files)))


# Taken on import, as an upgrade may replace the files under a worker that runs on.
PROGRAM = _program()
_SEAL_BYTES = hashlib.sha256().digest_size


class Record[T]:
    """Only a `lasting` one is believed by other code than that which wrote it."""

    def __init__(self, name: str, kind: type[T], *, lasting: bool = False) -> None:
        self.name, self._kind, self._lasting = f"{name}.msgpack", kind, lasting

    def save(self, path: Path, value: T) -> None:
        packed = msgspec.msgpack.encode(value)
        with path.open("wb") as file:
            file.writelines([self._seal(packed), packed])

    def load(self, path: Path) -> T | None:
        with suppress(FileNotFoundError, msgspec.DecodeError):
            contents = memoryview(path.read_bytes())
            if contents[:_SEAL_BYTES] == self._seal(packed := contents[_SEAL_BYTES:]):
                return msgspec.msgpack.decode(packed, type=self._kind)
        return None

    def _seal(self, packed: bytes | memoryview) -> bytes:
        seal = hashlib.sha256(f"{self.name} {'' if self._lasting else PROGRAM}".encode())
        seal.update(packed)
        return seal.digest()


class Records(Protocol):
    """The worker's store, or the command's cache."""

    def read[T](self, record: Record[T]) -> T | None: ...

    def write[T](self, record: Record[T], value: T) -> None: ...


class Forgetful:
    def read[T](self, record: Record[T]) -> T | None:
        return None

    def write[T](self, record: Record[T], value: T) -> None:
        pass


NO_RECORDS: Records = Forgetful()
