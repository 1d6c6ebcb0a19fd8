"""Bearer tokens: a researcher's for reading and managing, a participant's for annotating."""

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from annotator.services.access import caller_with_token, user_with_token
from annotator.services.queue.answering import Caller


def bearer_token(request: HttpRequest | Request) -> str | None:
    scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(token).strip() if scheme.lower() == "bearer" else None


class _Bearer(BaseAuthentication):
    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenAuthentication(_Bearer):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        token = bearer_token(request)
        if token is None:
            return None
        if user := user_with_token(token):
            return user, None
        raise AuthenticationFailed("This is not a researcher's API token, or it was revoked.")


class PassAuthentication(_Bearer):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Caller]:
        if caller := caller_with_token(bearer_token(request) or ""):
            return AnonymousUser(), caller
        raise AuthenticationFailed("Send a participant's token as “Authorization: Bearer TOKEN”.")
