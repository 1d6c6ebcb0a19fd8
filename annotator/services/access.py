"""Who may see which study."""

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet

from annotator.database import run, writing
from annotator.errors import NotAllowed, NotFound
from annotator.models import Membership, Role, Study
from annotator.models.accounts import ApiToken
from annotator.models.jobs import studies_being_deleted
from annotator.models.secrets import digest, new_secret
from annotator.services.queue.answering import Caller

Visitor = User | AnonymousUser

_PASS = "SELECT participant_id, id FROM annotator_pass WHERE digest = %s"
_IN_STUDY = """
    SELECT 1 FROM annotator_participant p JOIN annotator_study s ON s.id = p.study_id
    WHERE p.id = %s AND s.slug = %s"""


def role_in(study: Study, user: Visitor) -> Role | None:
    if not isinstance(user, User) or not user.is_active:
        return None
    if user.is_superuser:
        return Role.OWNER
    role = study.memberships.filter(user=user).values_list("role", flat=True).first()
    return Role(role) if role else None


def studies_of(user: Visitor) -> QuerySet[Study]:
    if not isinstance(user, User):
        return Study.objects.none()
    studies = Study.objects.exclude(pk__in=studies_being_deleted())
    return studies if user.is_superuser else studies.filter(memberships__user=user)


def study_for(user: Visitor, slug: str, needed: Role = Role.READER) -> tuple[Study, Role]:
    """The study and the user's role in it. Outsiders cannot even tell that it exists."""
    study = Study.objects.filter(slug=slug).first()
    role = role_in(study, user) if study else None
    if study is None or role is None:
        raise NotFound(f"You have no study “{slug}”.")
    if role < needed:
        raise NotAllowed(f"This needs the {needed.label.lower()} role in the study.")
    return study, role


def grant(study: Study, user: User, role: Role) -> None:
    """Give at least this role; a higher one is kept."""
    with writing():
        Membership.objects.get_or_create(study=study, user=user, defaults={"role": role})
        Membership.objects.filter(study=study, user=user, role__lt=role).update(role=role)


def issue_token(user: User, name: str) -> str:
    """A new API token. Only its hash is stored, so this is the one chance to show it."""
    token = new_secret()
    with writing():
        ApiToken.objects.create(user=user, name=name, digest=digest(token))
    return token


def user_with_token(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest(token), is_active=True).first()


def caller_with_token(token: str) -> Caller | None:
    rows = run(_PASS, [digest(token)])
    return Caller(*rows[0]) if rows else None


def is_in_study(caller: Caller, slug: str) -> bool:
    return bool(run(_IN_STUDY, [caller.participant_id, slug]))
