"""The real catalogues, which lie beside the checkout and are no part of the project."""

import csv
import functools
from pathlib import Path

import pytest

from affinitas.cli.catalogue import read_catalogue
from affinitas.settings import Settings

SHARED = Path(__file__).resolve().parents[3] / "shared" / "data"
CAPITULARIA = SHARED / "capitularia" / "mss"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="needs the real catalogues in ../shared/data, which is absent"
)


@functools.cache
def capitularia():
    return read_catalogue(CAPITULARIA, Settings(profile="capitularia")).corpus


def weights_in(path):
    """The pairs of a CSV file, whichever way round it has them."""
    with Path(path).open(encoding="utf-8", newline="") as file:
        return {
            frozenset((row["source"], row["target"])): float(row["weight"])
            for row in csv.DictReader(file)
        }


def expected_weights(graph):
    return weights_in(SHARED / "capitularia" / f"{graph}.csv")
