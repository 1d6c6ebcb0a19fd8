"""The shapes of the model endpoints."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from annotator.models.predictions import ModelVersion
from predictor.prepositions.kinds import KINDS

MAX_PAIRS = 10_000
_MAX_NUMBER = 2**31 - 1

_REGION = {
    "type": "object",
    "required": ["label", "box"],
    "properties": {
        "label": {"type": "string", "minLength": 1},
        "box": {"type": "array", "items": {"type": "number"}, "minItems": 4, "maxItems": 4},
    },
}
PAIRS_TO_RANK = {
    "type": "array",
    "maxItems": MAX_PAIRS,
    "items": {
        "type": "object",
        "description": "A pair record. Its prepositions and answers, if any, are ignored.",
        "required": ["width", "height", "subject", "object"],
        "properties": {
            "image": {"type": "string"},
            "width": {"type": "number", "minimum": 1},
            "height": {"type": "number", "minimum": 1},
            "subject": _REGION,
            "object": _REGION,
        },
    },
}


class PredictQuery(s.Serializer[Any]):
    top = s.IntegerField(
        required=False, min_value=1, max_value=_MAX_NUMBER, help_text="Default: every preposition."
    )
    version = s.IntegerField(
        required=False, min_value=1, max_value=_MAX_NUMBER, help_text="Default: the one in use."
    )


class RankedRegionSerializer(s.Serializer[Any]):
    label = s.CharField()  # type: ignore[assignment]
    box = s.ListField(child=s.FloatField())


class PredictionSerializer(s.Serializer[Any]):
    preposition = s.CharField()
    probability = s.FloatField(help_text="That a person ticks it; these need not sum to one.")


class RankingSerializer(s.Serializer[Any]):
    image = s.CharField()
    subject = RankedRegionSerializer()
    object = RankedRegionSerializer()
    predictions = PredictionSerializer(many=True, help_text="Best first.")
    suggested = s.ListField(child=s.CharField(), help_text="Those worth showing to an annotator.")


@extend_schema_serializer(component_name="ModelVersion")
class VersionSerializer(s.ModelSerializer[ModelVersion]):
    class Meta:
        model = ModelVersion
        fields = read_only_fields = (
            *("number", "kind", "created_at", "digest", "verdict", "borrowed_from"),
            *("answers", "assisted_answers", "beats_commonest", "held_out_answers"),
            *("accuracy", "previous_accuracy", "commonest_accuracy"),
        )


@extend_schema_serializer(component_name="ModelState")
class StateSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="What retraining fits.")
    in_use = VersionSerializer(allow_null=True)
    frozen = s.BooleanField(help_text="Chosen by hand, so newer versions do not replace it.")
    trusted = s.BooleanField(help_text="Good enough for its suggestions to be shown.")
    failure = s.CharField(allow_null=True, help_text="Why the last run failed, if it did.")
    figures = s.DictField(allow_null=True, help_text="Those of the model page.")


@extend_schema_serializer(component_name="ModelChoice")
class ChoiceSerializer(s.Serializer[Any]):
    kind = s.RegexField(
        f"^({'|'.join(KINDS)})$",
        required=False,
        error_messages={"invalid": f"Choose from: {', '.join(KINDS)}."},
        help_text="Pin this kind. It also lets better versions into use again.",
    )
    version = s.IntegerField(
        required=False, min_value=1, max_value=_MAX_NUMBER, help_text="Use and keep this version."
    )
    borrow_from = s.SlugField(required=False, help_text="A study that you can read.")
