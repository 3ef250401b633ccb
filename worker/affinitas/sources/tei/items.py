"""The `msItem`s of a TEI file: their texts, their places in the codex and their words."""

from itertools import groupby, islice

from affinitas.corpus import Item
from affinitas.sources.description import LABEL_LENGTH, TextReader, check_count
from affinitas.sources.limits import ITEMS_PER_MANUSCRIPT
from affinitas.sources.tei import wording
from affinitas.sources.tei.elements import ITEMS, UNITS, Element, first_attribute, text_of
from affinitas.sources.tidy import abridge, tidy

HEADING_LENGTH = 70


class Contents:
    """Each item with what is its own, and not that of an item inside it."""

    def __init__(self, root: Element, codex: Element, reader: TextReader) -> None:
        self.codex = codex
        found = islice(root.iter(*ITEMS), ITEMS_PER_MANUSCRIPT + 1)
        self.parents = {item: item.getparent() for item in found}
        check_count(len(self.parents), ITEMS_PER_MANUSCRIPT, "items")
        self.lists = [
            parent
            for parent in dict.fromkeys(self.parents.values())
            if parent is not None and self._owner(parent) is None
        ]
        self.own_titles = self._own("{*}title", deep=reader.profile.titles_at_any_depth)
        self.titles: dict[tuple[str, str], None] = {}  # text id and its title here, in order
        self.texts = {item: self._texts(item, reader) for item in self.parents}
        check_count(sum(map(len, self.texts.values())))

    def parts(self) -> dict[Element, Element]:
        """The codicological unit of each item. Siblings share theirs."""
        firsts = {parent: item for item, parent in self.parents.items()}
        units = {p: next(item.iterancestors(*UNITS), self.codex) for p, item in firsts.items()}
        return {item: units[parent] for item, parent in self.parents.items()}

    def items(self, parts: dict[Element, Element], *, prose: bool) -> tuple[Item, ...]:
        """Call it last: reading an item's words takes the tree apart."""
        part_numbers = {part: number for number, part in enumerate(dict.fromkeys(parts.values()))}
        loci = {item: _folios(own[0]) for item, own in self._own("{*}locus", deep=True).items()}
        least = None if prose else HEADING_LENGTH
        items = []
        for position, (item, texts) in enumerate(self.texts.items(), 1):
            number = abridge(tidy(item.get("n", "")), 20) or str(position)
            titles = () if texts else self.own_titles.get(item, ())
            title = text_of(next((each for each in titles if each.getparent() is item), None))
            said = wording.wording_of(item, least) if prose or not (texts or title) else ""
            heading = "" if texts else abridge(title or said, HEADING_LENGTH)
            place = loci.get(item, ""), part_numbers[parts[item]]
            items.append(Item(texts, number, *place, heading, said if prose else ""))
        return tuple(items)

    def _owner(self, element: Element | None) -> Element | None:
        while element is not None and element not in self.parents:
            element = element.getparent()
        return element

    def _own(self, tag: str, *, deep: bool) -> dict[Element, list[Element]]:
        # One search of each list is several times faster than one of each item.
        own: dict[Element, list[Element]] = {}
        for element in dict.fromkeys([e for each in self.lists for e in each.iter(tag)]):
            item = self._owner(element.getparent()) if deep else element.getparent()
            if item is not None and item in self.parents:
                own.setdefault(item, []).append(element)
        return own

    def _texts(self, item: Element, reader: TextReader) -> tuple[str, ...]:
        profile = reader.profile
        texts = reader.read(first_attribute(item, profile.item_attributes))
        for title in self.own_titles.get(item, ()):
            value = first_attribute(title, profile.title_attributes)
            texts += (named := reader.read(value))
            # The title of a chapter, or of two texts at once, is no title of the text.
            whole = len(named) == 1 and f"{named[0]}#" not in value
            if whole and (words := text_of(title).strip(" ,;:")):
                self.titles[named[0], abridge(words, LABEL_LENGTH)] = None
        return tuple([text for text, _ in groupby(texts)]) if len(texts) > 1 else texts


def _folios(locus: Element) -> str:
    if not (folios := text_of(locus)):
        ends = filter(None, (locus.get("from"), locus.get("to")))
        folios = tidy("-".join(ends) or locus.get("target", "").replace("#", ""))
    return abridge(folios, 40)
