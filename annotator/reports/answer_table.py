"""A study's answers as the table that the statistics read. Loads NumPy: for jobs and commands."""

from collections.abc import Iterator
from functools import lru_cache

from django.db.models import Sum

from annotator.models import Pair, Study, Task
from annotator.models.words import split_words
from annotator.services.progress import Progress
from predictor.agreement.quality import Gold
from predictor.agreement.report import Json, agreement_report
from predictor.agreement.table import AnswerTable, Key, Row, build_table
from predictor.formats.answer_table import item_name

_CHUNK = 5000


def study_table(
    study: Study, progress: Progress | None = None, *, unassisted_only: bool = False
) -> AnswerTable:
    """Items are pair ids and annotators are pseudonyms. One query, so one snapshot.

    Excluded people's answers are marked: they get a quality score and count nowhere.
    """
    progress = progress or Progress()
    answered = study.participants.aggregate(total=Sum("answered"))["total"]
    progress.start("Reading answers", answered or 0)
    return build_table(_rows(study, progress, unassisted_only), study.vocabulary)


def study_report(
    study: Study,
    progress: Progress | None = None,
    *,
    table: AnswerTable | None = None,
    all_pairs: bool = False,
) -> Json:
    """The agreement report. Pass the study's ``table`` if it has been read already."""
    if table is None:
        table = study_table(study, progress)
    gold = study.tasks.gold_scores("participant__pseudonym")
    report = table_report(table, progress, gold=gold, all_pairs=all_pairs)
    names = pair_names(study, [dispute["item"] for dispute in report["most_disputed"]])
    for dispute in report["most_disputed"]:
        dispute["name"] = names[dispute["item"]]
    return report


def table_report(
    table: AnswerTable,
    progress: Progress | None = None,
    *,
    gold: Gold | None = None,
    all_pairs: bool = False,
) -> Json:
    def show(done: int, total: int) -> None:
        if progress:
            progress.start("Measuring agreement", total)
            progress.advance(done)

    return agreement_report(table, gold=gold, all_pairs=all_pairs, progress=show)


def pair_names(study: Study, ids: list[Key] | None = None) -> dict[Key, str]:
    """Pair id → the name that the same pair gets when an export is read."""
    pairs = study.pairs.all() if ids is None else study.pairs.filter(pk__in=ids)
    rows = pairs.order_by("image__name", "subject__number", "object__number").values_list(
        "pk", "image__name", "subject__label", "subject__number", "object__label", "object__number"
    )
    return {
        pk: item_name(image, (subject, subject_number), (object_, object_number))
        for pk, image, subject, subject_number, object_, object_number in rows.iterator(_CHUNK)
    }


def _rows(study: Study, progress: Progress, unassisted_only: bool) -> Iterator[Row]:
    tasks = study.tasks.answers().exclude(pair__role=Pair.Role.WITHDRAWN)
    rows = (tasks.unassisted() if unassisted_only else tasks).values_list(
        *("pair_id", "participant__pseudonym", "prepositions", "pair__image__name"),
        *("pair__couple", "arm", "seconds", "participant__excluded"),
    )
    words, assisted = lru_cache(100_000)(split_words), Task.Arm.ASSISTED.value
    for pair, person, ticked, image, couple, arm, seconds, excluded in rows.iterator(_CHUNK):
        yield Row(pair, person, words(ticked), image, couple, arm == assisted, seconds, excluded)
        progress.advance()
