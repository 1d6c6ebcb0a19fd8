"""The Photos tab: the gallery, and each image with its description."""
