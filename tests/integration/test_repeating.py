"""A result's zip has all that is needed to build it again."""

import json
import zipfile

import pytest

from tests.support.command import build, files_in, manifest_in

pytestmark = pytest.mark.slow

TABLE = "Where,No,Title\na,X.1\na,T2\na,,Secret\nb,T1\nb,T3\nc,T3\nc,T4\nc,T1\nd,T5\nd,T4\n"
DECISIONS = [
    {"action": "merge", "members": [{"id": "T2"}, {"id": "T3"}], "note": "Ask Secret"},
    {"action": "merge", "members": [{"id": "T4"}, {"id": "T5"}]},
    {"action": "rename", "members": [{"id": "Secret"}], "title": "Secret"},
]


def test_the_settings_alone_repeat_every_byte(tmp_path):
    given = {
        "table.csv": TABLE,
        "own.toml": '[aliases]\n"X.1" = "T1"\n',
        "decided.json": json.dumps({"format": 1, "decisions": DECISIONS}),
    }
    for name, text in given.items():
        (tmp_path / name).write_text(text)
    options = "--profile own.toml --texts decided.json --column manuscript=Where --column text=No"
    options += " --column title= --leave-out-texts T4 --title=Größe --date 2026"
    assert build("table.csv", "first", *options.split(), cwd=tmp_path).returncode == 0
    assert manifest_in(tmp_path / "first")["counts"]["texts"] == 2
    first = files_in(tmp_path / "first")
    with zipfile.ZipFile(tmp_path / "first/affinitas.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    unpacked = files_in(tmp_path / "unpacked")
    assert unpacked["profile.toml"].decode() == given["own.toml"]
    assert b"T3" in unpacked["decisions.json"]
    assert b"Secret" not in b"".join(unpacked.values())
    assert b"affinitas.zip" not in unpacked["index.html"].split(b"<script>")[0]

    (tmp_path / "own.toml").unlink()
    for number, record in enumerate(
        ["first/affinitas.zip", "first/manifest.json", "unpacked/settings.json"]
    ):
        done = build("table.csv", str(number), "--settings", record, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        again = files_in(tmp_path / str(number))
        assert {name for name in first if first[name] != again[name]} == {"manifest.json"}
