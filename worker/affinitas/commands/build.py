"""`affinitas build`: a folder of TEI files becomes a folder of results."""

import argparse
import gc
import importlib.util
import os
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from affinitas.commands.messages import LEFT_OUT, counted, in_words
from affinitas.commands.options import settings_from
from affinitas.commands.progress import progress_bar
from affinitas.errors import AffinitasError
from affinitas.publish import publish, refuse_foreign_files
from affinitas.report import review
from affinitas.result import CSVS, MANIFEST, Result, memory_files
from affinitas.settings import Settings
from affinitas.sources.assembly import Assembly
from affinitas.sources.catalogue import profile_with_texts, read_catalogue
from affinitas.sources.tidy import tidy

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
            meanwhile=_load_pipeline,
            progress=partial(progress, "reading"),
        )
        from affinitas.pipeline import build

        left_out = [finding for finding in assembly.findings if finding.kind in LEFT_OUT]
        if not assembly.corpus.manuscripts:
            _refuse_if_mistaken(arguments.folder, settings, assembly)
        title = tidy(os.fsencode(arguments.title).decode(errors="replace"))
        result = build(
            assembly, settings, only=only, earlier=_memory(out), origin=title, progress=progress
        )
        if not publish(out, _with_page(result)):
            raise AffinitasError("overtaken", f"Another build is writing to {out}", "try again")

    for finding in left_out:
        print(in_words(finding), file=sys.stderr)
    for finding in review(assembly) if arguments.report else ():
        if finding.kind not in LEFT_OUT:
            print(in_words(finding))
    counts = result.manifest.counts
    shown = {noun: counts[noun] for noun in ("manuscripts", "texts")} if only else counts
    print(f"{counted(shown)}.\nOpen {out / PAGE} to explore result {result.fingerprint[:12]}.")
    return 1 if left_out else 0


def _load_pipeline() -> None:
    """scipy names every part of numpy as it loads. Deferring the unused ones saves 0.1 s."""
    import numpy

    for part in {"f2py", "ma", "polynomial", "testing"} - vars(numpy).keys():
        if (spec := importlib.util.find_spec(f"numpy.{part}")) and spec.loader:
            spec.loader = importlib.util.LazyLoader(spec.loader)
            sys.modules[spec.name] = vars(numpy)[part] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[spec.name])
    importlib.import_module("affinitas.pipeline")


def _refuse_if_mistaken(folder: Path, settings: Settings, assembly: Assembly) -> None:
    """An empty catalogue has empty graphs. A wrong profile or broken files must not cause them."""
    if broken := [finding for finding in assembly.findings if finding.kind == "broken-file"]:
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
    from affinitas.render.page import index_html

    sizes = {name: len(contents) for name, contents in result.files.items()}
    manifest = msgspec.json.encode(msgspec.structs.replace(result.manifest, files=sizes))
    page = index_html(result.files | {MANIFEST: manifest}, result.manifest.settings.language)
    return replace(result, files=result.files | {PAGE: page})
