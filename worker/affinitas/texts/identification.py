"""Which wordings name one text, and which of the catalogue's ids that text has, if any."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import batched, chain

import msgspec
import numpy as np
from msgspec import Struct

from affinitas import __version__
from affinitas.parallel import side_by_side
from affinitas.texts.comparison import Comparison, Form
from affinitas.texts.genres import descriptions
from affinitas.texts.linkage import link
from affinitas.texts.overlap import numbered
from affinitas.texts.phrases import Person, Title, read_incipit, read_person, read_title

BATCH = 4000  # fewer titles are not worth a process
ALTERNATIVES = 4  # phrases of one title or name that are compared


class Wording(Struct, frozen=True, gc=False, array_like=True, order=True):
    """What an item says of its text, in the catalogue's own words."""

    id: str = ""
    author: str = ""
    title: str = ""
    incipit: str = ""
    other_titles: tuple[str, ...] = ()
    other_authors: tuple[str, ...] = ()
    manuscript: str = ""  # if these words do not name the same text elsewhere


class Identification(Struct, frozen=True):
    """For the wordings in their sorted order."""

    clusters: list[int] = []  # of each wording; -1 if it names no text
    ids: dict[int, str] = {}  # of the clusters that have one
    generic: frozenset[int] = frozenset()  # the clusters that are only a genre
    loose: frozenset[int] = frozenset()  # those of them whose items have nothing else in common
    pairs: list[tuple[int, int, float]] = []  # wordings of two clusters that may be one text
    likelihoods: list[float] = []  # of each wording, that it belongs to its cluster


class Cache(Struct):
    """What one identification leaves for the next. It saves time and never changes a result."""

    release: str = __version__
    titles: dict[str, Title] = {}
    persons: dict[str, Person] = {}
    incipits: dict[str, str] = {}
    digest: bytes = b""  # of the wordings that were last identified
    last: Identification = Identification()


def identify(witnesses: Mapping[Wording, int], cache: Cache | None = None) -> Identification:
    """`witnesses` counts the items of each wording, in sorted order. The cache is kept current."""
    cache = Cache() if cache is None else cache
    if cache.release != __version__:
        cache.release, cache.digest = __version__, b""
        cache.titles, cache.persons, cache.incipits = {}, {}, {}
    digest = hashlib.sha256(msgspec.msgpack.encode(list(witnesses.items()))).digest()
    if digest != cache.digest:
        cache.last, cache.digest = _identify(witnesses, forms_of(list(witnesses), cache)), digest
    return cache.last


def forms_of(wordings: Sequence[Wording], cache: Cache) -> list[Form]:
    titles = {title for each in wordings for title in (each.title, *each.other_titles)}
    names = {name for each in wordings for name in (each.author, *each.other_authors)}
    cache.titles = _read(cache.titles, read_title, titles)
    cache.persons = _read(cache.persons, read_person, names)
    cache.incipits = _read(cache.incipits, read_incipit, {each.incipit for each in wordings})
    whole = [_as_one(cache.titles, each.title, each.other_titles) for each in wordings]
    persons = [_as_one(cache.persons, each.author, each.other_authors) for each in wordings]
    incipits = [cache.incipits[each.incipit] for each in wordings]
    return list(
        map(Form, _with_equivalents(whole), _with_equivalents(persons), incipits, strict=True)
    )


