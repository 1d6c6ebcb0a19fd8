"""Everything that only reads data."""
