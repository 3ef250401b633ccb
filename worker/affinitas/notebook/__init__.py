"""`affinitas.build`, the command for Python. See docs/python.md."""
