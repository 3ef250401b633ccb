"""The ids in `@key`, `@ref` and `@corresp`."""

import re
from contextlib import suppress

from affinitas.sources.description import TextReader, checked_id
from affinitas.sources.tei.elements import Element
from affinitas.sources.tidy import tidy

_FILE_OR_URL = re.compile(r".*/|.*\.(?:xml|tei|x?html?|rdf|ttl|json)$|urn:", re.IGNORECASE)
_THE_THING_ITSELF = frozenset({"", "this", "it", "id", "me", "work"})  # as linked data writes it
# What a template leaves in a key: "person_", "work", "???", or the bare address of a register.
_UNFILLED = re.compile(
    r"(?:https?://\S+/)?(?:work|person|place|org|subject|viaf)[_/]?|[?\W_]+|x{3,}"
    r"|none|null|unknown|unidentified|n/a|tb[acd]|todo",
    re.IGNORECASE,
)
_POINTERS = ("ref", "corresp", "target", "sameAs")


class Pointers:
    """Reads pointers by the `prefixDef`s of one file."""

    def __init__(self, root: Element) -> None:
        self.prefixes: dict[str, list[tuple[str, str]]] = {}
        for rule in root.iter("{*}prefixDef"):
            replacement = re.sub(r"\$(\d)", r"\\g<\1>", rule.get("replacementPattern", ""))
            rules = self.prefixes.setdefault(rule.get("ident", ""), [])
            rules.append((rule.get("matchPattern", ""), replacement))

    def ids(self, element: Element, attributes: tuple[str, ...]) -> list[tuple[str, bool]]:
        """Those of the first attribute that has any, each with whether all of it is meant."""
        for name in attributes:
            if (value := element.get(name)) and (value := tidy(value)):
                if " " in value and name not in _POINTERS:
                    return [(value, True)]
                targets = map(self._target, value.split())
                if found := [
                    each for each in targets if each[0] and not _UNFILLED.fullmatch(each[0])
                ]:
                    return found
        return []

    def key(self, element: Element) -> str:
        """Of a person or a place."""
        found = self.ids(element, ("key", "ref"))
        return found[0][0] if found else ""

    def texts(
        self, element: Element, attributes: tuple[str, ...], reader: TextReader
    ) -> list[tuple[str, bool]]:
        if not reader.profile.series:
            found = self.ids(element, attributes)
            return [(checked_id(reader.profile.usual(text)), whole) for text, whole in found]
        value = next(filter(str.strip, (element.get(name, "") for name in attributes)), "")
        return [(text, f"{text}#" not in value) for text in reader.read(value)]

    def _target(self, pointer: str) -> tuple[str, bool]:
        name, _, fragment = pointer.partition("#")
        if name and (expanded := self._expanded(name)) != name:
            address, _, inside = expanded.partition("#")
            return (address if inside in _THE_THING_ITSELF else inside), not fragment
        if not name or (fragment not in _THE_THING_ITSELF and _FILE_OR_URL.match(name)):
            name, _, fragment = fragment.partition("#")
        return name, fragment in _THE_THING_ITSELF

    def _expanded(self, pointer: str) -> str:
        prefix, _, rest = pointer.partition(":")
        for pattern, replacement in self.prefixes.get(prefix, ()) if rest else ():
            with suppress(re.PatternError, IndexError):  # XML Schema has patterns of its own
                if match := re.fullmatch(pattern, rest):
                    return match.expand(replacement)
        return pointer
