"""The id, title and author under which each text is published."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from affinitas.corpus import Text
from affinitas.sources.profile import Profile
from affinitas.sources.source import Authority, Work
from affinitas.sources.tidy import abridge, tidy
from affinitas.texts.attribution import Attribution
from affinitas.texts.folding import plain, script_of, spelling
from affinitas.texts.identification import Wording
from affinitas.texts.phrases import Title, is_anonymous, is_untitled, read_title
from affinitas.texts.ruling import TextKey

WORDINGS = 50  # that are published of one text
NAME_LENGTH, TITLE_LENGTH = 24, 48  # within an inferred id

# A repertory's siglum and a number, as in CPL 1852 or K.626. A database's keys look like work_4920.
_CITED = re.compile(
    r"(?!ID|KEY|TEXT|WORK|ITEM)[A-Z][a-z]*[A-Z][A-Za-z]{0,5}[-._: ]{0,2}\d[\d.]*[a-z]?"
    r"|[A-Z][. ]\d[\d.]*[a-z]?"
)
_PUNCTUATION = re.compile(r"[\x00-/:-@\[-`{-\x7f]+")
_PASSAGE = re.compile(r",? \(?\d[\d:.,\-– ]{0,30}\)?\.?$")
_BRACKETED = re.compile(r"\([^()]*\)")


def name_texts(
    attribution: Attribution,
    titles: Iterable[tuple[str, str]],
    authority: Authority,
    profile: Profile,
    language: str,
) -> dict[TextKey, Text]:
    """`titles` has each id with a title that a description gives it."""
    given = _titles_of_ids(titles)
    renamed = defaultdict(list)
    for wording, decision in attribution.ruling.renamed:
        renamed[attribution.ruling.texts[wording]].append(decision)
    taken = {wording.id.casefold() for wording in attribution.wordings}
    # A table that Affinitas wrote says which of its ids were inferred.
    items = (item for manuscript in attribution.manuscripts for item in manuscript.items)
    stated = {id for item in items if item.identified_by == "id" for id in item.texts}
    stated |= authority.works.keys()
    texts = {}
    for key, members in attribution.members.items():
        own = [wording for wording in members if wording.id == key] or members
        author, title = _usual(own, [attribution.counts[wording] for wording in own])
        if isinstance(key, str):
            work = authority.works.get(key, Work(()))
            period = profile.period_of(key) if profile.periods else None
            text = Text(
                key,
                next(iter(work.titles), given.get(key, "" if profile.series else title)),
                period.name_in(language) if period else "",
                next(iter(work.authors), author),
                inferred=key not in stated,
                cited=bool(profile.series or profile.table.id_digits or _CITED.fullmatch(key)),
            )
            if not (text.cited or text.author) and read_title(text.title).genre:
                text = replace(text, generic=True)
        elif profile.series:
            continue
        else:
            id = inferred_id(author, title)
            if len(members) == 1 and members[0].manuscript:
                id = f"{id}-{inferred_id('', members[0].manuscript)}"
            if id in taken:
                id = f"{id}-{_digest(repr(min(members)))}"
            taken.add(id)
            generic = key in attribution.inferred.generic or bool(members[0].manuscript)
            generic &= key not in renamed
            text = Text(id, title, author=author, inferred=True, generic=generic)
        for decision in renamed.get(key, ()):
            author = text.author if decision.author is None else tidy(decision.author)
            text = replace(text, title=tidy(decision.title or text.title), author=author)
        joined = dict.fromkeys(_in_words(wording) for wording in members if wording.id != key)
        texts[key] = replace(text, wordings=tuple(filter(None, joined))[:WORDINGS])
    return texts


def inferred_id(author: str, title: str) -> str:
    """It depends on no other text, and hardly on case, accents or the author's dates."""
    whole = _slug(title)
    if (short := abridge(whole, TITLE_LENGTH)) != whole:
        short = short.replace("…", f" {_digest(whole)}")
    return "-".join(f"{_short_name(author)} {short}".split()) or "text"


def ids_of_wording(wording: Wording) -> set[str]:
    """The ids that its text may have had while this wording was the commonest."""
    author, title = _usual([wording], [1])
    return {inferred_id(author, title), inferred_id("", title)}


@lru_cache(maxsize=2**15)
def _short_name(author: str) -> str:
    name = re.split(r"[,،;(\d]", author, maxsplit=1)[0]
    return abridge(_slug(name), NAME_LENGTH).rstrip("…")


def _slug(words: str) -> str:
    """Its words in the script of the first."""
    if (words := _PUNCTUATION.sub(" ", plain(words).lower()).strip()).isascii():
        return words
    first = next(script_of(letter) for letter in words if not letter.isascii() or letter.isalpha())
    kept = [word for word in words.split() if word[0].isdigit() or script_of(word[0]) == first]
    return unicodedata.normalize("NFC", " ".join(kept))


def _digest(words: str) -> str:
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:6]


def _usual(members: Sequence[Wording], counts: Sequence[int]) -> tuple[str, str]:
    """The author and the title that most items give. An incipit stands in for a title."""
    only = members[0]
    if len(members) == 1 and not (only.id or only.incipit or only.other_titles):
        author = "" if is_anonymous(only.author) else only.author
        return author, _without_passage(only.title.rstrip(",;: "))
    authors: defaultdict[str, int] = defaultdict(int)
    titles: defaultdict[str, int] = defaultdict(int)
    for wording, count in zip(members, counts, strict=True):
        if not is_anonymous(wording.author):
            authors[wording.author] += count
        for title in wording.title, *wording.other_titles:
            if not is_untitled(title):
                titles[title] += count
                break
    # One item's ascription does not give an author to a text that most leave anonymous.
    author = _first(authors) if 2 * sum(authors.values()) >= sum(counts) else ""
    if titles:
        return author, _without_passage(_first(titles).rstrip(",;: "))
    return author, next((abridge(w.incipit, 60) for w in members if w.incipit), members[0].title)


def _without_passage(title: str) -> str:
    """Genesis 5:7-20 is a witness of Genesis."""
    shorter = _PASSAGE.sub("", title) if title.rstrip(".)")[-1:].isdigit() else title
    return shorter if shorter != title and _same(read_title(shorter), read_title(title)) else title


def _same(a: Title, b: Title) -> bool:
    return (a.phrases, a.numbers) == (b.phrases, b.numbers)


def _first(counts: Mapping[str, int]) -> str:
    return min(
        counts, key=lambda each: (-counts[each], each.isupper(), len(each), each), default=""
    )


def _in_words(wording: Wording) -> str:
    title = wording.title
    if wording.incipit and is_untitled(title):
        title = abridge(wording.incipit, 80)
    return ": ".join(filter(None, [wording.author, title])) or wording.id


def _titles_of_ids(titles: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The commonest title of each id. Of equals, one that no other id has, then the shortest."""
    counts = Counter(titles)
    untitled = {title for _, title in counts if is_untitled(title)}
    folded = {
        title: " ".join(map(spelling, _slug(_BRACKETED.sub("", title)).split()))
        for _, title in counts
    }
    anywhere: Counter[str] = Counter()
    own: Counter[tuple[str, str]] = Counter()
    for (id, title), count in counts.items():
        anywhere[folded[title]] += count
        own[id, folded[title]] += count

    def rank(pair: tuple[str, str]) -> tuple[bool, int, int, int, int, str]:
        id, title = pair
        here = own[id, folded[title]]
        elsewhere = anywhere[folded[title]] - here
        return title in untitled, -counts[pair], -here, elsewhere, len(title), title

    return dict(sorted(counts, key=rank, reverse=True))
