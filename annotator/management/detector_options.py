"""The options that ``detect``, ``describe`` and ``import`` share."""

from typing import Any

from django.core.management.base import CommandParser

from predictor.detection import DEFAULT_DETECTOR, DEFAULT_MIN_SCORE, Detector


def add_detector_options(parser: CommandParser) -> None:
    parser.add_argument(
        "--detector",
        default=DEFAULT_DETECTOR,
        metavar="NAME",
        help="a model on the Hugging Face hub, or its folder (%(default)s)",
    )
    parser.add_argument(
        "--min-score",
        type=float,
        default=DEFAULT_MIN_SCORE,
        metavar="SCORE",
        help="the least confidence accepted from the detector, up to 1 (%(default)s)",
    )


def chosen_detector(options: dict[str, Any]) -> Detector:
    return Detector(options["detector"], options["min_score"])
