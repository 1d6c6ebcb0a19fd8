"""A researcher's studies, and starting a new one."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, Subquery, Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotator.models import Image, Role
from annotator.services.access import studies_of
from annotator.services.accounts import may_create_studies
from annotator.services.studies import create_study
from annotator.views.people.base import UserRequest, posted, user_page


class NewStudyForm(forms.Form):
    title = forms.CharField(
        max_length=200,
        help_text="Annotators see it too.",
        widget=forms.TextInput({"autofocus": True, "dir": "auto"}),
    )
    preset = forms.ChoiceField(
        label="Start from",
        choices=[
            ("english", "English: the 38 prepositions of Muscat and Belz"),
            ("french", "French, with articles and contractions"),
        ],
        initial="english",
        widget=forms.RadioSelect,
        help_text="You can rewrite the words and the sentence afterwards, in any language.",
    )


@user_page("GET")
def home(request: UserRequest) -> HttpResponse:
    user = request.user
    roles = dict(user.memberships.values_list("study_id", "role"))
    photos = Image.objects.filter(study=OuterRef("pk")).values("study").annotate(n=Count("pk"))
    studies = studies_of(user).only("slug", "title", "state", "simulated").order_by("-pk")
    counted = studies.annotate(
        photos=Subquery(photos.values("n")),
        people=Count("participants"),
        answered=Sum("participants__answered"),
    )
    context = {
        "studies": [
            (study, Role.OWNER if user.is_superuser else Role(roles[study.pk])) for study in counted
        ],
        "may_create": may_create_studies(user),
    }
    return render(request, "people/home.html", context)


@user_page("GET", "POST")
def new_study(request: UserRequest) -> HttpResponse:
    if not may_create_studies(request.user):
        raise PermissionDenied("Ask an administrator for an invitation to create studies.")
    form = NewStudyForm(posted(request))
    if form.is_valid():
        return redirect("setup", create_study(request.user, form.cleaned_data).slug)
    status = 400 if form.errors else 200
    return render(request, "people/new_study.html", {"form": form}, status=status)
