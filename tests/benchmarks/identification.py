"""Precision and recall of the identification of texts: `python -m tests.benchmarks.identification`.

Each table of ../shared/data/items goes through `affinitas build` without its keys, and contents.csv
is scored. Half of the works are for development; the other half shows whether a gain carries over.
`--speed` times 100,000 items; for both cores, set OPENBLAS_NUM_THREADS=1 as the command does.
"""

import argparse
import csv
import gc
import re
import subprocess
import sys
import time
import zlib
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from anyascii import anyascii

from affinitas.corpus import Item
from affinitas.texts.identification import Cache
from tests.support.items import assembled, keyed_items, links_score

TABLES = "bodleian", "fihrist"


def for_development(work):
    return zlib.crc32(work.encode()) % 2 == 0


def fingerprint(item):
    """The peer: OpenRefine's key of author and title."""
    return " ".join(
        sorted(set(re.findall(r"\w+", anyascii(f"{item.author} {item.title}").lower())))
    )


def built(items, manuscripts):
    """The text that the command gives each item."""
    with TemporaryDirectory() as folder:
        table, out = Path(folder, "items.csv"), Path(folder, "out")
        with table.open("w", encoding="utf-8", newline="") as file:
            rows = (
                (m, i.author, i.title, i.incipit) for m, i in zip(manuscripts, items, strict=True)
            )
            csv.writer(file).writerows([("manuscript", "author", "title", "incipit"), *rows])
        command = Path(sys.executable).with_name("affinitas")
        subprocess.run([command, "build", table, "--out", out], check=True, capture_output=True)
        with (out / "contents.csv").open(encoding="utf-8-sig", newline="") as file:
            texts = {(r["manuscript"], int(r["position"])): r["text"] for r in csv.DictReader(file)}
    positions = Counter()
    return [positions.update([m]) or texts.get((m, positions[m])) for m in manuscripts]


def scores():
    for table in TABLES:
        items, works, manuscripts = keyed_items(table)
        every = range(len(works))
        parts = {
            "development": [n for n in every if for_development(works[n])],
            "held out": [n for n in every if not for_development(works[n])],
            "whole": every,
        }
        methods = {
            "Affinitas": built(items, manuscripts),
            "fingerprint": [*map(fingerprint, items)],
        }
        for method, texts in methods.items():
            for part, rows in parts.items():
                precision, recall = links_score(texts, works, rows)
                f = 2 * precision * recall / (precision + recall)
                print(f"{table:9} {method:12} {part:12} {precision:.3f} / {recall:.3f}  F {f:.3f}")


def speed():
    """Four copies of both tables, each with its consonants exchanged so that it has new words."""
    letters, items = "bcdfglmnprst", []
    for turn in range(4):
        turned = letters[turn:] + letters[:turn]
        cipher = str.maketrans(letters + letters.upper(), turned + turned.upper())
        items += [
            Item(
                **{
                    name: getattr(item, name).translate(cipher)
                    for name in ("author", "title", "incipit")
                }
            )
            for table in TABLES
            for item in keyed_items(table)[0]
        ]
    contents = {f"m{start}": items[start : start + 5] for start in range(0, len(items), 5)}
    cache, edited = Cache(), contents | {"m0": ["Beowulf"]}
    steps = {
        "fingerprint": lambda: Counter(map(fingerprint, items)),
        "from nothing": lambda: assembled(contents, cache=cache),
        "one title edited": lambda: assembled(edited, cache=cache),
        "no wording edited": lambda: assembled(edited, cache=cache),
    }
    seconds = {}
    for name, step in steps.items():
        start = time.perf_counter()
        step()
        seconds[name] = time.perf_counter() - start
        ratio = seconds[name] / seconds["fingerprint"]
        print(f"{len(items):,} items, {name}: {seconds[name]:.1f} s, {ratio:.1f} × the peer")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", action="store_true")
    gc.disable()  # as the command does
    (speed if parser.parse_args().speed else scores)()
