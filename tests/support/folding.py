"""What people type and how it is folded: one table for Python, PHP and TypeScript."""

import json
from pathlib import Path

FOLDED = dict(json.loads((Path(__file__).parents[1] / "cases/folding.json").read_bytes()))
