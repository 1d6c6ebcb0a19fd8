"""Flat illustrations. A sprite stands on (0, 0), faces right, and rises into negative y."""
