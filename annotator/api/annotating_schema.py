"""What participants' endpoints take and give."""

from typing import Any

from rest_framework import serializers as s

from annotator.models import Task
from annotator.services.queue.exits import Outcome
from annotator.services.queue.serving import MAX_TASKS_AHEAD, TASKS_AHEAD
from predictor.vocabulary import MAX_PREPOSITIONS

_A_YEAR = 365 * 24 * 3600


class Join(s.Serializer[Any]):
    key = s.CharField(max_length=200)
    consent = s.BooleanField()
    external_id = s.CharField(required=False, allow_blank=True, allow_null=True)


class Joined(s.Serializer[Any]):
    token = s.CharField()


class Ahead(s.Serializer[Any]):
    ahead = s.IntegerField(
        required=False,
        min_value=TASKS_AHEAD,
        max_value=MAX_TASKS_AHEAD,
        help_text="How many tasks to hold at least.",
    )


class Answer(Ahead):
    prepositions = s.ListField(child=s.CharField(), max_length=MAX_PREPOSITIONS)
    best = s.CharField(required=False, allow_blank=True, allow_null=True)
    seconds = s.FloatField(required=False, allow_null=True, min_value=0, max_value=_A_YEAR)
    revision = s.IntegerField(
        required=False,
        min_value=0,
        max_value=2**53,
        help_text="A number that rises with each correction; a lower one is ignored.",
    )


class Skip(Ahead):
    problem = s.ChoiceField(Task.Problem.choices, required=False, allow_blank=True)
    note = s.CharField(required=False, allow_blank=True, max_length=1000)


class TaskObject(s.Serializer[Any]):
    label = s.CharField()  # type: ignore[assignment]
    name = s.CharField()
    number = s.IntegerField()
    box = s.ListField(child=s.FloatField(), min_length=4, max_length=4)


class TaskSuggestion(s.Serializer[Any]):
    preposition = s.CharField()
    probability = s.FloatField()


class QueueTask(s.Serializer[Any]):
    id = s.IntegerField()
    pair = s.IntegerField(help_text="The same for both orders of a pair.")
    image = s.CharField()
    image_url = s.CharField()
    width = s.IntegerField()
    height = s.IntegerField()
    subject = TaskObject()
    object = TaskObject()
    sentence = s.CharField()
    parts = s.ListField(child=s.ListField(child=s.CharField()), help_text="Each is [role, text].")
    joined = s.DictField(child=s.CharField(), required=False)
    suggestions = TaskSuggestion(many=True)
    practice = s.BooleanField(required=False)


class QueueProgress(s.Serializer[Any]):
    done = s.IntegerField()
    total = s.IntegerField()


class PracticeFeedback(s.Serializer[Any]):
    correct = s.BooleanField()
    tries_left = s.IntegerField()
    right = s.ListField(child=s.CharField())
    wrong = s.ListField(child=s.CharField())
    note = s.CharField(allow_blank=True)


class Queue(s.Serializer[Any]):
    state = s.ChoiceField(["work", "wait", "done"])
    tasks = QueueTask(many=True)
    progress = QueueProgress()
    can_finish = s.BooleanField()
    paused = s.BooleanField(required=False)
    outcome = s.ChoiceField([outcome.value for outcome in Outcome], required=False)
    completion_url = s.CharField(required=False)
    completion_code = s.CharField(required=False)
    feedback = PracticeFeedback(required=False)
