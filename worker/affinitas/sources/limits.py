"""Input past these is refused. Each is far above what real catalogues need."""

FILE_BYTES = 64 * 2**20
TEXTS_PER_MANUSCRIPT = 50_000
ITEMS_PER_MANUSCRIPT = 100_000
ID_LENGTH = 200
