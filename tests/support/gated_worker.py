"""`affinitas worker`, but a test can hold or kill a build at a chosen point, and see what it read.

The file GATES/SITE-POINT says "hold" or "die". A build that gets there leaves SITE-POINT.reached.
"""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from affinitas.cli import main as cli
from affinitas.jobs import refresh
from affinitas.sources.wordpress import pages
from affinitas.sources.wordpress.database import Snapshot

GATES = Path(sys.argv.pop())
plain_build, plain_rows, plain_describe = refresh.build_site, Snapshot.rows, pages.describe_typed
plain_review = refresh.review_of


def gated_build(environment, request, progress):
    """It has a process of its own, so what it changes ends with it."""

    def gate(point):
        file = GATES / f"{request.site}-{point}"
        with suppress(FileNotFoundError):
            order = file.read_text()
            (GATES / f"{os.getpid()}.pid").write_text(str(os.getpid()))
            (GATES / f"{os.getpid()}.pid").replace(file.with_suffix(".reached"))
            if order == "die":
                os.kill(os.getpid(), signal.SIGKILL)
            while file.exists():
                time.sleep(0.05)

    def note(description):
        with (GATES / "read").open("a") as log:
            print(description, file=log)

    def on_event(event, arguments):
        path = arguments[0] if event in ("open", "os.rename", "shutil.rmtree") else None
        if not isinstance(path, str | bytes | Path):
            return
        path = Path(os.fsdecode(path))
        staged = path.parent.name.startswith(".staging-")
        if event == "open" and path.suffix == ".xml":
            note(path.name)
            gate("reading")
        elif event == "os.rename" and path.name == "files.msgpack":
            gate("storing")
        elif staged and path.name == "contents.json":
            gate("staging" if event == "open" else "renaming")
        elif staged and event == "os.rename" and path.name == "manifest.json":
            gate("manifest")
        elif event == "shutil.rmtree" and path.name.startswith(".staging-"):
            gate("tidying")

    def rows(database, query, *values):
        if "ORDER BY meta_id" in query:
            gate("querying")
        return plain_rows(database, query, *values)

    def describe(identifier, *rest):
        note(identifier)
        return plain_describe(identifier, *rest)

    def gated_progress(phase, fraction):
        progress(phase, fraction)
        gate(phase)

    def review(reading):
        gate("listing")
        return plain_review(reading)

    Snapshot.rows, pages.describe_typed, refresh.review_of = rows, describe, review
    sys.addaudithook(on_event)
    return plain_build(environment, request, gated_progress)


refresh.build_site = gated_build
sys.exit(cli.main())
