"""The photos with their boxes, to check before anyone is asked about them."""

from typing import Any

from django.http import HttpResponse

from annotator.models import Image, Pair, Region, Role, Study
from annotator.reports.descriptions import with_regions
from annotator.views.base import StudyRequest, render_study, study_page
from annotator.views.images.finding import Filters, page_of

_MOST_BOXES = 12  # more would hide the photo; its own page shows them all
_MOST_COUNTED = 1000  # of those that fit a filter


@study_page(Role.READER)
def gallery(request: StudyRequest) -> HttpResponse:
    study, filters = request.study, Filters(request.GET)
    images = filters.apply(study)
    page = page_of(with_regions(images), filters.chosen("after"), filters.chosen("before"))
    if not (page.has_previous or page.has_next):
        count = len(page.images)
    else:
        count = (images[: _MOST_COUNTED + 1] if filters.narrows else images).count()
    is_capped = filters.narrows and count > _MOST_COUNTED
    context = {
        "filters": filters,
        "page": page,
        "count": _MOST_COUNTED if is_capped else count,
        "is_capped": is_capped,
        "cards": _cards(study, page.images),
        "has_photos": count > 0 or study.images.exists(),
    }
    return render_study(request, "images/gallery.html", context)


def _cards(study: Study, images: list[Image]) -> list[dict[str, Any]]:
    regions = {image.pk: list(image.regions.all()) for image in images}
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
