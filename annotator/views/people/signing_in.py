"""Signing in, by password or by a one-time link."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from annotator.database import writing
from annotator.errors import NotFound
from annotator.services import accounts, sign_in_links
from annotator.views.people.base import render_dead_link
from annotator.views.people.forms import NewPasswordForm, SignInForm


class SignIn(LoginView):
    template_name = "people/sign_in.html"
    authentication_form = SignInForm
    http_method_names = ["get", "head", "post"]

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(is_new=not accounts.has_administrator(), **context)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        with writing():
            return super().form_valid(form)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many"):
            response.status_code = 429
        return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def by_link(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        link = sign_in_links.find_link(secret)
        is_post = request.method == "POST"
        sets_password = is_post and (link.issuer is not None or "new_password1" in request.POST)
        form = NewPasswordForm(link.user, request.POST if sets_password else None)
        if not is_post or form.errors:
            context = {"link": link, "form": form}
            return render(request, "people/link.html", context, status=400 if is_post else 200)
        password = form.cleaned_data["new_password1"] if sets_password else ""
        user = sign_in_links.use_link(link, password)
    except NotFound as error:
        return render_dead_link(request, error)
    with writing():
        login(request, user)
    if password:
        messages.success(request, f"Your password is set. Your username is {user.username}.")
    return redirect("home")
