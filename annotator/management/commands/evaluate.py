from typing import Any

from django.core.management.base import CommandParser

from annotator.management.base import LocativeCommand, add_json_option
from annotator.management.model_options import add_model_options
from annotator.models import Study
from predictor.errors import InputError
from predictor.prepositions.kinds import AUTO, PAPER_KINDS, checked_kind
from predictor.scene import Pair
from predictor.vocabulary import PRESETS


class Command(LocativeCommand):
    help = (
        "Measure how well prepositions can be predicted. Prints Muscat and Belz's two tables, by "
        "leave-one-image-out for the paper's models and by folds of images for the others."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add_model_options(parser, "auto, with the paper's three beside it")
        parser.add_argument("--test", metavar="FILE", help="train on all pairs and test on these")
        parser.add_argument(
            "--assisted",
            action="store_true",
            help="also count a study's answers that were given with suggestions in view",
        )
        parser.add_argument(
            "--vocabulary",
            metavar="NAME",
            help=f"where synonyms come from: {', '.join(PRESETS)} or a vocabulary's JSON file "
            "(default: the study's or the export's own, or the bundled one that fits the words)",
        )
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        from annotator.management.accuracy_text import accuracy_text
        from annotator.management.answer_source import named_vocabulary
        from predictor.formats.answer_table import best_preset
        from predictor.formats.records import read_vocabulary
        from predictor.formats.values import naming
        from predictor.prepositions.evaluation import evaluate, method

        chosen = checked_kind(options["model"] or AUTO)
        kinds = [chosen] if options["model"] or options["json"] else [*PAPER_KINDS, chosen]
        study = None if options["study"] is None else self.study(options["study"])
        vocabulary = named_vocabulary(options["vocabulary"]) or (
            study.vocabulary if study else read_vocabulary(options["file"])
        )
        results = {}
        with self.progress_bar() as progress:
            progress.start("Reading pairs")
            pairs = self._answers(study, options["assisted"]) if study else _read(options["file"])
            test = None if options["test"] is None else _read(options["test"])
            vocabulary = vocabulary or best_preset({w for p in pairs for w in p.prepositions})

            def note(done: int, total: int) -> None:
                progress.done, progress.total = done, total

            for kind in kinds:
                progress.start(f"Evaluating {kind}")
                with naming(options["file"] or f"The study “{options['study']}”"):
                    results[kind] = evaluate(
                        pairs,
                        kind,
                        test=test,
                        vocabulary=vocabulary,
                        background=options["background"],
                        progress=note,
                    )
        self._caution(pairs, test)
        methods = {kind: "the test file" if test else method(kind) for kind in kinds}
        if options["json"]:
            self.print_json(
                {"model": chosen, "method": methods[chosen]} | results[chosen].to_dict()
            )
        else:
            self.stdout.write(accuracy_text(results, methods))

    def _answers(self, study: Study, assisted: bool) -> list[Pair]:
        from annotator.reports.exports.selection import Selection
        from annotator.reports.predictions import consensus_pairs

        if not assisted and study.tasks.counted().filter(arm="assisted").exists():
            self.say("Answers given with suggestions in view are left out; --assisted counts them.")
        return consensus_pairs(study, Selection(unassisted=not assisted))

    def _caution(self, pairs: list[Pair], test: list[Pair] | None) -> None:
        if any(answer.suggested for pair in test or pairs for answer in pair.answers):
            self.say(
                "Some of these answers were given with suggestions in view, which flatters a "
                "model. Export with --unassisted to leave them out."
            )
        if shared := {pair.image for pair in test or ()} & {pair.image for pair in pairs}:
            self.say(
                f"{len(shared):,} test images are also training images, which flatters a model."
            )


def _read(path: str) -> list[Pair]:
    from predictor.formats.records import read_pairs

    pairs = read_pairs(path)
    if not any(pair.prepositions for pair in pairs):
        raise InputError(f"{path}: no pair has any prepositions.")
    return pairs
