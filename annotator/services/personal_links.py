"""Inviting participants one by one."""

from collections.abc import Iterable

from annotator.database import writing
from annotator.errors import NotAllowed
from annotator.models import Study
from annotator.models.invitations import PersonalLink
from annotator.services import joining
from annotator.services.queue.places import lock_ledger
from predictor.errors import InputError

MAX_LINKS_AT_ONCE = 2000


def make_links(study: Study, names: Iterable[str]) -> list[PersonalLink]:
    """A link for each name, which becomes that participant's id. A known name keeps its link."""
    wanted = list(dict.fromkeys(joining.checked_id(study, name) for name in names if name.strip()))
    if len(wanted) > MAX_LINKS_AT_ONCE:
        raise InputError(f"Invite at most {MAX_LINKS_AT_ONCE:,} people at a time.")
    with writing():
        lock_ledger(study.pk)
        links = {link.name: link for link in study.personal_links.select_related("participant")}
        new = [PersonalLink(study=study, pending_name=name) for name in wanted if name not in links]
        links |= {link.name: link for link in PersonalLink.objects.bulk_create(new)}
    return [links[name] for name in wanted]


def link_with_key(key: str) -> PersonalLink:
    links = PersonalLink.objects.select_related("study", "participant")
    link = links.filter(key=key, participant__withdrawn_at=None).first()
    if link is None:
        raise NotAllowed("This invitation is not valid.")
    return link


def accept(link: PersonalLink) -> str:
    """A token for the invited person, who has just consented."""
    study = link.study
    with writing():
        lock_ledger(study.pk)
        link = link_with_key(link.key)
        if link.participant is None:
            known = study.participants.filter(external_id=link.pending_name).first()
            link.participant = known or joining.new_participant(study, link.pending_name)
            link.pending_name = ""
            link.save()
        # Unlike an id, the link is a secret, so whoever holds it may also withdraw.
        return joining.issue_pass(link.participant, is_first=True)
