"""How many files and items were read, and why the others could not be used."""

from collections.abc import Mapping

from affinitas.languages import N_, Words
from affinitas.sources.tally import Tally

_REASONS = frozendict(
    {
        "broken-file": N_("{count} broken"),
        "duplicate-file": N_("{count} with the id of another"),
        "backup-file": N_("{count} superseded by the original"),
        "other-file": N_("{count} without a description"),
        "file-without-page": N_("{count} without a public page"),
        "unnamed": N_("{count} without id, title or incipit"),
        "no-id": N_("{count} without an id"),
        "placeholder": N_("{count} with a title that names no text"),
        "chapter": N_("{count} part of another item"),
        "left-out": N_("{count} left out on request"),
    }
)


def lines(tally: Tally, words: Words) -> list[str]:
    """One for the files, if there are any, and one for the items."""
    files = words.plural("{count} file read", "{count} files read", tally.files)
    items = words.plural("{count} item read", "{count} items read", tally.items)
    return [
        *([_line(files, tally.unusable_files, words)] if tally.files else []),
        _line(items, tally.unusable_items, words),
    ]


def _line(read: str, unusable: Mapping[str, int], words: Words) -> str:
    counts = sorted((-count, reason) for reason, count in unusable.items() if count)
    if not counts:
        return words("{read}, all used.", read=read)
    reasons = (words(_REASONS[reason], count=words.number(-count)) for count, reason in counts)
    total = words.number(sum(unusable.values()))
    return words(
        "{read}, {count} not used: {reasons}.", read=read, count=total, reasons="; ".join(reasons)
    )
