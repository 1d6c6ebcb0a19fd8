"""What goes into a release: splits, a dataset card, Croissant metadata and checksums."""
