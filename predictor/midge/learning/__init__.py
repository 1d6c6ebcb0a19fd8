"""Learns the generator's statistics from captions. Needs the ``learn`` extra."""
