"""`affinitas build` as a process."""

import json
import subprocess
import sys
from pathlib import Path

AFFINITAS = Path(sys.executable).with_name("affinitas")
SMALL = {"a": "PQR", "b": "PQS", "c": "TU", "d": "TUV"}


def build(folder, out, *options, **process):
    command = [AFFINITAS, "build", folder, "--out", out, *options]
    done = subprocess.run(command, capture_output=True, text=True, **process)
    assert "Traceback" not in done.stderr
    assert "Warning" not in done.stderr
    return done


def files_in(out):
    return {str(p.relative_to(out)): p.read_bytes() for p in out.rglob("*") if p.is_file()}


def manifest_in(out):
    return json.loads((out / "manifest.json").read_text())
