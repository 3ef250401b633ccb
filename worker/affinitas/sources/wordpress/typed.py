"""A description from post meta, which people type."""

from collections.abc import Iterable

from affinitas.corpus import Item, Manuscript
from affinitas.sources.dates import read_span
from affinitas.sources.description import (
    LABEL_LENGTH,
    Description,
    PastLimitError,
    TextReader,
    check_count,
    checked_id,
)
from affinitas.sources.profile import Profile
from affinitas.sources.remarks import Remark
from affinitas.sources.tidy import abridge, tidy


def describe_typed(
    id: str,
    label: str,
    rows: Iterable[str],
    not_before: str,
    not_after: str,
    place: str,
    profile: Profile,
) -> Description:
    """Each id in `rows` is an item, so one row with a list equals a row for each."""
    identifier = tidy(id)
    reader = TextReader(profile)
    try:
        checked_id(identifier)
        texts = [text for row in rows for text in reader.read(row)]
        check_count(len(texts) + len(reader.unrecognised))
    except PastLimitError as error:
        texts, remarks = [], [Remark("too-many-texts", detail=str(error))]
    else:
        remarks = reader.respellings()
        remarks += [Remark("unrecognised", text=abridge(t, 80)) for t in reader.unrecognised]
    span = read_span(not_before, not_after, remarks)
    manuscript = Manuscript(
        identifier,
        abridge(tidy(label), LABEL_LENGTH) or identifier,
        tuple(Item((text,), str(number)) for number, text in enumerate(texts, 1)),
        span.not_before,
        span.not_after,
        abridge(tidy(place), LABEL_LENGTH),
        source="meta",
    )
    return Description(manuscript, remarks=tuple(remarks))
