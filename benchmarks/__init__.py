"""Measurements, run from the top of a checkout. README.md lists them."""
