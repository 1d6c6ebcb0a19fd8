"""The file or study that ``agreement`` and ``consensus`` work on."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.base import add_file_or_study
from annotator.models import Study
from annotator.services.progress import Progress
from predictor.errors import InputError
from predictor.formats.documents import load_json
from predictor.formats.files import local_file
from predictor.formats.values import naming
from predictor.vocabulary import PRESETS, Vocabulary, preset

if TYPE_CHECKING:
    from predictor.agreement.table import AnswerTable


def add_answer_source(parser: CommandParser) -> None:
    add_file_or_study(parser, "an item,annotator,labels table, or an export")
    parser.add_argument(
        "--vocabulary",
        metavar="NAME",
        help=f"where a FILE's synonyms come from: {', '.join(PRESETS)} or a vocabulary's JSON file "
        "(default: the export's own, or the bundled one that fits the labels)",
    )


def read_source(study: Study | None, options: dict[str, Any], progress: Progress) -> "AnswerTable":
    from annotator.reports.answer_table import study_table
    from predictor.formats.answer_table import read_answers

    if study and options["vocabulary"]:
        raise InputError("--vocabulary is for files: a study has its own.")
    if study:
        return study_table(study, progress)
    progress.start("Reading answers")
    return read_answers(options["file"], named_vocabulary(options["vocabulary"]))


def named_vocabulary(name: str | None) -> Vocabulary | None:
    if name is None:
        return None
    if not name.lower().endswith(".json"):
        return preset(name)
    with naming(name):
        return Vocabulary.from_dict(load_json(local_file(Path(name))))
