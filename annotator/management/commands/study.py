from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.database import prepare_database
from annotator.management.base import LocativeCommand, add_json_option
from annotator.models import Study
from annotator.services import studies
from annotator.services.studies.drafting import SETTINGS
from annotator.services.studies.meaning import DesignLocked
from annotator.services.studies.platforms import entry_url
from annotator.services.studies.values import FIELDS, MAX_TEXT_LENGTH, as_text
from predictor.errors import InputError

_UNSET = {"objects_per_image": "any", "pairs_per_participant": "no limit"}


class Command(LocativeCommand):
    help = f"Create a study, or show or change its settings. They are: {', '.join(SETTINGS)}."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the study's short name")
        parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
        parser.add_argument(
            "--set-file",
            action="append",
            default=[],
            metavar="NAME=PATH",
            help="take the value from a UTF-8 text file, such as consent=consent.md",
        )
        parser.add_argument("--new-key", action="store_true", help="replace the join key")
        parser.add_argument(
            "--copy-of", metavar="SLUG", help="start from that study's design, photos and pairs"
        )
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        changes = dict(map(_split, options["set"]))
        changes |= {name: _read(Path(path)) for name, path in map(_split, options["set_file"])}
        prepare_database()
        study = studies.find_or_new_study(options["slug"])
        is_new = study.pk is None
        if options["copy_of"]:
            self._copy(studies.find_study(options["copy_of"]), study, changes)
        elif is_new or changes:
            try:
                studies.change_study(study, changes, self.say)
            except DesignLocked as error:
                way_out = f"locative study NEW --copy-of {study.slug} --set ..."
                raise InputError(f"{error}\nTo ask differently, make a copy: {way_out}") from error
        if is_new:
            self.say(f"Created the study “{study.slug}”.")
        if options["new_key"]:
            studies.replace_join_key(study)
        if options["json"]:
            self.print_json(_settings(study))
        else:
            self.stdout.write(_readable(study))

    def _copy(self, source: Study, study: Study, changes: dict[str, str]) -> None:
        from annotator.services import copying

        if study.pk:
            raise InputError(f"There is a study “{study.slug}” already. Give the copy a new name.")
        copying.take_design(source, study)
        studies.change_study(study, changes)
        with self.progress_bar() as progress:
            copying.copy_photos(source.pk, study, progress)


def _split(assignment: str) -> tuple[str, str]:
    name, equals, value = assignment.partition("=")
    if not equals:
        raise InputError(f"“{assignment}” needs a value: write NAME=VALUE.")
    return name.strip().lower().replace("-", "_"), value


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(2 * MAX_TEXT_LENGTH)
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: it is not UTF-8 text; save it again as UTF-8") from error
    if not text.strip():
        raise InputError(f"{path}: it is empty. To clear a setting, use --set NAME=")
    return text


def _settings(study: Study) -> dict[str, Any]:
    values = {name: getattr(study, name) for name in ("slug", *FIELDS, "vocabulary_data")}
    links = {"join_key": study.join_key, "join_url": study.join_url, "entry_url": entry_url(study)}
    return {name: None if value == "" else value for name, value in values.items()} | links


def _readable(study: Study) -> str:
    names = ("slug", *FIELDS, "prepositions", "synonyms", "converses")
    shown = {name: as_text(study, name) or _UNSET.get(name, "none") for name in names}
    for name in ("label_names", "synonyms", "converses", "instructions", "consent"):
        lines = shown[name].splitlines()
        shown[name] = lines[0][:70] + (f" … ({len(lines)} lines)" if lines[1:] else "")
    shown |= {"join_key": study.join_key, "join_url": study.join_url}
    if study.id_parameter:
        shown["entry_url"] = entry_url(study)
    return "\n".join(
        f"{'' if place else name:<23}{line}"
        for name, text in shown.items()
        for place, line in enumerate(text.splitlines())
    )
