"""What hatch_build.py does without npm, and for a checkout. test_installed.py covers wheels."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from stack import CHECKOUT
from tests.support.corpora import write_catalogue

pytestmark = pytest.mark.slow


@pytest.fixture
def source(tmp_path):
    made = shutil.ignore_patterns("node_modules", "dist", "__pycache__")
    for folder in ("worker", "wp-plugin", "deploy"):
        shutil.copytree(CHECKOUT / folder, tmp_path / "source" / folder, ignore=made)
    for file in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / file, tmp_path / "source")
    return tmp_path / "source"


def hatchling(source, function, **environment):
    call = f"import hatchling.build; hatchling.build.{function}('.')"
    subprocess.run(
        [sys.executable, "-c", call], cwd=source, env=os.environ | environment, check=True
    )
    return next(source.glob("*.whl"))


def page_built_by(package_folder, tmp_path):
    tei = write_catalogue(tmp_path / "tei", {"a": ["P", "Q"], "b": ["P"], "c": ["R"]})
    command = [sys.executable, "-c", "from affinitas.cli.main import main; main()", "build", tei]
    subprocess.run([*command, "--out", tmp_path / "out"], cwd=package_folder, check=True)
    return (tmp_path / "out/index.html").read_text()


def test_without_npm_the_page_has_the_svg_and_the_lists(source, tmp_path):
    zipfile.ZipFile(hatchling(source, "build_wheel", PATH="")).extractall(tmp_path / "site")
    page = page_built_by(tmp_path / "site", tmp_path)
    assert "<script" not in page
    assert 'class="affinitas-viewer affinitas-unavailable"' in page
    assert '<img src="manuscripts-csvs.svg"' in page
    assert "<tr><td>a<td>b<td>" in page


def test_an_editable_install_finds_its_viewer(source, tmp_path):
    hatchling(source, "build_editable")
    script = (source / "wp-plugin/dist/viewer.js").read_text()
    assert script in page_built_by(source / "worker", tmp_path)
    assert not (source / "wp-plugin/node_modules").exists()
