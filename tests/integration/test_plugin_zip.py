"""wp-plugin/build makes a zip that WordPress installs and that needs nothing beside it."""

import re
import subprocess
import zipfile
from pathlib import PurePath

import pytest

from affinitas import __version__
from stack import CHECKOUT

pytestmark = pytest.mark.slow

BUILD = CHECKOUT / "wp-plugin/build"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a folder")
    subprocess.run([BUILD, "plugin.zip"], cwd=folder, check=True)
    return folder / "plugin.zip"


def test_it_holds_the_plugin_and_none_of_its_workshop(archive):
    with zipfile.ZipFile(archive) as zipped:
        files = [PurePath(name) for name in zipped.namelist() if not name.endswith("/")]
        header = zipped.read("affinitas/affinitas.php").decode()
        readme = zipped.read("affinitas/readme.txt").decode()
    assert {file.parts[0] for file in files} == {"affinitas"}
    assert {file.suffix for file in files} == {"", ".php", ".js", ".css", ".json", ".mo", ".txt"}
    assert not {"node_modules", "viewer", "package.json", "build"} & {f.parts[1] for f in files}
    versions = re.findall(r"(?:Version: +|VERSION = '|Stable tag: )([\w.]+)", header + readme)
    assert versions == [__version__] * 3


def test_builds_at_the_same_time_give_the_same_bytes(archive, tmp_path):
    copies = [tmp_path / f"{number}.zip" for number in range(3)]
    builds = [subprocess.Popen([BUILD, copy]) for copy in copies]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert len({copy.read_bytes() for copy in copies}) == 1


def test_a_wrong_argument_gets_the_usage():
    done = subprocess.run([BUILD, "--inplace"], capture_output=True, text=True)
    assert (done.returncode, done.stderr[:6]) == (2, "Usage:")


def test_wordpress_installs_it_with_its_assets_and_translations(archive, make_site):
    site = make_site(plugin=archive, locale="de_DE_formal")
    site.add_page("graph", "[affinitas]")
    html = site.visit("/graph/").text
    assert "Die Ergebnisse sind zurzeit nicht verfügbar" in html
    assert 'id="affinitas-viewer-js-translations"' in html.replace("'", '"')
    assets = re.findall(r"""['"](http[^'"]*/plugins/affinitas/[^'"]*)""", html)
    assert [site.get(address).status for address in assets] == [200, 200]
    assert site.php_problems() == []
