"""Input past these is refused. Each is far above what real catalogues need."""

FILE_BYTES = 128 * 2**20
TEXTS_PER_MANUSCRIPT = 20_000
ITEMS_PER_MANUSCRIPT = 50_000
ID_LENGTH = 200
INCLUDED_PARTS = 20_000  # in one file, with those of its parts
INCLUDED_DEPTH = 20
