"""A table past these is refused. Each is far above what real catalogues need."""

BYTES = 128 * 2**20
ROWS = 1_000_000
CELLS = 20_000_000  # of a workbook, the empty ones between the others too
UNPACKED_BYTES = 512 * 2**20  # of a workbook
# For opening a workbook:
MEMORY_BYTES = 1536 * 2**20
SECONDS = 120  # of processor time
