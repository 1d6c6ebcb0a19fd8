import csv
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.answer_source import add_answer_source, read_source
from annotator.management.base import LocativeCommand, add_json_option
from predictor.agreement.consensus import RULES
from predictor.errors import InputError
from predictor.formats.tables import guard_cell
from predictor.vocabulary import SEPARATOR


class Command(LocativeCommand):
    help = "Give the crowd's one answer for each item. Prints CSV, with the best label first."

    def add_arguments(self, parser: CommandParser) -> None:
        add_answer_source(parser)
        parser.add_argument(
            "--rule", choices=RULES, help="default: the study's setting, or majority for a file"
        )
        parser.add_argument(
            "--probabilities",
            action="store_true",
            help="add the probability of each ticked label; implies --rule weighted",
        )
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        from annotator.reports.answer_table import pair_names
        from predictor.agreement.decisions import Consensus

        detailed = options["probabilities"]
        study = None if options["study"] is None else self.study(options["study"])
        usual = study.consensus if study else "majority"
        rule = options["rule"] or ("weighted" if detailed else usual)
        if detailed and rule != "weighted":
            raise InputError("Only --rule weighted gives --probabilities.")

        found: dict[str, Any] = {}
        with self.progress_bar() as progress:
            table = read_source(study, options, progress)
            names = pair_names(study) if study else {item: str(item) for item in table.items}
            progress.start("Finding the consensus", len(names))
            consensus = Consensus(table, rule)
            for item, name in names.items():
                if (labels := consensus.labels(item)) and detailed:
                    found[name] = {"labels": labels, "probabilities": consensus.probabilities(item)}
                elif labels:
                    found[name] = labels
                progress.advance()

        if not found:
            self.say("There are no annotators' answers to combine.")
        if study and study.pairs.exclude(final="").exists():
            self.say("These are the crowd's answers. For reviewers' final answers, use export.")
        if options["json"]:
            self.print_json(found)
        else:
            self._print_csv(found, detailed)

    def _print_csv(self, found: dict[str, Any], detailed: bool) -> None:
        rows = csv.writer(self.stdout, lineterminator="\n")
        rows.writerow(
            ["item", "label", "probability", "chosen"] if detailed else ["item", "labels"]
        )
        for name, result in found.items():
            if detailed:
                rows.writerows(
                    [guard_cell(name), guard_cell(label), chance, int(label in result["labels"])]
                    for label, chance in result["probabilities"].items()
                )
            else:
                rows.writerow([guard_cell(name), guard_cell(SEPARATOR.join(result))])
