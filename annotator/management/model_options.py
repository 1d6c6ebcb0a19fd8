"""The options that ``train`` and ``evaluate`` share."""

from django.core.management.base import CommandParser

from annotator.management.base import add_file_or_study
from predictor.prepositions.kinds import KINDS


def add_model_options(parser: CommandParser, default_kind: str) -> None:
    add_file_or_study(parser, "pair records, such as an export")
    parser.add_argument(
        "--model", metavar="KIND", help=f"{', '.join(KINDS)} (default: {default_kind})"
    )
    parser.add_argument(
        "--no-background",
        dest="background",
        action="store_false",
        help="learn from these pairs alone, without the shipped Visual Genome network",
    )
