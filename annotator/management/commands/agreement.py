from typing import Any

from django.core.management.base import CommandParser

from annotator.management.answer_source import add_answer_source, read_source
from annotator.management.base import LocativeCommand, add_json_option


class Command(LocativeCommand):
    help = (
        "Measure agreement and annotator quality. Gives Krippendorff's alpha overall, for each "
        "preposition and between annotators, and says who deserves a look."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add_answer_source(parser)
        parser.add_argument(
            "--all", action="store_true", help="list every annotator and every two annotators"
        )
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        from annotator.management.agreement_text import report_text
        from annotator.reports.answer_table import study_report, table_report

        study = None if options["study"] is None else self.study(options["study"])
        with self.progress_bar() as progress:
            table = read_source(study, options, progress)
            if study:
                report = study_report(study, progress, table=table, all_pairs=options["all"])
            else:
                report = table_report(table, progress, all_pairs=options["all"])
        if options["json"]:
            self.print_json(report)
        else:
            self.stdout.write(report_text(report, everyone=options["all"]))
