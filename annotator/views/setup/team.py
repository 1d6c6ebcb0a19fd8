"""The researchers on a study: roles, invitations and password resets."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect

from annotator.models import Role
from annotator.services import sign_in_links, team
from annotator.services.access import role_in
from annotator.services.accounts import may_reset_password
from annotator.views.base import StudyRequest, study_page
from annotator.views.people.base import posted, reporting
from annotator.views.people.forms import InviteeForm
from annotator.views.setup.base import render_setup

_ROLES = {
    Role.READER: "Reader: sees results and downloads data",
    Role.REVIEWER: "Reviewer: also judges annotators, settles disputes and marks gold",
    Role.OWNER: "Owner: also sets the study up, and alone sees platform ids",
}
_NEW_ROLES: dict[str, Role | None] = {"none": None, **{str(role.value): role for role in Role}}


class InviteForm(InviteeForm):
    role = forms.TypedChoiceField(
        choices=list(_ROLES.items()), coerce=int, initial=Role.READER, widget=forms.RadioSelect
    )


@study_page(Role.OWNER, methods=("GET", "POST"))
def team_page(request: StudyRequest) -> HttpResponse:
    form = InviteForm(posted(request))
    if not form.is_valid():
        return _render(request, 400 if form.errors else 200, invite=form)
    invitee, given = form.cleaned_data["invitee"], Role(form.cleaned_data["role"])
    link = team.invite(request.study, given, invitee=invitee, issuer=request.user)
    return _render(request, 200, link=link, invitee=invitee)


@study_page(Role.OWNER, methods=("POST",))
def role(request: StudyRequest, user_id: int) -> HttpResponse:
    user = team.find_member(request.study, user_id).user
    if request.POST.get("role") not in _NEW_ROLES:
        return HttpResponseBadRequest("There is no such role.")
    new = _NEW_ROLES[request.POST["role"]]
    outcome = f"has the role of {new.label.lower()}" if new else "has left the study"
    with reporting(request, f"{user} {outcome}."):
        team.set_role(request.study, user_id, new)
    if role_in(request.study, request.user) != Role.OWNER:
        return redirect("home")
    return redirect("setup-team", request.study.slug)


@study_page(Role.OWNER, methods=("POST",))
def reset(request: StudyRequest, user_id: int) -> HttpResponse:
    user = team.find_member(request.study, user_id).user
    link = sign_in_links.reset_link(user, issuer=request.user)
    return _render(request, 200, link=link, reset_for=user)


@study_page(Role.OWNER, methods=("POST",))
def cancel(request: StudyRequest, invitation_id: int) -> HttpResponse:
    team.cancel_invitation(request.study, invitation_id)
    messages.success(request, "The invitation no longer works.")
    return redirect("setup-team", request.study.slug)


def _render(request: StudyRequest, status: int, **context: Any) -> HttpResponse:
    members = request.study.memberships.select_related("user").order_by("-role", "user__username")
    shared = {
        "invite": InviteForm(),
        "members": [(member, may_reset_password(request.user, member.user)) for member in members],
        "roles": list(Role),
        "invitations": team.open_invitations(request.study),
    }
    return render_setup(request, "setup-team", shared | context, status)
