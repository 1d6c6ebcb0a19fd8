"""One's own password and API tokens."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotator.database import writing
from annotator.links import absolute_url
from annotator.services import access, accounts
from annotator.views.people.base import UserRequest, posted, user_page
from annotator.views.people.forms import ChangePasswordForm, NewPasswordForm, TokenForm


@user_page("GET", "POST")
def account(request: UserRequest) -> HttpResponse:
    form = _password_form(request, posted(request))
    if not form.is_valid():
        return _render(request, 400 if form.errors else 200, password_form=form)
    user = form.save(commit=False)
    with writing():
        user.save(update_fields=["password"])
        update_session_auth_hash(request, user)
    messages.success(request, "Your password is set. Other browsers have been signed out.")
    return redirect("account")


@user_page("POST")
def new_token(request: UserRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _render(request, 400, token_form=form)
    return _render(request, 200, token=access.issue_token(request.user, form.cleaned_data["name"]))


@user_page("POST")
def revoke_token(request: UserRequest, token_id: int) -> HttpResponse:
    accounts.revoke_token(request.user, token_id)
    messages.success(request, "The token no longer works.")
    return redirect("account")


def _password_form(request: UserRequest, data: Any = None) -> ChangePasswordForm | NewPasswordForm:
    if request.user.has_usable_password():
        return ChangePasswordForm(request, request.user, data)
    return NewPasswordForm(request.user, data)


def _render(request: UserRequest, status: int, **context: Any) -> HttpResponse:
    shared = {
        "password_form": _password_form(request),
        "token_form": TokenForm(),
        "tokens": request.user.api_tokens.order_by("pk"),
        "api_url": absolute_url("/api/studies/"),
    }
    return render(request, "people/account.html", shared | context, status=status)
