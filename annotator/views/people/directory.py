"""The administrators' list of all accounts."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotator.models import Role
from annotator.services import accounts, sign_in_links, team
from annotator.views.people.base import UserRequest, posted, reporting, user_page
from annotator.views.people.forms import InviteeForm

PAGE_SIZE = 100


@user_page("GET", "POST", administrators_only=True)
def people(request: UserRequest) -> HttpResponse:
    form = InviteeForm(posted(request))
    if not form.is_valid():
        return _render(request, 400 if form.errors else 200, form=form)
    invitee = form.cleaned_data["invitee"]
    link = team.invite(None, Role.OWNER, invitee=invitee, issuer=request.user)
    return _render(request, 200, link=link, invitee=invitee)


@user_page("POST", administrators_only=True)
def reset(request: UserRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    link = sign_in_links.reset_link(user, issuer=request.user)
    return _render(request, 200, link=link, reset_for=user)


@user_page("POST", administrators_only=True)
def switch(request: UserRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    active = request.POST.get("active") == "yes"
    with reporting(request, f"The account {user} is switched {'on' if active else 'off'}."):
        accounts.set_active(user, active=active, by=request.user)
    return redirect("people")


@user_page("POST", administrators_only=True)
def cancel(request: UserRequest, invitation_id: int) -> HttpResponse:
    team.cancel_invitation(None, invitation_id)
    messages.success(request, "The invitation no longer works.")
    return redirect("people")


def _render(request: UserRequest, status: int, **context: Any) -> HttpResponse:
    users = User.objects.annotate(studies=Count("memberships")).order_by(Lower("username"))
    shared = {
        "form": InviteeForm(),
        "page": Paginator(users, PAGE_SIZE).get_page(request.GET.get("page")),
        "invitations": team.open_invitations(None),
    }
    return render(request, "people/directory.html", shared | context, status=status)
