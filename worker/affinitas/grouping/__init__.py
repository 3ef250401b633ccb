"""Groups and families: which manuscripts belong together."""
