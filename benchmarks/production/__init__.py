"""Locative under load, beside Label Studio: ``python -m benchmarks.production --help``."""
