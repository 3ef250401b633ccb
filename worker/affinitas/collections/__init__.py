"""Runs and collections: which texts travel together."""
