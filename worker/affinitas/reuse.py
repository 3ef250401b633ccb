"""A step whose inputs are those of the last build is not done again."""

import io
from collections.abc import Callable
from typing import Any, NamedTuple, Self

import msgspec
import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array, load_npz, save_npz

from affinitas.corpus import Corpus, Item, Manuscript, Text
from affinitas.records import Record, Records, digest_of


class _Done(Struct):
    inputs: str
    result: bytes


class Inputs(NamedTuple):
    """The part of a corpus that some steps need. They get no more, so nothing else can matter."""

    corpus: Corpus
    digest: str
    records: Records

    @classmethod
    def of_contents(cls, corpus: Corpus, records: Records) -> Self:
        """Without labels, dates, places and pages."""
        bare = [Manuscript(m.id, "", m.items, keywords=m.keywords) for m in corpus.manuscripts]
        return cls._of(bare, corpus, records)

    @classmethod
    def of_texts(cls, corpus: Corpus, records: Records) -> Self:
        """Only which texts each manuscript holds, in their order."""
        bare = [Manuscript(m.id, "", (Item(m.texts),)) for m in corpus.manuscripts]
        return cls._of(bare, corpus, records)

    @classmethod
    def _of(cls, manuscripts: list[Manuscript], corpus: Corpus, records: Records) -> Self:
        texts = tuple(Text(text.id, generic=text.generic) for text in corpus.texts)
        digest = digest_of(texts, *map(digest_of, manuscripts))
        return cls(Corpus(tuple(manuscripts), texts), digest, records)

    def and_also(self, settings: object) -> Self:
        return self._replace(digest=digest_of(self.digest, settings))

    def step[T](self, name: str, kind: type[T], work: Callable[[Corpus], T]) -> T:
        record = Record(f"step-{name}", _Done)
        if (done := self.records.read(record)) and done.inputs == self.digest:
            return msgspec.msgpack.decode(done.result, type=kind, dec_hook=_array_from)
        result = work(self.corpus)
        packed = msgspec.msgpack.encode(result, enc_hook=_bytes_of)
        self.records.write(record, _Done(self.digest, packed))
        return result


def _bytes_of(array: Any) -> bytes:
    file = io.BytesIO()
    if isinstance(array, csr_array):
        save_npz(file, array, compressed=False)
    else:
        np.save(file, array, allow_pickle=False)
    return file.getvalue()


def _array_from(kind: Any, packed: bytes) -> Any:
    is_sparse = getattr(kind, "__origin__", kind) is csr_array
    return (load_npz if is_sparse else np.load)(io.BytesIO(packed))
