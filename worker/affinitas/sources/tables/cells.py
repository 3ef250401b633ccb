"""What a spreadsheet's cell is besides its text."""

DITTO = "〃"  # stands for a cell that is merged with the one above


class Number(str):
    """Held as a number, so without leading zeros."""


class Mangled(str):
    """Held as a date, a time or an error: not what was typed."""
