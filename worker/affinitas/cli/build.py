"""`affinitas build`: a folder of TEI files becomes a folder of results."""

import argparse
import gc
import os
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from affinitas.cli.catalogue import read_catalogue
from affinitas.cli.messages import LEFT_OUT, counted, in_words
from affinitas.cli.options import settings_from
from affinitas.cli.progress import progress_bar
from affinitas.errors import AffinitasError
from affinitas.graphs.kinds import CSVS
from affinitas.pipeline import build
from affinitas.publishing.folder import publish, refuse_foreign_files
from affinitas.publishing.result import MANIFEST, Result, memory_files
from affinitas.render.page import index_html
from affinitas.settings import Settings
from affinitas.sources.tei.source import profile_with_texts
from affinitas.sources.tidy import tidy
from affinitas.texts.assembly import Assembly
from affinitas.texts.lookalikes import review

PAGE = "index.html"


def run_build(arguments: argparse.Namespace) -> int:
    gc.disable()  # nearly all that a build makes lives until it ends
    settings, out, only = settings_from(arguments), arguments.out, arguments.only
    refuse_foreign_files(out)
    with progress_bar() as progress:
        assembly = read_catalogue(
            arguments.folder,
            settings,
            prose=not only or CSVS in only or arguments.report,
            progress=partial(progress, "reading"),
        )
        left_out = [remark for remark in assembly.remarks if remark.kind in LEFT_OUT]
        if not assembly.corpus.manuscripts:
            _refuse_if_mistaken(arguments.folder, settings, assembly)
        title = tidy(os.fsencode(arguments.title).decode(errors="replace"))
        result = build(
            assembly, settings, only=only, earlier=_memory(out), origin=title, progress=progress
        )
        if not publish(out, _with_page(result)):
            raise AffinitasError("overtaken", f"Another build is writing to {out}", "try again")

    for remark in left_out:
        print(in_words(remark), file=sys.stderr)
    for remark in review(assembly) if arguments.report else ():
        if remark.kind not in LEFT_OUT:
            print(in_words(remark))
    counts = result.manifest.counts
    shown = {noun: counts[noun] for noun in ("manuscripts", "texts")} if only else counts
    print(f"{counted(shown)}.\nOpen {out / PAGE} to explore result {result.fingerprint[:12]}.")
    return 1 if left_out else 0


def _refuse_if_mistaken(folder: Path, settings: Settings, assembly: Assembly) -> None:
    """An empty catalogue has empty graphs. A wrong profile or broken files must not cause them."""
    if broken := [remark for remark in assembly.remarks if remark.kind == "broken-file"]:
        print(*map(in_words, broken), sep="\n", file=sys.stderr)
        raise AffinitasError(
            "no-texts", "No file that can be read names a text", "mend those above"
        )
    if other := profile_with_texts(folder, settings.profile):
        reason = f"The profile {settings.profile} finds no text in {folder}, but {other} does"
        raise AffinitasError("no-texts", reason, f"use --profile {other}")


def _memory(out: Path) -> dict[str, bytes]:
    memory = {}
    for name in memory_files():
        with suppress(OSError):
            memory[name] = (out / name).read_bytes()
    return memory


def _with_page(result: Result) -> Result:
    sizes = {name: len(contents) for name, contents in result.files.items()}
    manifest = msgspec.json.encode(msgspec.structs.replace(result.manifest, files=sizes))
    page = index_html(result.files | {MANIFEST: manifest}, result.manifest.settings.language)
    return replace(result, files=result.files | {PAGE: page})
