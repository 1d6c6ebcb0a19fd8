"""One image: its description, the options, its objects and its pairs."""

from dataclasses import asdict

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse

from annotator.models import Role
from annotator.reports.descriptions import Describer, find_image, is_english, options_from
from annotator.reports.review.sheets import sheets_for
from annotator.views.base import StudyRequest, render_study, study_page
from annotator.views.images.wording import Wording
from predictor.midge.options import AMOUNT_STYLES, LENGTHS, SELECTIONS, Options

PAIRS_A_PAGE = 20
_MOST_CANDIDATES = 12


class OptionsForm(forms.Form):
    length = forms.TypedChoiceField(choices=LENGTHS.items(), coerce=int)
    selection = forms.ChoiceField(label="Choose", choices=SELECTIONS.items())
    amounts = forms.ChoiceField(choices=AMOUNT_STYLES.items())
    min_confidence = forms.FloatField(
        label="Least score",
        min_value=0,
        max_value=1,
        required=False,
        widget=forms.NumberInput({"step": "any"}),
    )
    guess = forms.BooleanField(label="Guess verbs and settings", required=False)
    keep_labels = forms.BooleanField(label="Keep the labels’ words", required=False)
    no_colours = forms.BooleanField(label="No colours", required=False)


@study_page(Role.READER)
def image(request: StudyRequest, image_id: int) -> HttpResponse:
    study = request.study
    shown = find_image(study, image_id)
    form = OptionsForm(asdict(Options()) | request.GET.dict())
    status = 200 if form.is_valid() else 400  # the options that are valid still apply
    chosen = form.cleaned_data
    describer = Describer(study, options_from(chosen), colours=not chosen["no_colours"])
    [described] = describer.some([shown])
    if not described.is_model_labelled and "min_confidence" not in form.errors:
        del form.fields["min_confidence"]
    pair_ids = shown.pairs.order_by("couple", "subject__number").values_list("pk", flat=True)
    page = Paginator(pair_ids, PAIRS_A_PAGE).get_page(request.GET.get("page"))
    images = study.images.values_list("pk", flat=True)
    wording = Wording(described)
    objects = {int(item["id"]): item for item in wording.objects}
    context = {
        "image": shown,
        "previous": images.filter(name__lt=shown.name).order_by("-name").first(),
        "next": images.filter(name__gt=shown.name).order_by("name").first(),
        "form": form,
        "described": described,
        "wording": wording,
        "candidates": list(described.description.others())[:_MOST_CANDIDATES],
        "has_photo": bool(shown.file) and not describer.report.skipped,
        "is_english": is_english(study),
        "page": page,
        "pairs": [
            (sheet, objects[sheet.pair.subject.number], objects[sheet.pair.object.number])
            for sheet in sheets_for(study, list(page))
        ],
    }
    return render_study(request, "images/image.html", context, status)
