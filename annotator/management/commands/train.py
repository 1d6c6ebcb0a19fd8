import time
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.template.defaultfilters import pluralize

from annotator.management.base import LocativeCommand, add_json_option
from annotator.management.model_options import add_model_options
from annotator.models import Job, Study
from annotator.models.predictions import ModelState
from annotator.services import jobs
from annotator.services.progress import Progress
from predictor.errors import InputError
from predictor.prepositions.kinds import AUTO, checked_kind


class Command(LocativeCommand):
    help = (
        "Train a preposition model. From a FILE it writes a model file. In a study it adds a "
        "version, which is put in use if it does at least as well on the held-out images."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add_model_options(parser, "auto, or the study's")
        parser.add_argument(
            "-o",
            "--output",
            metavar="PATH",
            type=Path,
            help="the model file to write (for a FILE, by default NAME.model in this folder)",
        )
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        kind, output = options["model"] and checked_kind(options["model"]), options["output"]
        if output and (output.is_dir() or not output.parent.is_dir()):
            raise InputError(f"{output}: give a file's name, in a folder that exists.")
        if options["study"] is not None and not options["background"]:
            raise InputError("--no-background is for a FILE. Export the study and train on that.")
        study = None if options["study"] is None else self.study(options["study"])
        with self.progress_bar() as progress:
            if study:
                result, summary = _train_study(study, kind, output, progress)
            else:
                file, background = Path(options["file"]), options["background"]
                result, summary = _train_file(file, kind, background, output, progress)
        if options["json"]:
            self.print_json(result)
        else:
            self.stdout.write(summary + (f"\nSaved as {result['path']}" if result["path"] else ""))


def _train_file(
    file: Path, kind: str | None, background: bool, output: Path | None, progress: Progress
) -> tuple[dict[str, Any], str]:
    from predictor import prepositions
    from predictor.formats.records import read_pairs
    from predictor.formats.values import naming

    progress.start("Reading pairs")
    pairs = [pair for pair in read_pairs(file) if pair.prepositions]
    output = output or Path(f"{file.stem}.model")
    if output.exists() and output.samefile(file):
        raise InputError(f"{output}: the model would overwrite its own training pairs.")
    progress.start(f"Training on {len(pairs):,} pairs")
    with naming(file):
        model = prepositions.train(pairs, kind or AUTO, background=background)
    prepositions.save(model, output)
    result = {"model": model.kind, "pairs": len(pairs), "path": str(output)}
    return result, f"Trained {model.kind} on {len(pairs):,} pair{pluralize(pairs)}."


def _train_study(
    study: Study, kind: str | None, output: Path | None, progress: Progress
) -> tuple[dict[str, Any], str]:
    from annotator.reports.predictions import find_version, model_of
    from annotator.services.model_choice import retrain
    from predictor import prepositions

    progress.start("Training")
    version = find_version(study, _finish(retrain(study, kind)).result["version"])
    progress.start("Storing suggestions")
    for job in study.jobs.filter(kind=Job.Kind.SUGGEST, state=Job.State.QUEUED):
        _finish(job)
    if output:
        prepositions.save(model_of(version), output)
    state = ModelState.of(study)
    lines = [f"{version}: {version.kind}, trained on {version.answers:,} answers."]
    if version.accuracy is not None:
        lines.append(
            f"Its first choice was ticked in {version.accuracy:.1%} of "
            f"{version.held_out_answers:,} held-out answers, "
            f"the commonest preposition in {version.commonest_accuracy:.1%}."
        )
    lines.append("It is in use." if state.in_use == version else f"{state.in_use} stays in use.")
    if not state.trusted:
        lines.append("There are no suggestions until a model clearly beats the commonest word.")
    result = {
        "model": version.kind,
        "version": version.number,
        "answers": version.answers,
        "accuracy": version.accuracy,
        "commonest_accuracy": version.commonest_accuracy,
        "in_use": state.in_use == version,
        "trusted": state.trusted,
        "path": output and str(output),
    }
    return result, "\n".join(lines)


def _finish(job: Job) -> Job:
    """Run the job here, or wait for whoever has it: a study has one run at a time."""
    while True:
        jobs.run_job(job.pk)
        job.refresh_from_db()
        if job.state == Job.State.FAILED:
            raise InputError(f"The study “{job.study.slug}”: {job.error}")
        if not job.is_pending:
            return job
        time.sleep(0.5)
        jobs.recover_stalled()
