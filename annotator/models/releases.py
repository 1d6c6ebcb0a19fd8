"""Frozen, citable copies of a study."""
