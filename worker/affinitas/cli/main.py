"""The `affinitas` command. Each part is imported when it is needed, as start-up time counts."""

import argparse
import io
import os
import sys
from pathlib import Path

from affinitas import __version__
from affinitas.cli.options import add_settings, graph_names
from affinitas.errors import AffinitasError
from affinitas.graphs.kinds import GRAPHS

_BUILD = """\
Read a folder of TEI manuscript descriptions and write the graphs, groups, collections
and a viewer, index.html, that opens from disk. No server is needed. If OUT holds an
earlier result, the maps keep its positions and colours."""
_BUILD_EPILOG = """\
example:
  affinitas build mss --out graphs --profile capitularia

exit status:
  0 done; 1 a file had to be left out, the rest is built; 2 nothing could be built"""
_ENVIRONMENT = """\
It is set up by the AFFINITAS_* variables of its environment: see docs/operating.md
and deploy/affinitas.env.example."""


def main() -> int:
    # The work is shared among processes, so threads in the linear algebra would only compete.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args()
    try:
        if arguments.command == "build":
            from affinitas.cli.build import run_build

            status = run_build(arguments)
            sys.stdout.flush()
            os._exit(status)  # unloading the libraries would take a twentieth of a small build
        if arguments.command == "worker":
            from affinitas.jobs.worker import run_worker

            return run_worker()
        from affinitas.jobs.doctor import run_doctor

        return run_doctor()
    except AffinitasError as error:
        print(f"affinitas: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="affinitas", description="Which texts travel together, and which manuscripts are kin."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    build = commands.add_parser(
        "build",
        help="build the graphs from a folder of TEI files",
        usage="%(prog)s FOLDER --out OUT [--profile NAME|FILE] [--only GRAPH,GRAPH] [options]",
        description=_BUILD,
        epilog=_BUILD_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    build.add_argument("folder", metavar="FOLDER", type=Path, help="searched with its subfolders")
    build.add_argument("--out", required=True, type=Path, help="the folder to write to")
    build.add_argument(
        "--profile",
        metavar="NAME|FILE",
        help="how the catalogue names its texts: tei (default), capitularia or a TOML file",
    )
    build.add_argument(
        "--only",
        metavar="GRAPH,GRAPH",
        type=graph_names,
        help=f"just these, without groups or collections: {', '.join(GRAPHS)}",
    )
    build.add_argument("--title", default="", help="the catalogue's name, for the line to cite")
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
