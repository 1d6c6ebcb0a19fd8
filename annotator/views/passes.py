"""A participant's token in a cookie, for what a browser fetches by itself: pages and photos."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

_MAX_AGE_SECONDS = 90 * 24 * 3600


def _name(study_id: int) -> str:
    return f"locative_pass_{study_id}"


def remembered_pass(request: HttpRequest, study_id: int) -> str:
    return request.COOKIES.get(_name(study_id), "")


def remember_pass(response: HttpResponseBase, study_id: int, token: str) -> None:
    response.set_cookie(
        _name(study_id),
        token,
        max_age=_MAX_AGE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget_pass(response: HttpResponseBase, study_id: int) -> None:
    response.delete_cookie(_name(study_id))
