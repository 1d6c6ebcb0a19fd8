"""Filtering a study's photos, and paging by name, so that a late page costs what the first does."""

from typing import NamedTuple

from django import forms
from django.db.models import Exists, Func, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Lower, Replace

from annotator.models import Image, Pair, Region, Study
from predictor.pairing import label_key

PAGE_SIZE = 24


class Page(NamedTuple):
    images: list[Image]
    has_previous: bool
    has_next: bool


def page_of(images: QuerySet[Image], after: str, before: str) -> Page:
    if before:
        found = list(images.filter(name__lt=before).order_by("-name")[: PAGE_SIZE + 1])
        if len(found) > PAGE_SIZE:
            return Page(found[PAGE_SIZE - 1 :: -1], has_previous=True, has_next=True)
        after = ""
    found = list(images.filter(name__gt=after).order_by("name")[: PAGE_SIZE + 1])
    if after and not found:
        return page_of(images, "", "")
    return Page(found[:PAGE_SIZE], bool(after), len(found) > PAGE_SIZE)


class Filters(forms.Form):
    name = forms.CharField(label="File name", required=False, max_length=500)
    label = forms.CharField(required=False, max_length=200)
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", "All photos"),
            ("paired", "With pairs"),
            ("unpaired", "Without pairs"),
            ("detected", "Model-labelled"),
        ],
    )
    # The page's links carry these. The form does not, so a new filter starts from the beginning.
    after = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)
    before = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)

    def chosen(self, name: str) -> str:
        """A value that is not valid is left out, and the form says why."""
        self.is_valid()
        return str(self.cleaned_data.get(name, ""))

    @property
    def narrows(self) -> bool:
        return any(map(self.chosen, ("name", "label", "show")))

    def apply(self, study: Study) -> QuerySet[Image]:
        images = study.images.all()
        regions = Region.objects.filter(image=OuterRef("pk"))
        has_pairs = Exists(Pair.objects.filter(image=OuterRef("pk")))
        if name := self.chosen("name"):
            images = images.filter(name__icontains=name)
        if label := self.chosen("label"):
            images = images.filter(Exists(_labelled(regions, study, label)))
        conditions = {
            "paired": has_pairs,
            "unpaired": ~has_pairs,
            "detected": Exists(regions.exclude(score=None)),
        }
        show = self.chosen("show")
        return images.filter(conditions[show]) if show else images


def _labelled(regions: QuerySet[Region], study: Study, typed: str) -> QuerySet[Region]:
    """By the label itself, whatever its case and spacing, or by the name that annotators read."""
    key = label_key(typed)
    named = [label for label in study.label_names if label_key(study.phrasing.name(label)) == key]
    stored_key: Func = Lower("label")
    for gap in " _-":
        stored_key = Replace(stored_key, Value(gap))
    # SQLite lowers only ASCII letters, hence the labels as they are written too.
    return regions.alias(key=stored_key).filter(
        Q(key__in=[key, *map(label_key, named)]) | Q(label__in=[typed, *named])
    )
