"""Affinities, findings and positions, joined into graphs."""
