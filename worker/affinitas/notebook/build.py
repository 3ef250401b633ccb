"""Keywords become the command's options, so that the two cannot differ."""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from os import PathLike

from affinitas.cli.build import built
from affinitas.cli.main import parse_build
from affinitas.cli.messages import LEFT_OUT, in_words
from affinitas.notebook.result import Result

type Location = str | PathLike[str]
type Value = Location | float | Sequence[str] | Mapping[str, str] | None


def build(source: Location | Sequence[Location], **options: Value) -> Result:
    """Build what `affinitas build` would, and write nothing yet.

    `source` is a folder of TEI files, a TEI file, a table, or a list of them. The keywords are the
    command's options, as in `profile="capitularia"` or `column={"manuscript": "Siglum"}`.
    """
    sources = [source] if isinstance(source, str | PathLike) else source
    arguments = parse_build([*_typed(options), "--", *(os.fspath(each) for each in sources)])
    assembly, result = built(
        arguments, lambda phase, fraction: None, partial(warnings.warn, stacklevel=3)
    )
    remarks = [in_words(remark) for remark in assembly.remarks if remark.kind not in LEFT_OUT]
    return Result(result, remarks, whole=not arguments.only)


def _typed(options: Mapping[str, Value]) -> Iterator[str]:
    for keyword, value in options.items():
        option = "--" + keyword.replace("_", "-")
        match value:
            case str() | int() | float() | PathLike():
                yield f"{option}={value}"
            case Mapping():
                yield from (f"{option}={key}={each}" for key, each in value.items())
            case [_, *_]:
                yield f"{option}={','.join(value)}"
            case None | []:
                pass
            case _:
                raise TypeError(f"{keyword} takes a string, a number, a path, a list or a dict")
