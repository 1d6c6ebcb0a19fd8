"""Who works on a study: invitations and roles."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from annotator.database import writing
from annotator.errors import Conflict, NotAllowed, NotFound
from annotator.links import absolute_url
from annotator.models import Membership, Role, Study
from annotator.models.accounts import Invitation
from annotator.models.secrets import digest, new_secret
from annotator.services import accounts
from annotator.services.access import grant, role_in
from annotator.services.queue.places import lock_ledger

LIFETIME = timedelta(days=7)
_GONE = "This invitation has been used, has expired or was cancelled. Ask for a new one."


def invite(study: Study | None, role: Role, *, invitee: str, issuer: User) -> str:
    """The link to pass on. Nobody is put in a study without accepting."""
    if not _may_invite(issuer, study):
        raise NotAllowed("You may not invite people here.")
    secret = new_secret()
    with writing():
        Invitation.objects.filter(expires_at__lt=timezone.now()).delete()
        Invitation.objects.create(
            study=study,
            role=role,
            invitee=invitee,
            issuer=issuer,
            digest=digest(secret),
            expires_at=timezone.now() + LIFETIME,
        )
    return absolute_url(f"/invitations/{secret}/")


def open_invitations(study: Study | None) -> QuerySet[Invitation]:
    return Invitation.objects.filter(study=study, expires_at__gt=timezone.now()).order_by("pk")


def cancel_invitation(study: Study | None, invitation_id: int) -> None:
    with writing():
        if not Invitation.objects.filter(study=study, pk=invitation_id).delete()[0]:
            raise NotFound("There is no such invitation.")


def find_invitation(secret: str) -> Invitation:
    invitations = Invitation.objects.filter(digest=digest(secret), expires_at__gt=timezone.now())
    invitation = invitations.select_related("study", "issuer").first()
    # An owner who has been removed must not come back through a link they kept.
    if invitation is None or not _may_invite(invitation.issuer, invitation.study):
        raise NotFound(_GONE)
    return invitation


def has_all_it_gives(invitation: Invitation, user: User) -> bool:
    if invitation.study is None:
        return user.has_perm("annotator.add_study")
    return (role_in(invitation.study, user) or 0) >= invitation.role


def accept(invitation: Invitation, user: User) -> User:
    """``user`` may be unsaved: a newcomer's account is made along with accepting."""
    with writing():
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise NotFound(_GONE)
        if user.pk is None:
            user = accounts.new_user(user.username, user.password)
        if invitation.study:
            grant(invitation.study, user, Role(invitation.role))
        else:
            accounts.allow_creating_studies(user)
    return user


def find_member(study: Study, user_id: int) -> Membership:
    if member := study.memberships.select_related("user").filter(user_id=user_id).first():
        return member
    raise NotFound("There is no such person in this study.")


def set_role(study: Study, user_id: int, role: Role | None) -> None:
    """Change a member's role; None takes them out of the study."""
    with writing():
        lock_ledger(study.pk)  # so that two owners cannot step down at once
        member = find_member(study, user_id)
        others = study.memberships.filter(role=Role.OWNER, user__is_active=True)
        if member.role == Role.OWNER and role != Role.OWNER:
            if not others.exclude(pk=member.pk).exists():
                raise Conflict("A study needs an owner. Make someone else an owner first.")
            study.invitations.filter(issuer=member.user).delete()
        if role is None:
            member.delete()
        else:
            member.role = role
            member.save(update_fields=["role"])


def _may_invite(user: User, study: Study | None) -> bool:
    return role_in(study, user) == Role.OWNER if study else user.is_active and user.is_superuser
