"""`affinitas build`: catalogues on disk become a folder of results."""

import argparse
import gc
import os
import sys
from collections.abc import Callable
from functools import partial

from affinitas.cli.cache import cache_for
from affinitas.cli.catalogue import read_catalogue, require_matches, require_texts
from affinitas.cli.messages import ALWAYS_TOLD, LEFT_OUT, counted, in_words
from affinitas.cli.options import recipe_from, settings_from
from affinitas.cli.progress import progress_bar
from affinitas.graphs.kinds import CSVS
from affinitas.languages import words_in
from affinitas.pipeline import build
from affinitas.present import tally
from affinitas.progress import Progress
from affinitas.publishing.output import memory_in, write_result
from affinitas.publishing.result import Result
from affinitas.records import NO_RECORDS, Records
from affinitas.render.page import PAGE
from affinitas.texts.assembly import Assembly
from affinitas.texts.lookalikes import review


def run_build(arguments: argparse.Namespace) -> int:
    gc.disable()  # nearly all that a build makes lives until it ends
    out, only = arguments.out, arguments.only
    with progress_bar() as progress:
        records = cache_for(arguments.sources, out)
        assembly, result = built(arguments, progress, partial(print, file=sys.stderr), records)
        told = [remark for remark in assembly.remarks if remark.kind in ALWAYS_TOLD]
        remarks = review(assembly) if arguments.report else told
        lines = [in_words(remark) for remark in remarks if remark.kind not in LEFT_OUT]
        counts = result.manifest.counts
        shown = {noun: counts[noun] for noun in ("manuscripts", "texts")} if only else counts
        edited = write_result(out, result, whole=not only)

    lines += [f"You had edited a file of the earlier result. It is now {path}." for path in edited]
    lines += [
        *tally.lines(assembly.tally, words_in("en")),
        f"{counted(shown)}.",
        f"Open {out / PAGE} to explore result {result.fingerprint[:12]}.",
    ]
    try:
        print(*lines, sep="\n", flush=True)
    except OSError:  # as after `| head`. The result is written, and the status must say so.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return int(any(remark.kind in LEFT_OUT for remark in assembly.remarks))


def built(
    arguments: argparse.Namespace,
    progress: Progress,
    warn: Callable[[str], object],
    records: Records = NO_RECORDS,
) -> tuple[Assembly, Result]:
    """`warn` is told what had to be left out, also where the rest then names no text."""
    settings, out, only = settings_from(arguments), arguments.out, arguments.only
    recipe = recipe_from(arguments, settings)
    assembly = read_catalogue(
        arguments.sources,
        settings,
        recipe=recipe,
        prose=not only or CSVS in only or arguments.report,
        records=records,
        progress=progress,
    )
    if left_out := [in_words(each) for each in assembly.remarks if each.kind in LEFT_OUT]:
        warn("\n".join(left_out))
    require_matches(vars(arguments), assembly)
    require_texts(arguments.sources, settings, assembly)
    result = build(
        assembly,
        settings,
        only=only,
        earlier=memory_in(out),
        recipe=recipe,
        page=True,
        records=records,
        progress=progress,
    )
    return assembly, result
