"""Accepting an invitation to work on a study, with an account or with a new one."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from annotator.database import writing
from annotator.errors import Conflict, NotFound
from annotator.models.accounts import Invitation
from annotator.services import team
from annotator.views.people.base import posted, render_dead_link
from annotator.views.people.forms import NewAccountForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        found = team.find_invitation(secret)
        if isinstance(request.user, User):
            return _for_known(request, found, request.user)
        return _for_newcomer(request, found)
    except NotFound as error:
        return render_dead_link(request, error)


def _for_known(request: HttpRequest, found: Invitation, user: User) -> HttpResponse:
    # An owner who tries their own link must not use it up.
    is_needless = team.has_all_it_gives(found, user)
    if request.method == "POST" and not is_needless:
        team.accept(found, user)
        return _welcome(request, found)
    context = {"invitation": found, "is_needless": is_needless}
    return render(request, "people/invitation.html", context)


def _for_newcomer(request: HttpRequest, found: Invitation) -> HttpResponse:
    form = NewAccountForm(posted(request))
    if form.is_valid():
        try:
            user = team.accept(found, form.save(commit=False))
        except Conflict as error:
            form.add_error("username", str(error))
        else:
            with writing():
                login(request, user)
            return _welcome(request, found)
    context = {"invitation": found, "form": form}
    return render(request, "people/invitation.html", context, status=400 if form.errors else 200)


def _welcome(request: HttpRequest, found: Invitation) -> HttpResponse:
    joined = f"You have joined “{found.study}”." if found.study else "You can now create studies."
    messages.success(request, joined)
    return redirect("home")
