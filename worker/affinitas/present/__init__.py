"""Every word and figure that a reader sees, in each language."""
