"""The shapes of the review endpoints. docs/agreement.md explains each figure."""

from typing import Any

from rest_framework import serializers as s

from annotator.api.data.paging import MAX_ID, MAX_PAGE_SIZE, PAGE_SIZE
from annotator.reports.review.search import QUEUES
from annotator.services import adjudicating, checks


def _records(help_text: str, **options: Any) -> s.ListField:
    return s.ListField(child=s.DictField(), help_text=help_text, **options)


def _words(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), max_length=1000, **options)


class Figures(s.Serializer[Any]):
    as_of = s.DateTimeField(help_text="When the review job read the data.")
    up_to_date = s.BooleanField(help_text="False where a large study has changed since.")


class Pending(s.Serializer[Any]):
    detail = s.CharField()


class Distances(s.Serializer[Any]):
    masi = s.FloatField(allow_null=True)
    jaccard = s.FloatField(allow_null=True)
    exact = s.FloatField(allow_null=True)


class Alpha(s.Serializer[Any]):
    alpha = Distances()
    intervals = s.DictField(
        child=s.ListField(child=s.FloatField(), allow_null=True),
        help_text="For each distance, the ends of its 95% interval.",
    )
    undefined = s.CharField(allow_null=True, help_text="Why alpha is null, if it is.")
    compared_answers = s.IntegerField()
    compared_items = s.IntegerField()


class AlphaBothWays(Alpha):
    synonyms_merged = Alpha()
    summary = s.CharField()


class Agreement(Figures, AlphaBothWays):
    assisted = AlphaBothWays()
    counts = s.DictField(help_text="What the figures rest on.")
    simulated = s.BooleanField(help_text="Whether any answer is simulated.")
    alpha_without_flagged = s.FloatField(allow_null=True, help_text="MASI, synonyms merged.")
    prepositions = _records("Each `label` with `ticks`, `alpha`, `interval` and `alpha_merged`.")
    co_ticking = s.DictField(help_text="`labels`, with the tables `together` and `instead`.")
    disagreement_bands = _records("How many `pairs` have each degree of `disagreement`.")
    most_disputed = _records("Each `item` is a pair's id.")
    typical_annotator = s.DictField()
    how_to_read = s.DictField(child=s.CharField())
    annotators = _records("Each person's figures and `flags`. For reviewers.", required=False)
    annotator_pairs = _records("Alpha between two people. For reviewers.", required=False)
    annotator_pairs_left_out = s.IntegerField(required=False)


class Counts(s.Serializer[Any]):
    answers = s.IntegerField()
    answers_left = s.IntegerField()
    pairs = s.IntegerField(help_text="Ordered pairs.")
    pairs_in_use = s.IntegerField(help_text="Those that annotators are asked about.")
    pairs_complete = s.IntegerField()
    work_seconds_left = s.IntegerField(allow_null=True, help_text="For one person alone.")
    answers_a_minute = s.FloatField(allow_null=True, help_text="In the last active quarter hour.")
    last_minute = s.DateTimeField(allow_null=True, help_text="When the last answer came.")
    timeline = _records("The running total of `answers` at each `time`.")


class Progress(Figures):
    progress = Counts()


class Usage(Figures):
    preposition_counts = _records("Each `preposition`, ticked `unassisted` and `assisted`.")
    label_counts = _records("Each `label`, with its number of `objects`.")
    model_labelled_objects = s.IntegerField()
    places = _records("For each `preposition`, a grid of `counts` around the object's box.")


class QueueQuery(s.Serializer[Any]):
    queue = s.ChoiceField(list(QUEUES), default="disputes")
    skip = s.IntegerField(default=0, min_value=0, max_value=MAX_ID)
    limit = s.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)


class ReviewQueue(Figures):
    count = s.IntegerField()
    pairs = s.ListField(child=s.IntegerField(), help_text="Ids, most disputed first.")


class Verdict(s.Serializer[Any]):
    action = s.ChoiceField([str(action) for action in adjudicating.ACTIONS])
    prepositions = _words(required=False, help_text="With `final`.")
    more = s.IntegerField(required=False, help_text="With `more`: how many. Two by default.")
    scope = s.ChoiceField(
        list(adjudicating.SCOPES), required=False, help_text="With `withdraw` and `restore`."
    )
    seen = s.IntegerField(
        required=False,
        help_text="The id of the pair's last decision that you know of, or 0. With it, a request "
        "sent twice counts once, and a colleague's newer decision gives 409.",
    )


class Decided(s.Serializer[Any]):
    id = s.IntegerField()
    action = s.CharField()
    prepositions = _words(source="words")
    reviewer = s.CharField(help_text="Your pseudonym in this study.")
    decided_at = s.DateTimeField()


class Check(s.Serializer[Any]):
    role = s.ChoiceField([str(role) for role in checks.ROLES])
    right = _words(default=list)
    wrong = _words(default=list)
    note = s.CharField(default="", allow_blank=True, help_text="Shown after practice.")


class Exclusion(s.Serializer[Any]):
    annotator = s.CharField(help_text="A pseudonym.")
    excluded = s.BooleanField()
    reason = s.CharField(default="", allow_blank=True, help_text="Needed to exclude.")
