"""`affinitas.build` gives what the command gives."""

import io
import json
import subprocess
import sys

import pandas
import pytest
from IPython.core.formatters import DisplayFormatter
from lxml import etree

import affinitas
from stack import CHECKOUT
from tests.support import command
from tests.support.corpora import write_catalogue

EXAMPLE = CHECKOUT / "examples/miscellanies.csv"


@pytest.fixture(scope="module")
def result():
    return affinitas.build(str(EXAMPLE), profile="tei", weight_titles=0.05, title="Miscellanies")


def test_it_writes_the_commands_files(result, tmp_path):
    options = "--weight-titles", "0.05", "--title", "Miscellanies"
    assert command.build(EXAMPLE, tmp_path / "command", *options).returncode == 0
    result.write(tmp_path / "python")
    one, other = (command.files_in(tmp_path / name) for name in ("command", "python"))
    assert json.loads(one.pop("manifest.json"))["fingerprint"] == result.fingerprint
    assert one == {name: other[name] for name in other.keys() - {"manifest.json"}}


def test_pandas_takes_the_rows(result):
    affinities, relatives = (pandas.DataFrame(r) for r in (result.affinities(), result.relatives()))
    closest = relatives[relatives["rank"] == 1].set_index("id")["weight"]
    both_ways = affinities.melt("weight", value_name="id").groupby("id")["weight"].max()
    assert closest.to_dict() == pytest.approx(both_ways.to_dict(), abs=1e-6)
    families = pandas.DataFrame(result.families)
    published = pandas.read_csv(io.BytesIO(result.files["families.csv"]))
    assert families["manuscripts"].map(len).tolist() == published["members"].tolist() != []
    assert pandas.DataFrame(result.collections)["significance"].min() >= 1.3


def test_jupyter_shows_the_map(result):
    shown, _ = DisplayFormatter().format(result)
    labels = etree.fromstring(shown["image/svg+xml"].encode()).findall(".//*[@class='label']")
    assert len(labels) == 26
    assert result.fingerprint[:12] in shown["text/plain"]


def test_lists_and_dicts_are_options_and_ids_stay_as_they_are(tmp_path):
    table = tmp_path / "-table.csv"
    table.write_text("Book,Work\n=a,P\n=a,Q\nb,P\nb,Q\nc,R\nd,P\n")
    columns = {"manuscript": "Book", "text": "Work"}
    options = {"leave_out_manuscripts": ["d"], "only": ["manuscripts-tfidf"], "texts": None}
    result = affinitas.build([table], column=columns, **options)
    assert result.affinities("manuscripts-tfidf") == [("=a", "b", 1)]
    with pytest.raises(affinitas.AffinitasError, match="no graph"):
        result.relatives()


@pytest.mark.parametrize(
    ("options", "words"),
    [({"groups": 0.5}, "groups"), ({"weight": 1}, "--weight"), ({"profile": "no"}, "no profile")],
)
def test_a_mistake_is_an_error_and_no_exit(options, words):
    with pytest.raises(affinitas.AffinitasError, match=words):
        affinitas.build(EXAMPLE, **options)


def test_a_broken_file_is_a_warning(tmp_path):
    (write_catalogue(tmp_path, command.SMALL) / "e.xml").write_text("<TEI>")
    with pytest.warns(UserWarning, match="e.xml"):
        assert len(affinitas.build(tmp_path).relatives()) == 4


def test_importing_the_package_loads_no_library():
    script = "import sys, affinitas; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
