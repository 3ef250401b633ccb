"""Past each stated limit of the readers, the command refuses within a cap on memory and time."""

import resource

import pytest

from affinitas.sources import limits
from affinitas.sources.tables import limits as of_tables
from tests.support.command import build
from tests.support.corpora import tei_around

pytestmark = pytest.mark.slow

INCLUDE = '<include xmlns="http://www.w3.org/2001/XInclude" href="part.xml"/>'
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (15, 15))


def of_size(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def item(ref):
    return f'<msItem><title ref="{ref}"/></msItem>'


def test_tei_files_are_left_out_with_their_reasons(tmp_path):
    many = " ".join(f"w{n}" for n in range(limits.TEXTS_PER_MANUSCRIPT + 1))
    past = {
        "more than 50,000 items": tei_around("<msItem/>" * (limits.ITEMS_PER_MANUSCRIPT + 1)),
        "more than 20,000 texts": tei_around(item(many)),
        "longer than 200 characters": tei_around(item("w" * (limits.ID_LENGTH + 1))),
        "more than 20,000 parts": tei_around(INCLUDE * (limits.INCLUDED_PARTS + 1)),
        "depth": tei_around("<msItem>" * 300 + "</msItem>" * 300),
        "amplification": f'<!DOCTYPE TEI [<!ENTITY e0 "word">{ENTITIES}]>' + tei_around("&e9;"),
    }
    (source := tmp_path / "mss").mkdir()
    for number, contents in enumerate(past.values()):
        (source / f"{number}.xml").write_text(contents)
    of_size(source / f"{len(past)}.xml", limits.FILE_BYTES + 1)
    (source / "part.xml").write_text("<p/>")
    (source / "good.xml").write_text(tei_around(item("w")))

    done = build(source, tmp_path / "out", "--only", "texts-tfidf", preexec_fn=capped)
    assert done.returncode == 1
    for line, reason in zip(done.stderr.splitlines(), [*past, "larger than 128 MB"], strict=True):
        assert reason in line


@pytest.mark.parametrize(
    ("row", "count", "reason"),
    [
        ("a,b\n", of_tables.ROWS, "more than 1,000,000 rows"),
        (",", of_tables.CELLS, "more than 20,000,000 cells"),
        ("a", of_tables.BYTES, "larger than 128 MB"),
    ],
)
def test_a_table_is_refused(tmp_path, row, count, reason):
    (table := tmp_path / "t.csv").write_text("ms,text\n" + row * count)
    done = build(table, tmp_path / "out", preexec_fn=capped)
    table.unlink()
    assert done.returncode == 2
    assert reason in done.stderr
