"""Adding photos: the upload, its job's progress, and the report."""

from django import forms
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from annotator.models import Job, Role
from annotator.services.importing import ImportOptions, check_upload_size, queue_upload
from annotator.services.importing.options import split_labels
from annotator.services.importing.uploads import SUFFIXES
from annotator.views.base import StudyRequest, study_page
from annotator.views.people.base import posted
from annotator.views.setup.base import render_setup
from annotator.views.setup.settings_form import SettingsForm, number
from predictor.errors import InputError
from predictor.formats.limits import MAX_SIDE, MAX_UPLOAD_BYTES
from predictor.formats.names import FORMATS

_JOBS_SHOWN = 5


class PairingForm(SettingsForm):
    max_pairs_per_image = number(
        "Most pairs from one photo", "The largest objects are paired first.", min=1
    )
    objects_per_image = number(
        "Only photos with this many objects",
        "Muscat and Belz used 2. Other photos are kept, without pairs.",
        min=2,
        placeholder="Any",
    )


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A zip of photos and their boxes",
        help_text="Pascal VOC, COCO, YOLO, CVAT, LabelMe, Label Studio, a CSV of boxes, or a "
        "Locative export. The format is recognised, and photos you have already are not doubled.",
        widget=forms.FileInput({"accept": ",".join(SUFFIXES), "data-most": MAX_UPLOAD_BYTES}),
    )
    labels = forms.CharField(
        label="Pair only these labels", required=False, help_text="With commas: dog, dining table"
    )
    without_labels = forms.CharField(label="Never pair these labels", required=False)
    min_size = forms.FloatField(
        label="Smallest box to pair, in pixels", required=False, min_value=0, max_value=MAX_SIDE
    )
    format = forms.ChoiceField(
        required=False,
        choices=[("", "Recognise it"), *FORMATS.items()],
        help_text="Needed only if the zip holds several.",
    )
    dry_run = forms.BooleanField(label="Only check the file; add nothing", required=False)

    def options(self) -> ImportOptions:
        given = self.cleaned_data
        return ImportOptions(
            format=given["format"] or None,
            dry_run=given["dry_run"],
            labels=split_labels(given["labels"]),
            without_labels=split_labels(given["without_labels"]),
            min_size=given["min_size"] or 0,
        )


# The CSRF check reads the whole body, so it waits until the sender and the size are known.
@csrf_exempt
@study_page(Role.OWNER, methods=("GET", "POST"))
def upload(request: StudyRequest) -> HttpResponseBase:
    try:
        check_upload_size(int(request.headers.get("Content-Length") or 0))
    except InputError as error:
        return _render(request, UploadForm(), PairingForm(request.study), 413, str(error))
    return _upload(request)


@csrf_protect
def _upload(request: StudyRequest) -> HttpResponse:
    pairing = PairingForm(request.study, posted(request))
    form = UploadForm(posted(request), request.FILES if pairing.is_bound else None)
    if form.is_valid() and pairing.save(tell=lambda _: None):
        try:
            queue_upload(request.study, form.cleaned_data["file"], form.options())
        except InputError as error:
            form.add_error("file", str(error))
        else:
            return redirect("setup-upload", request.study.slug)
    return _render(request, form, pairing, 400 if form.is_bound else 200)


def _render(
    request: StudyRequest, form: UploadForm, pairing: PairingForm, status: int, refusal: str = ""
) -> HttpResponse:
    jobs = request.study.jobs.filter(kind__in=(Job.Kind.IMPORT, Job.Kind.COPY)).order_by("-pk")
    shown = list(jobs[:_JOBS_SHOWN])
    context = {
        "upload": form,
        "pairing": pairing,
        "refusal": refusal,
        "jobs": shown,
        "is_pending": any(job.is_pending for job in shown),
    }
    return render_setup(request, "setup-upload", context, status)
