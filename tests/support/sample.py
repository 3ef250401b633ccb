"""The invented sample as the analysis sees it. The planted truth is `sample.catalogue.invent()`."""

import functools

from lxml import etree

from affinitas.settings import Settings
from affinitas.sources.profile import load_profile
from affinitas.sources.source import Catalogue
from affinitas.sources.tei import document, parsing
from affinitas.sources.wordpress.typed import describe_typed
from affinitas.texts.assembly import assemble
from sample.catalogue import invent
from sample.tei import as_tei


@functools.cache
def sample_assembly(all_in_tei=False):
    """As the demo has it, with some manuscripts in post meta only, unless `all_in_tei`."""
    profile = load_profile("tei")

    def describe(codex):
        if codex.in_tei or all_in_tei:
            root = etree.fromstring(as_tei(codex), parsing.new_parser())
            return document.describe(root, codex.id, profile, prose=True)[0]
        years = str(codex.not_before), str(codex.not_after)
        return describe_typed(codex.id, codex.label, codex.texts, *years, codex.place, profile)

    return assemble(Catalogue(list(map(describe, invent().manuscripts))), profile, Settings())
