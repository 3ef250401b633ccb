"""Small folders of TEI files, read as the command reads them."""

from affinitas.cli.catalogue import read_catalogue
from affinitas.settings import Settings
from tests.support.corpora import contents_of, tei_around


def identifier(shelfmark, town="Metz", **holders):
    fields = {"settlement": town, **holders, "idno": shelfmark}
    inside = "".join(f"<{tag}>{name}</{tag}>" for tag, name in fields.items())
    return f"<msIdentifier>{inside}</msIdentifier>"


def codex(shelfmark, texts, id=None, **holders):
    return tei_around(identifier(shelfmark, **holders) + contents_of(texts), id)


def written(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(contents)
    return folder


def read(source, **settings):
    return read_catalogue(source, Settings(**settings))


def texts_in(assembly):
    return {each.id: " ".join(each.texts) for each in assembly.corpus.manuscripts}


def kinds_in(assembly):
    return sorted(remark.kind for remark in assembly.remarks)
