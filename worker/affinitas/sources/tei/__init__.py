"""TEI files as a source."""
