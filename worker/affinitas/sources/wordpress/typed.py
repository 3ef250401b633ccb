"""A description from post meta, which people type."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

import msgspec

from affinitas.corpus import Item, Manuscript
from affinitas.sources.dates import read_span
from affinitas.sources.description import (
    LABEL_LENGTH,
    Description,
    PastLimitError,
    check_count,
    checked_id,
)
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.tidy import abridge, tidy

type Typed = tuple[str, str, str]  # an item's id, author and title


def describe_typed(
    id: str,
    label: str,
    rows: Iterable[str],
    not_before: str,
    not_after: str,
    place: str,
    profile: Profile,
) -> Description:
    identifier = tidy(id)
    try:
        checked_id(identifier)
        typed = [each for row in rows for each in _items_in(row, profile.series)]
        check_count(len(typed))
        items, remarks = _read(typed, profile)
    except PastLimitError as error:
        items, remarks = [], [Remark("too-many-texts", detail=str(error))]
    span = read_span(not_before, not_after, remarks)
    manuscript = Manuscript(
        identifier,
        abridge(tidy(label), LABEL_LENGTH) or identifier,
        tuple(items),
        span.not_before,
        span.not_after,
        abridge(tidy(place), LABEL_LENGTH),
        source="meta",
    )
    titles = tuple((text, item.title) for item in items if item.title for text in item.texts)
    return Description(manuscript, titles, tuple(remarks))


def rows_of(manuscript: Manuscript) -> list[str]:
    """Its contents as post meta holds them, and as the meta box shows them."""
    rows = []
    for item in manuscript.items:
        rows += [_row(id=text) if re.search(r"[\s,;]", text) else text for text in item.texts]
        if item.title and not item.texts:
            rows.append(_row(author=item.author, title=item.title))
    return rows


def _row(**item: str) -> str:
    return msgspec.json.encode({key: value for key, value in item.items() if value}).decode()


def _items_in(row: str, series: tuple[str, ...]) -> Iterator[Typed]:
    """A JSON object of strings is one item, whatever it holds. Any other row is a list of ids."""
    if item := _object_in(row):
        yield tidy(item.get("id", "")), tidy(item.get("author", "")), tidy(item.get("title", ""))
    else:
        yield from ((token, "", "") for token in _tokens(series).findall(tidy(row)))


def _object_in(row: str) -> dict[str, str] | None:
    try:
        return msgspec.json.decode(row, type=dict[str, str]) if "{" in row else None
    except msgspec.DecodeError:
        return None


@cache
def _tokens(series: tuple[str, ...]) -> re.Pattern[str]:
    """Spaces, commas and semicolons part ids, but for the space after a series: "bk 44"."""
    any_series = "|".join(map(re.escape, series)) or "(?!)"
    return re.compile(rf"#?(?:{any_series})\.? \d[^\s,;]*|[^\s,;]+", re.IGNORECASE)


def _read(typed: list[Typed], profile: Profile) -> tuple[list[Item], list[Remark]]:
    items: list[Item] = []
    remarks = []
    for token, author, title in typed:
        text = checked_id(profile.recognise(token)) if token else ""
        if token and not text:
            remarks.append(Remark("unrecognised", text=abridge(token, 80)))
        elif token != text and text not in token.split("#"):
            remarks.append(Remark("respelled", text=token, other=text))
        if text or author or title:
            words = ": ".join(filter(None, (author, title)))
            items.append(
                Item(
                    (text,) if text else (),
                    str(len(items) + 1),
                    heading="" if text else abridge(title or author, 70),
                    wording=words,
                    author=author,
                    title=title,
                )
            )
    return items, list(dict.fromkeys(remarks))
