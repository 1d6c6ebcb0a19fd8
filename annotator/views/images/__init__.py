"""One image and its description."""
