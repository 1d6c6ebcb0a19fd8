from pathlib import Path
from typing import Any

import orjson
from django.core.management.base import CommandParser

from annotator.management.base import LocativeCommand, add_json_option
from predictor.errors import InputError
from predictor.prepositions.kinds import KINDS

_SHOWN_AS_TEXT = 4


class Command(LocativeCommand):
    help = (
        "Rank prepositions for pairs. Each comes with the probability that a person would tick it."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", metavar="FILE", help="pair records (default: the study's pairs)"
        )
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--model", metavar="PATH", help="a model file, written by train")
        source.add_argument("--study", metavar="SLUG", help="use this study's model")
        parser.add_argument(
            "--top",
            type=int,
            metavar="N",
            help=f"prepositions for each pair (default: {_SHOWN_AS_TEXT}; with --json, all)",
        )
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        from annotator.reports import predictions
        from annotator.reports.exports.selection import Selection
        from predictor import prepositions
        from predictor.formats.records import read_pairs

        top, file = options["top"], options["file"]
        if top is not None and top < 1:
            raise InputError("--top must be at least 1.")
        if options["study"] is not None:
            study = self.study(options["study"])
            model = predictions.model_of(predictions.find_version(study))
            everything = Selection(all=True)
            pairs = read_pairs(file) if file else predictions.consensus_pairs(study, everything)
        elif (kind := options["model"]) in KINDS and not Path(kind).exists():
            raise InputError(
                f"--model takes a model file here. Make one: train PAIRS --model {kind} -o PATH"
            )
        elif file:
            model, pairs = prepositions.load(options["model"]), read_pairs(file)
        else:
            raise InputError("Name the FILE of pairs: predict FILE --model PATH.")
        if not options["json"]:
            for record in predictions.ranked_records(model, pairs, top or _SHOWN_AS_TEXT):
                self.stdout.write(_line(record))
            return
        self.stdout.write("[", ending="")
        for place, record in enumerate(predictions.ranked_records(model, pairs, top)):
            self.stdout.write(f"{',' * bool(place)}\n{orjson.dumps(record).decode()}", ending="")
        self.stdout.write("\n]")


def _line(record: dict[str, Any]) -> str:
    ranked = ", ".join(f"{p['preposition']} {p['probability']:.2f}" for p in record["predictions"])
    return (
        f"{record['image']}: {record['subject']['label']} / {record['object']['label']}: {ranked}"
    )
