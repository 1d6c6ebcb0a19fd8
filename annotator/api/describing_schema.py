"""The shapes of descriptions, and the options that ask for them."""

from typing import Any

from rest_framework import serializers as s

from annotator.api.data.paging import Paged
from predictor.midge.options import AMOUNT_STYLES, LENGTHS, SELECTIONS, Options

MAX_DESCRIPTIONS = 200  # a page of them takes a second or two

_USUAL = Options()


class DescriptionQuery(s.Serializer[Any]):
    guess = s.BooleanField(default=False, help_text="Add likely verbs and settings.")
    length = s.ChoiceField(list(LENGTHS.items()), default=_USUAL.length)
    selection = s.ChoiceField(list(SELECTIONS.items()), default=_USUAL.selection)
    amounts = s.ChoiceField(list(AMOUNT_STYLES.items()), default=_USUAL.amounts)
    min_confidence = s.FloatField(
        default=_USUAL.min_confidence,
        min_value=0,
        max_value=1,
        help_text="Leave out model-labelled boxes that have a lower score.",
    )
    keep_labels = s.BooleanField(default=False, help_text="Say sofa, though people write couch.")
    colours = s.BooleanField(default=True, help_text="Measure colours from the photo.")
    candidates = s.BooleanField(default=False, help_text="Add the sentences that were not chosen.")


class DescriptionsQuery(Paged, DescriptionQuery):
    limit = s.IntegerField(default=50, min_value=1, max_value=MAX_DESCRIPTIONS)
    name = s.CharField(required=False, help_text="Only the photo with this name.")


class WordSerializer(s.Serializer[Any]):
    text = s.CharField()
    tag = s.CharField(help_text="Its Penn Treebank part of speech.")
    sentence = s.IntegerField(help_text="From 0.")
    source = s.CharField(  # type: ignore[assignment]
        allow_null=True,
        help_text="`guess` for a word without evidence; for a preposition, `crowd`, `predictor` "
        "or `corpus`.",
    )
    objects = s.ListField(child=s.CharField(), help_text="For a noun, the ids of its objects.")


class DescribedObjectSerializer(s.Serializer[Any]):
    id = s.CharField(help_text="Its number in the image.")
    label = s.CharField()  # type: ignore[assignment]
    box = s.ListField(child=s.FloatField(), min_length=4, max_length=4)
    score = s.FloatField(allow_null=True, help_text="Null where a person drew the box.")


class DroppedSerializer(s.Serializer[Any]):
    id = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    reason = s.CharField()


class FurtherDetectorSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="`object`, `action` or `attribute`.")
    label = s.CharField()  # type: ignore[assignment]
    because = s.CharField(help_text="The noun that captions use it with.")
    share = s.FloatField(help_text="Of that noun's companions, verbs or adjectives.")


class CandidateSerializer(s.Serializer[Any]):
    sentence = s.IntegerField(help_text="The one that it could replace, from 0.")
    text = s.CharField()
    marked = s.CharField()
    tree = s.CharField()


class DescriptionSerializer(s.Serializer[Any]):
    id = s.IntegerField(help_text="The image's.")
    image = s.CharField()
    text = s.CharField(allow_blank=True, help_text="Empty where there is nothing to describe.")
    trees = s.ListField(child=s.CharField(), help_text="One a sentence, in Penn Treebank brackets.")
    marked = s.CharField(allow_blank=True, help_text="The text, with guesses in square brackets.")
    guessed = s.ListField(child=s.CharField())
    words = WordSerializer(many=True)
    objects = DescribedObjectSerializer(many=True)
    model_labelled = s.BooleanField(help_text="Whether a detector drew any of the boxes.")
    dropped = DroppedSerializer(many=True)
    further_detectors = FurtherDetectorSerializer(many=True)
    candidates = CandidateSerializer(many=True, required=False)
