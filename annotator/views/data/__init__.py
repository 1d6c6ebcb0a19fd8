"""Downloads and releases."""
