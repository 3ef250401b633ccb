"""Small corpora and TEI files for tests."""

from xml.sax.saxutils import quoteattr

from hypothesis import strategies as st

from affinitas.corpus import Corpus, Item, Manuscript, Text
from affinitas.texts.assembly import Assembly, LeftOut


def corpus_of(contents):
    """From {manuscript id: [text id, …]}. Manuscripts without texts drop out."""
    manuscripts = tuple(
        Manuscript(id, id, tuple(Item((text,), str(n)) for n, text in enumerate(texts, 1)))
        for id, texts in sorted(contents.items())
        if texts
    )
    texts = sorted({text for texts in contents.values() for text in texts})
    return Corpus(manuscripts, tuple(map(Text, texts)))


def tei_around(description, id=None):
    """A TEI file with this inside its msDesc."""
    attribute = f" xml:id={quoteattr(id)}" if id else ""
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"{attribute}>\n<teiHeader><fileDesc><sourceDesc>\n'
        f"<msDesc>{description}</msDesc>\n</sourceDesc></fileDesc></teiHeader></TEI>\n"
    )


def contents_of(texts):
    items = "".join(f"<msItem><title key={quoteattr(text)}/></msItem>\n" for text in texts)
    return f"<msContents>{items}</msContents>"


def write_catalogue(folder, contents):
    """One file for each of {manuscript id: [text id, …]}, for the default profile."""
    folder.mkdir(parents=True, exist_ok=True)
    for id, texts in contents.items():
        (folder / f"{id}.xml").write_text(tei_around(contents_of(texts)), encoding="utf-8")
    return folder


def assembly_of(contents):
    return Assembly(corpus_of(contents), [], LeftOut())


def small_catalogues(manuscripts=12, texts=10):
    """A Hypothesis strategy for the contents that `corpus_of` takes."""
    return st.dictionaries(
        st.sampled_from([f"ms-{number}" for number in range(manuscripts)]),
        st.lists(st.sampled_from([f"T{number}" for number in range(texts)]), max_size=texts),
    )
