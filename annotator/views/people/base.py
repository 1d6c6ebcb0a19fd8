"""What the pages outside a study share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from annotator.errors import Conflict, NotFound
from annotator.views.base import View, refusals_as_pages


class UserRequest(HttpRequest):
    user: User


def user_page(*methods: str, administrators_only: bool = False) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @never_cache
        @login_required
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else methods)
        @wraps(view)
        def authorised(request: UserRequest, **arguments: Any) -> HttpResponseBase:
            if administrators_only and not request.user.is_superuser:
                raise PermissionDenied("This page is for administrators.")
            with refusals_as_pages():
                return view(request, **arguments)

        return authorised

    return decorate


@contextmanager
def reporting(request: HttpRequest, success: str) -> Iterator[None]:
    """Put on the next page that the action worked, or what stood in its way."""
    try:
        yield
    except Conflict as error:
        messages.error(request, str(error))
    else:
        messages.success(request, success)


def posted(request: HttpRequest) -> Any:
    """A form's data: None, which leaves the form unbound, unless this is a POST."""
    return request.POST if request.method == "POST" else None


def render_dead_link(request: HttpRequest, error: NotFound) -> HttpResponse:
    return render(request, "people/dead_link.html", {"reason": error}, status=404)
