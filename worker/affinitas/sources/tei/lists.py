"""A catalogue's own lists of works, persons and places."""

from affinitas.sources.description import LABEL_LENGTH
from affinitas.sources.source import Authority, Work
from affinitas.sources.tei.elements import CODICES, Element, id_of, local_name, text_of, words_of
from affinitas.sources.tei.pointers import Pointers
from affinitas.sources.tidy import abridge

_LISTS = ("{*}listBibl", "{*}listPerson", "{*}listPlace", "{*}listOrg")
_PREFERRED = frozenset({"uniform", "display", "index", "main", "standard", "preferred", "reg"})
_PLACE_NAMES = ("{*}placeName", "{*}settlement", "{*}region", "{*}country", "{*}geogName")


def lists_in(root: Element) -> Authority | None:
    """None if it has none. An entry is known by its `xml:id`, and by any URI that it gives."""
    lists = [e for e in root.iter(*_LISTS) if next(e.iterancestors(*CODICES), None) is None]
    if not lists:
        return None
    pointers = Pointers(root)
    found = Authority({}, {}, {})
    for entry in (entry for each in lists for entry in each):
        if not (keys := _keys(entry)):
            continue
        match local_name(entry.tag):
            case "bibl" | "biblStruct":
                work = next(entry.iterchildren("{*}analytic", "{*}monogr"), entry)
                if titles := _names(work, "{*}title"):
                    found.works.update(dict.fromkeys(keys, Work(titles, _authors(work, pointers))))
            case "person" if names := _names(entry, "{*}persName", "{*}name"):
                found.persons.update(dict.fromkeys(keys, names))
            case "place" if names := _names(entry, *_PLACE_NAMES):
                found.places.update(dict.fromkeys(keys, names))
            case "org" if names := _names(entry, "{*}orgName", "{*}name"):
                found.places.update(dict.fromkeys(keys, names))  # a monastery, as a rule
    return found


def _keys(entry: Element) -> list[str]:
    uris = [text_of(each) for each in entry.iterchildren("{*}idno")]
    return list(filter(None, [id_of(entry), *(uri for uri in uris if "://" in uri)]))


def _names(entry: Element, *tags: str) -> tuple[str, ...]:
    ranked = sorted(entry.iterchildren(*tags), key=lambda name: name.get("type") not in _PREFERRED)
    return tuple(dict.fromkeys(filter(None, (abridge(words_of(n), LABEL_LENGTH) for n in ranked))))


def _authors(work: Element, pointers: Pointers) -> tuple[str, ...]:
    """Names, or "#" and a key where the list of persons has the name."""
    keyed = [f"#{key}" for key in map(pointers.key, work.iterchildren("{*}author")) if key]
    return _names(work, "{*}author") or tuple(keyed)
