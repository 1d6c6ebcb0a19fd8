"""Pairs and answers, a page at a time."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import StudyAPIView
from annotator.api.data.paging import MAX_ID, Moment, Paged, list_schema, page_of, query_of
from annotator.api.data.shapes import Extended
from annotator.errors import NotFound
from annotator.models import Pair, Study, Task
from annotator.models.words import split_words
from annotator.reports.exports.records import Record, records_with_ids, shown_words
from annotator.reports.exports.selection import SWITCHES, Selection
from annotator.reports.exports.snapshot import snapshot
from annotator.reports.exports.verdicts import StoredVerdict, Verdict, study_verdict
from annotator.reports.review.freshness import freshness_of
from predictor.vocabulary import SEPARATOR


class _Filters(Paged):
    image = s.CharField(required=False, help_text="A photo's name.")
    since = Moment(required=False, help_text="Only what changed at or after this time.")
    unassisted = s.BooleanField(default=False, help_text=SWITCHES["unassisted"])
    include_excluded = s.BooleanField(default=False, help_text=SWITCHES["include_excluded"])


class PairQuery(_Filters):
    subject = s.CharField(required=False, help_text="A label.")
    object = s.CharField(required=False, help_text="A label.")
    answered = s.BooleanField(required=False, help_text="Only pairs with a result, or without.")


class PairSerializer(Extended):
    extends = "PairRecord"
    id = s.IntegerField()


class Pairs(StudyAPIView):
    @list_schema("pairs", PairQuery, PairSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Ordered pairs, answered or not, as the records of an export."""
        query = query_of(request, PairQuery)
        selection = Selection(
            all=True, unassisted=query["unassisted"], include_excluded=query["include_excluded"]
        )
        with snapshot():
            return page_of(
                request,
                query,
                _pairs(self.study, query),
                lambda found: _records(self.study, selection, [pair.pk for pair in found]),
            )


class OnePair(StudyAPIView):
    @extend_schema(responses=PairSerializer, tags=["pairs"])
    def get(self, request: Request, slug: str, pair_id: int) -> Response:
        """One ordered pair."""
        with snapshot():
            for record in _records(self.study, Selection(all=True), [pair_id]):
                return Response(record)
        raise NotFound("This study has no such pair.")


class AnswerQuery(_Filters):
    pair = s.IntegerField(required=False, min_value=1, max_value=MAX_ID, help_text="A pair's id.")
    annotator = s.CharField(required=False, help_text="A pseudonym.")
    preposition = s.CharField(required=False, help_text="Only answers that tick it.")


class StoredAnswerSerializer(Extended):
    extends = "AnswerRecord"
    id = s.IntegerField()
    pair = s.IntegerField()
    image = s.CharField()
    answered_at = s.DateTimeField(allow_null=True)
    changed_at = s.DateTimeField(allow_null=True)


class Answers(StudyAPIView):
    @list_schema("answers", AnswerQuery, StoredAnswerSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Answers to real work: no gold checks, practice or skips."""
        query = query_of(request, AnswerQuery)
        answers = _answers(query).filter(**_lookups(self.study, query, _ANSWER_LOOKUPS))
        if "preposition" in query:
            word = self.study.vocabulary.checked([query["preposition"]])[0]
            fenced = Concat(_FENCE, "prepositions", _FENCE, output_field=TextField())
            answers = answers.alias(fenced=fenced).filter(fenced__contains=f"|{word}|")
        answers = answers.select_related("participant").annotate(image=F("pair__image__name"))
        return page_of(request, query, answers, lambda found: map(_answer, found))


_FENCE = Value(SEPARATOR)
_NAMED = ("image", "annotator")
_PAIR_LOOKUPS = {"image": "image__name", "subject": "subject__label", "object": "object__label"}
_ANSWER_LOOKUPS = {
    "image": "pair__image__name",
    "pair": "pair_id",
    "annotator": "participant__pseudonym",
    "since": "changed_at__gte",
}


def _lookups(study: Study, query: dict[str, Any], lookups: dict[str, str]) -> dict[str, Any]:
    found = {lookup: query[name] for name, lookup in lookups.items() if name in query}
    # Reaching the study through a named image or person makes SQLite start there, and not scan.
    owners = (lookups[name].rpartition("__")[0] for name in _NAMED if name in query)
    return found | dict.fromkeys([f"{owner}__study" for owner in owners] or ["study"], study)


def _answers(query: dict[str, Any]) -> QuerySet[Task]:
    tasks = Task.objects.unassisted() if query["unassisted"] else Task.objects.all()
    if query["include_excluded"]:
        return tasks.answers().exclude(pair__role=Pair.Role.WITHDRAWN)
    return tasks.counted()


def _pairs(study: Study, query: dict[str, Any]) -> QuerySet[Pair]:
    pairs = Pair.objects.only("pk").filter(**_lookups(study, query, _PAIR_LOOKUPS))
    has_result = Exists(_answers(query).filter(pair=OuterRef("pk"))) | ~Q(final="")
    pairs = pairs.exclude(role=Pair.Role.WITHDRAWN).filter(Q(role=Pair.Role.WORK) | has_result)
    if "answered" in query:
        pairs = pairs.filter(has_result if query["answered"] else ~has_result)
    if since := query.get("since"):
        changed = Task.objects.answers().filter(pair=OuterRef("pk"), changed_at__gte=since)
        pairs = pairs.filter(Q(changed_at__gte=since) | Exists(changed))
    return pairs


def _records(study: Study, selection: Selection, pair_ids: Sequence[int]) -> list[Record]:
    if not pair_ids:
        return []
    freshness = freshness_of(study) if study.consensus == Study.Consensus.WEIGHTED else None
    verdict: Verdict
    if freshness and not freshness.is_small:
        verdict = StoredVerdict(study, pair_ids, unassisted=selection.unassisted)
    else:
        version = freshness.version if freshness else 0
        verdict = _verdict(study, study.revision, version, selection.unassisted)
    found = sorted(records_with_ids(study, selection, verdict, pair_ids))
    rules = verdict.other_rules if isinstance(verdict, StoredVerdict) else {}
    return [{"id": pk, **record, "rule": rules.get(pk, study.consensus)} for pk, record in found]


@lru_cache(2)
def _verdict(study: Study, revision: str, version: int, unassisted: bool) -> Verdict:
    """Kept from page to page, as the weighted rule is fitted to the whole of a small study."""
    return study_verdict(study, unassisted=unassisted)


def _answer(task: Any) -> Record:
    return {
        "id": task.pk,
        "pair": task.pair_id,
        "image": task.image,
        "annotator": task.participant.pseudonym,
        "prepositions": split_words(task.prepositions),
        "suggested": shown_words(task.suggestions) if task.arm == Task.Arm.ASSISTED else (),
        "seconds": task.seconds,
        "best": task.best or None,
        "control": task.arm == Task.Arm.CONTROL,
        "late": task.late,
        "excluded": task.participant.excluded,
        "simulated": task.participant.simulated,
        "answered_at": task.answered_at,
        "changed_at": task.changed_at,
    }
