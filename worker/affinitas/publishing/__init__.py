"""A result, its manifest and its memory, and their way into a folder."""
