"""Spatial prepositions as a plain library: readers, models, agreement and descriptions."""
