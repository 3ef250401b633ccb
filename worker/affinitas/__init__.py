"""Affinitas: which texts travel together, and which manuscripts are kin."""

lazy from affinitas.errors import AffinitasError
lazy from affinitas.notebook.build import build
lazy from affinitas.notebook.result import Result

__all__ = ["AffinitasError", "Result", "build"]
__version__ = "0.2.0"
