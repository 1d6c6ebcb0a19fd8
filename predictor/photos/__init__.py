"""Photos as annotators get them: upright, in plain colour, without metadata, of a modest size.

Importing this costs nothing: Pillow loads with the first photo.
"""

from predictor.photos.frame import Frame
from predictor.photos.serving import SUFFIXES, Photo, frame_of, prepare, upright_image

__all__ = ["SUFFIXES", "Frame", "Photo", "frame_of", "prepare", "upright_image"]
