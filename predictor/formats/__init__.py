"""Readers: one file a format, each converting to the shapes in ``predictor.scene``."""
