"""The `affinitas` command."""

import argparse
import io
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from affinitas import __version__
from affinitas.cli.options import add_settings, graph_names
from affinitas.errors import AffinitasError
from affinitas.graphs.kinds import GRAPHS
lazy from affinitas.cli.build import run_build
lazy from affinitas.jobs.doctor import run_doctor
lazy from affinitas.jobs.worker import run_worker

_BUILD = """\
Read manuscript descriptions, in TEI or in tables, and write the graphs, families,
collections and a viewer, index.html, that opens from disk. No server is needed.
If OUT holds an earlier result, the maps keep its positions and colours."""
_BUILD_EPILOG = """\
example:
  affinitas build mss --out graphs --profile capitularia

exit status:
  0 done; 1 something had to be left out, and the rest is built;
  2 nothing was built, and OUT is unchanged"""
_ENVIRONMENT = """\
It is set up by the AFFINITAS_* variables of its environment: see docs/operating.md
and deploy/affinitas.env.example."""


def main() -> int:
    # The work is shared among processes, which threads of linear algebra or FFT would prevent.
    os.environ.update(OPENBLAS_NUM_THREADS="1", DUCC0_NUM_THREADS="1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args()
    try:
        if arguments.command == "build":
            return run_build(arguments)
        return run_worker() if arguments.command == "worker" else run_doctor()
    except AffinitasError as error:
        print(f"affinitas: {error}", file=sys.stderr)
    except MemoryError:
        print("affinitas: There is not enough memory; free some, or build less.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    except Exception:  # Python's own status would be 1, which means that the rest is built
        traceback.print_exc()
        print("affinitas: This error was not foreseen; please report it.", file=sys.stderr)
    return 2


def parse_build(words: Sequence[str]) -> argparse.Namespace:
    """For a caller in Python, who gets an error and not an exit, and need not name a folder."""
    try:
        return _parser(exits=False).parse_args(["build", f"--out={os.devnull}", *words])
    except argparse.ArgumentError as error:
        raise AffinitasError("settings", str(error), "see `affinitas build --help`") from None


def _role_and_header(typed: str) -> tuple[str, str]:
    role, equals, header = typed.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("write ROLE=HEADER, as in manuscript=Shelfmark")
    return role.strip().lower(), header.strip()


def _parser(*, exits: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="affinitas",
        description="Which texts travel together, and which manuscripts are kin.",
        exit_on_error=exits,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    build = commands.add_parser(
        "build",
        help="build the graphs from TEI files or tables",
        usage="%(prog)s SOURCE… --out OUT [options]",
        description=_BUILD,
        epilog=_BUILD_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        exit_on_error=exits,
    )
    build.add_argument(
        "sources",
        metavar="SOURCE",
        nargs="+",
        type=Path,
        help="a folder of TEI files, a TEI file, or a table: CSV, TSV, XLSX or ODS",
    )
    build.add_argument("--out", required=True, type=Path, help="the folder to write to")
    build.add_argument(
        "--profile",
        metavar="NAME|FILE",
        help="how the catalogue names its texts: tei (default), capitularia, cantus or a TOML file",
    )
    build.add_argument(
        "--column",
        metavar="ROLE=HEADER",
        action="append",
        default=[],
        type=_role_and_header,
        help="a table's column, by header or letter, for manuscript, text, title, author, incipit,"
        " locus, part, date, place or library; ROLE= takes none",
    )
    build.add_argument(
        "--texts",
        metavar="FILE",
        type=Path,
        help="editors' decisions on which items are one text, as the admin downloads them",
    )
    build.add_argument(
        "--only",
        metavar="GRAPH,GRAPH",
        type=graph_names,
        help=f"just these, without groups or collections: {', '.join(GRAPHS)}",
    )
    build.add_argument(
        "--report",
        action="store_true",
        help="list doubtful data: respelled or look-alike ids, unreadable dates and the like",
    )
    add_settings(build)

    commands.add_parser(
        "worker",
        help="keep the graphs of a WordPress site current",
        description=f"Run the Celery worker and its sweep until stopped. {_ENVIRONMENT}",
    )
    commands.add_parser(
        "doctor",
        help="check the worker's database, Redis and folders",
        description=f"Check what the worker needs, and say how to mend each fault. {_ENVIRONMENT}",
    )
    return parser
