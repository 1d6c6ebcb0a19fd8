"""What the pages of a study share: authorisation and tabs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from annotator.errors import NotAllowed, NotFound
from annotator.models import Role, Study
from annotator.services.access import study_for

# Label, path under the study's own, and the role that sees the tab.
_TABS = (
    ("Overview", "", Role.READER),
    ("Agreement", "agreement/", Role.READER),
    ("Prepositions", "prepositions/", Role.READER),
    ("Annotators", "annotators/", Role.REVIEWER),
    ("Pairs", "pairs/", Role.READER),
    ("Adjudicate", "adjudicate/", Role.REVIEWER),
    ("Model", "model/", Role.READER),
    ("Photos", "photos/", Role.READER),
    ("Data", "data/", Role.READER),
    ("Participants", "participants/", Role.OWNER),
    ("Set-up", "setup/", Role.OWNER),
)


class StudyRequest(HttpRequest):
    user: User
    study: Study
    role: Role


class Tab(NamedTuple):
    label: str
    url: str
    current: bool


View = Callable[..., HttpResponseBase]


@contextmanager
def refusals_as_pages() -> Iterator[None]:
    try:
        yield
    except NotFound as error:
        raise Http404(str(error)) from error
    except NotAllowed as error:
        raise PermissionDenied(str(error)) from error


def study_page(needed: Role, methods: tuple[str, ...] = ("GET",)) -> Callable[[View], View]:
    """Make a view for ``studies/<slug>/...``: it gets a StudyRequest, and not the slug."""

    def decorate(view: View) -> View:
        @never_cache
        @login_required
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else methods)
        @wraps(view)
        def authorised(request: StudyRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            with refusals_as_pages():
                request.study, request.role = study_for(request.user, slug, needed)
                return view(request, **arguments)

        return authorised

    return decorate


def render_study(
    request: StudyRequest, template: str, context: dict[str, Any] | None = None, status: int = 200
) -> HttpResponse:
    root = f"/studies/{request.study.slug}/"
    section = "".join(request.path.removeprefix(root).partition("/")[:2])
    shared = {
        "study": request.study,
        "can_review": request.role >= Role.REVIEWER,
        "is_owner": request.role >= Role.OWNER,
        "tabs": [
            Tab(label, root + path, path == section)
            for label, path, needed in _TABS
            if request.role >= needed
        ],
    }
    return render(request, template, shared | (context or {}), status=status)
