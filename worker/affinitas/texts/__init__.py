"""Which items are the same text. Descriptions become a corpus."""
