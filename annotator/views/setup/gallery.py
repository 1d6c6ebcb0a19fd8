"""The photos with their boxes, to check before anyone is asked about them."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse

from annotator.models import Image, Pair, Region, Role, Study
from annotator.services.studies.meaning import labels_of
from annotator.views.base import StudyRequest, render_study, study_page
from predictor.pairing import label_key

PAGE_SIZE = 24
_MOST_BOXES = 12  # more would hide the photo; its own page shows them all


class Filters(forms.Form):
    name = forms.CharField(label="File name", required=False)
    label = forms.CharField(required=False)
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", "All photos"),
            ("paired", "With pairs"),
            ("unpaired", "Without pairs"),
            ("detected", "Model-labelled"),
        ],
    )

    def apply(self, study: Study) -> QuerySet[Image]:
        chosen = self.cleaned_data if self.is_valid() else {}
        images = study.images.order_by("name")
        regions = Region.objects.filter(image=OuterRef("pk"))
        has_pairs = Exists(Pair.objects.filter(image=OuterRef("pk")))
        if name := chosen.get("name"):
            images = images.filter(name__icontains=name)
        if label := chosen.get("label"):
            images = images.filter(Exists(regions.filter(label__in=_labels_like(study, label))))
        conditions = {
            "paired": has_pairs,
            "unpaired": ~has_pairs,
            "detected": Exists(regions.exclude(score=None)),
        }
        return images.filter(conditions[chosen["show"]]) if chosen.get("show") else images


@study_page(Role.READER)
def gallery(request: StudyRequest) -> HttpResponse:
    study = request.study
    filters = Filters(request.GET)
    page = Paginator(filters.apply(study), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "filters": filters,
        "page": page,
        "cards": _cards(study, list(page)),
        "has_photos": page.paginator.count > 0 or study.images.exists(),
    }
    return render_study(request, "setup/gallery.html", context)


def _labels_like(study: Study, typed: str) -> list[str]:
    """By the label itself, or by the name that annotators read."""
    return [
        label
        for label in labels_of(study)
        if label_key(typed) in (label_key(label), label_key(study.phrasing.name(label)))
    ]


def _cards(study: Study, images: list[Image]) -> list[dict[str, Any]]:
    regions: dict[int, list[Region]] = {image.pk: [] for image in images}
    for region in Region.objects.filter(image__in=images).order_by("number"):
        regions[region.image_id].append(region)
    asked = Pair.objects.filter(image__in=images).exclude(role=Pair.Role.WITHDRAWN)
    paired: set[int] = set()
    couples: dict[int, set[int]] = {image.pk: set() for image in images}
    for image_id, couple, *ends in asked.values_list("image", "couple", "subject", "object"):
        paired.update(ends)
        couples[image_id].add(couple)
    return [
        {
            "image": image,
            "boxes": _boxes(study, regions[image.pk], paired),
            "objects": len(regions[image.pk]),
            "pairs": len(couples[image.pk]),
            "is_detected": any(region.score is not None for region in regions[image.pk]),
        }
        for image in images
    ]


def _boxes(study: Study, regions: list[Region], paired: set[int]) -> list[dict[str, Any]]:
    """Paired objects take the annotation screen's two colours in turn; the rest are white."""
    shown = sorted(regions, key=lambda region: region.pk not in paired)[:_MOST_BOXES]
    return [
        {
            "name": study.phrasing.name(region.label),
            "box": region.plain.box,
            "role": ("subject", "object")[place % 2] if region.pk in paired else "other",
        }
        for place, region in enumerate(shown)
    ]
