"""Midge (Mitchell, Han and Hayes, 2012): describes images by growing trees around their nouns.

    from predictor import midge

    for picture in midge.read_detections(path):
        print(midge.describe(picture, midge.Options(guess=True)).text)

Names load on first use, so importing this package costs nothing.
"""

from typing import TYPE_CHECKING

from predictor.lazy import lazy_names

if TYPE_CHECKING:
    from predictor.midge.description import Description as Description
    from predictor.midge.description import describe as describe
    from predictor.midge.detection_file import read_detections as read_detections
    from predictor.midge.evidence import Detection as Detection
    from predictor.midge.evidence import Picture as Picture
    from predictor.midge.options import Options as Options
    from predictor.midge.sources import open_pictures as open_pictures
    from predictor.midge.statistics import Statistics as Statistics
    from predictor.midge.statistics import load_statistics as load_statistics
    from predictor.midge.statistics import shipped_statistics as shipped_statistics

_HOMES = {
    "Description": "description",
    "Detection": "evidence",
    "Options": "options",
    "Picture": "evidence",
    "Statistics": "statistics",
    "describe": "description",
    "load_statistics": "statistics",
    "open_pictures": "sources",
    "read_detections": "detection_file",
    "shipped_statistics": "statistics",
}

if not TYPE_CHECKING:
    __getattr__ = lazy_names(__name__, _HOMES)
