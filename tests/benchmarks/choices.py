"""The command line that the benchmarks share."""

import argparse
import tempfile
from pathlib import Path


def chosen(description, names):
    """Each part or corpus that was asked for, else each of `names`, with a folder to work in."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("names", nargs="*", default=list(names), help=", ".join(names))
    parser.add_argument("--work", type=Path, help="keeps the larger corpora for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.names:
            yield name, arguments.work or Path(scratch)
            print(flush=True)
