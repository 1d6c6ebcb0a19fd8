"""Researchers' accounts, and what each may do beyond a single study."""

from itertools import count

from django.contrib.auth.models import Permission, User
from django.core.exceptions import ValidationError

from annotator.database import writing
from annotator.errors import Conflict, NotFound
from annotator.models import Role
from predictor.errors import InputError


def find_user(name: str) -> User | None:
    """Letter case does not tell accounts apart."""
    name = User.normalize_username(name.strip())
    users = User.objects.order_by("pk")
    return users.filter(username=name).first() or users.filter(username__iexact=name).first()


def new_user(name: str, password_hash: str = "") -> User:
    """Without a password, the account can be reached only by a link or a token."""
    user = User(username=User.normalize_username(name.strip()), password=password_hash)
    if not password_hash:
        user.set_unusable_password()
    try:
        user.clean_fields()
    except ValidationError as error:
        raise InputError(
            f"“{name[:150]}” cannot be a username: use 1 to 150 letters, digits and @ . + - _"
        ) from error
    with writing():
        if find_user(name):
            raise Conflict(f"The username “{user.username}” is taken.")
        user.save()
    return user


def free_name(stem: str) -> str:
    names = (f"{stem}{number if number > 1 else ''}" for number in count(1))
    return next(name for name in names if not find_user(name))


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def administrator(name: str | None = None, *, promote: bool = False) -> User:
    """The administrator of this name or, with no name, the first; made if there is none."""
    with writing():
        if name is None:
            if first := User.objects.filter(is_superuser=True, is_active=True).order_by("pk")[:1]:
                return first[0]
            name = free_name("admin")
        user = find_user(name)
        if user and not (promote or (user.is_superuser and user.is_active)):
            # Anyone who is invited picks their own name, "admin" included.
            raise Conflict(
                f"“{user.username}” is not an active administrator. Add --promote to make them "
                "one; their API tokens will then reach every study."
            )
        user = user or new_user(name)
        user.is_superuser = user.is_staff = user.is_active = True
        user.save()
    return user


def may_create_studies(user: User) -> bool:
    """Administrators, those they invited to, and owners. Readers and reviewers may not."""
    owns_one = user.memberships.filter(role=Role.OWNER)
    return user.has_perm("annotator.add_study") or owns_one.exists()


def allow_creating_studies(user: User) -> None:
    right = Permission.objects.get(content_type__app_label="annotator", codename="add_study")
    with writing():
        user.user_permissions.add(right)


def may_reset_password(issuer: User, user: User) -> bool:
    """A reset hands over the account, so it must reach nothing that the issuer does not own."""
    if issuer.pk == user.pk or not (issuer.is_active and user.is_active):
        return False
    if issuer.is_superuser:
        return True
    if user.is_superuser or user.is_staff:
        return False
    theirs = set(user.memberships.values_list("study_id", flat=True))
    owned = set(issuer.memberships.filter(role=Role.OWNER).values_list("study_id", flat=True))
    return bool(theirs) and theirs <= owned


def set_active(user: User, *, active: bool, by: User) -> None:
    """Switch an account off or on. Off ends its sessions, tokens and links at once."""
    if user.pk == by.pk:
        raise Conflict("You cannot switch off your own account.")
    with writing():
        User.objects.filter(pk=user.pk).update(is_active=active)


def revoke_token(user: User, token_id: int) -> None:
    with writing():
        if not user.api_tokens.filter(pk=token_id).delete()[0]:
            raise NotFound("You have no such token.")
