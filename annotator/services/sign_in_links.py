"""One-time links that sign a user in: the first administrator's, and password resets."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from annotator.database import writing
from annotator.errors import NotAllowed, NotFound
from annotator.links import absolute_url
from annotator.models.accounts import SignInLink
from annotator.models.secrets import digest, new_secret
from annotator.services.accounts import administrator, may_reset_password

LIFETIME = timedelta(hours=24)
_GONE = "This link has been used, has expired or was replaced. Ask for a new one."


def admin_link(name: str | None = None, *, promote: bool = False) -> str:
    """The address that signs an administrator in, who is made if there is none."""
    return shell_link(administrator(name, promote=promote))


def shell_link(user: User) -> str:
    """For commands only: it signs the user in without a new password."""
    return _issue(user, issuer=None)


def reset_link(user: User, *, issuer: User) -> str:
    if not may_reset_password(issuer, user):
        raise NotAllowed(
            "This account reaches further than your own studies, so only an administrator "
            "can reset its password."
        )
    return _issue(user, issuer)


def find_link(secret: str) -> SignInLink:
    """Looking does not use the link up: chat programs and mail scanners look too."""
    links = SignInLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    link = links.filter(digest=digest(secret)).select_related("user", "issuer").first()
    # Asked again, as the account may have joined other studies since the link was made.
    if link is None or (link.issuer and not may_reset_password(link.issuer, link.user)):
        raise NotFound(_GONE)
    return link


def use_link(link: SignInLink, new_password: str = "") -> User:
    user = link.user
    if new_password:
        user.set_password(new_password)  # slow, so outside the transaction
    elif link.issuer:
        # Otherwise the issuer could act as the user without their ever noticing.
        raise NotAllowed("Choose a new password.")
    with writing():
        if not SignInLink.objects.filter(digest=link.digest).delete()[0]:
            raise NotFound(_GONE)
        if new_password:
            user.save(update_fields=["password"])
        if link.issuer:
            # Whoever had the account before must not keep a way in.
            user.api_tokens.all().delete()
    return user


def _issue(user: User, issuer: User | None) -> str:
    secret = new_secret()
    fields = {"issuer": issuer, "digest": digest(secret), "expires_at": timezone.now() + LIFETIME}
    with writing():
        SignInLink.objects.update_or_create(user=user, defaults=fields)
    return absolute_url(f"/sign-in/{secret}/")