def _read[T](known: Mapping[str, T], reader: Callable[[str], T], texts: set[str]) -> dict[str, T]:
    new = sorted(texts - known.keys())
    size = max(BATCH, len(new) // 16 + 1)
    tasks: list[Callable[[], list[T]]] = [
        partial(list, map(reader, batch)) for batch in batched(new, size, strict=False)
    ]
    read: Iterable[T] = chain.from_iterable(side_by_side(tasks))
    return {text: known[text] for text in texts & known.keys()} | dict(zip(new, read, strict=True))


def _with_equivalents[T: (Title, Person)](values: Sequence[T]) -> list[T]:
    """What one item gives in two languages or scripts holds for those that give only one."""
    counts = Counter(value.phrases for value in values if len(value.phrases) > 1)
    found: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for phrases, count in counts.items():
        for phrase in phrases:
            found[phrase][phrases] = count

    def enlarged(value: T) -> T:
        if len(value.phrases) != 1 or not (known := found.get(value.phrases[0])):
            return value
        phrases, count = known.most_common(1)[0]
        # A genre or a common name stands beside many different things.
        if 2 * count <= known.total() or (isinstance(value, Title) and value.genre):
            return value
        return msgspec.structs.replace(value, phrases=phrases)

    return list(map(enlarged, values))


def _as_one[T: (Title, Person)](read: Mapping[str, T], main: str, others: Sequence[str]) -> T:
    if not others:
        return read[main]
    first, *rest = [read[text] for text in (main, *others) if read[text].phrases] or [read[main]]
    rest = [each for each in rest if not (isinstance(each, Title) and each.genre)]
    # Numbers are compared only as the first title has them, so Act One must not become Act.
    rest = [each for each in rest if first.numbers or not each.numbers]
    phrases = dict.fromkeys(phrase for each in (first, *rest) for phrase in each.phrases)
    return msgspec.structs.replace(first, phrases=tuple(phrases)[:ALTERNATIVES])


def _identify(witnesses: Mapping[Wording, int], forms: Sequence[Form]) -> Identification:
    held: Counter[Form] = Counter()
    keyed: defaultdict[Form, Counter[str]] = defaultdict(Counter)
    example: dict[Form, int] = {}
    for place, ((wording, count), form) in enumerate(zip(witnesses.items(), forms, strict=True)):
        if form.title.phrases or form.incipit:
            held[form] += count
            example.setdefault(form, place)
            if wording.id:
                keyed[form][wording.id] += count
    if not held:
        return Identification([-1] * len(forms))
    distinct = sorted(held, key=lambda form: (-held[form], not form.title.phrases))
    described = descriptions(held)
    # That one witness of a work is called "Poem" does not make other poems that work.
    balance: Counter[str] = Counter()
    for form, counts in keyed.items():
        (balance.subtract if form in described else balance.update)(counts)
    for form in described.keys() & keyed.keys():
        if balance[keyed[form].most_common(1)[0][0]] > 0:
            del keyed[form]
    ids = [_id_of(keyed[form], n) if form in keyed else "" for n, form in enumerate(distinct)]
    comparison, numbers = Comparison(distinct), numbered(ids)
    alone = np.array([described.get(form) is False and form not in keyed for form in distinct])
    counted = np.array([held[form] for form in distinct], dtype=float)
    linkage = link(comparison, counted, numbers, alone)

    id_of = dict(zip(numbers.tolist(), ids, strict=True)) | {0: ""}
    leaders = linkage.leaders.tolist()
    cluster = dict(zip(distinct, leaders, strict=True))
    found = {leader: id_of[n] for leader, n in zip(leaders, linkage.ids.tolist(), strict=True)}
    examples = np.array([example[form] for form in distinct])
    apart = linkage.leaders[linkage.these] != linkage.leaders[linkage.those]
    pairs = examples[linkage.these], examples[linkage.those], linkage.likelihood
    joined_at = dict(zip(distinct, linkage.joined_at.tolist(), strict=True))
    return Identification(
        [cluster.get(form, -1) for form in forms],
        {leader: id for leader, id in found.items() if id and not id.startswith("\0")},
        frozenset(n for n in found if distinct[n] in described or comparison.shared_title[n]),
        frozenset(np.flatnonzero(alone).tolist()),
        list(zip(*(column[apart].tolist() for column in pairs), strict=True)),
        [joined_at.get(form, 1.0) for form in forms],
    )


def _id_of(ids: Counter[str], form: int) -> str:
    """The id that most items of a form have. Without such a one, a mark that fits no id."""
    (id, count), *_ = ids.most_common(1)
    return id if 2 * count > ids.total() else f"\0{form}"
