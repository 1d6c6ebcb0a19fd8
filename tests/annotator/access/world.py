"""Two studies that each have one of everything, and a visitor of each kind."""

from django.conf import settings
from django.test import Client

from annotator.models import Job, Role
from annotator.services import access, accounts, releases, sign_in_links, team
from annotator.services.personal_links import make_links
from annotator.services.progress import Progress
from annotator.services.reviewing import review_study
from tests.support.factories import Annotator, add_images, bearer, make_study, make_user
from tests.support.trained import add_answers, add_scenes, settle


class Lab:
    """A study whose every name starts with ``mark``, so that a leak can be seen."""

    def __init__(self, mark, administrator):
        self.study = study = make_study(f"{mark}-study", completion_code=f"{mark}-code")
        add_images(study, 6, (f"{mark}-table", f"{mark}-lamp"))
        self.team = {role: make_user(study, role, f"{mark}-{role.name}") for role in Role}
        owner, reader = self.team[Role.OWNER], self.team[Role.READER]
        self.participant, self.fellow = (Annotator(study, f"{mark}-worker-{n}") for n in (1, 2))
        task = self.participant.work(limit=2)["tasks"][0]
        pair = study.tasks.get(pk=task["id"]).pair
        add_answers(study, add_scenes(study, 30))
        settle(study)
        review_study(study)
        details = releases.next_details(study, creators=[mark], licence="CC-BY-4.0")
        releases.make_release(study, details, Progress())
        upload = study.jobs.create(kind=Job.Kind.IMPORT, state="failed", error=mark)
        [link] = make_links(study, [f"{mark}-worker-3"])
        access.issue_token(owner, mark)
        invitation = team.invite(study, Role.READER, invitee=mark, issuer=owner)
        reset = sign_in_links.reset_link(reader, issuer=owner)
        team.invite(None, Role.OWNER, invitee="newcomer", issuer=administrator)

        self._arguments = {
            "slug": study.slug,
            "key": study.join_key,
            "number": 1,
            "task_id": task["id"],
            "pair_id": pair.pk,
            "image_id": pair.image_id,
            "participant_id": self.participant.participant.pk,
            "job_id": study.jobs.filter(kind=Job.Kind.TRAIN).first().pk,
            "user_id": reader.pk,
            "link_id": link.pk,
            "invitation_id": study.invitations.get().pk,
            "token_id": owner.api_tokens.get().pk,
        }
        self._exceptions = {
            "invited": {"key": link.key},
            "invitation": {"secret": invitation.split("/")[-2]},
            "sign-in-link": {"secret": reset.split("/")[-2]},
            "api-import": {"job_id": upload.pk},
            "people-cancel": {"invitation_id": team.open_invitations(None).last().pk},
        }

    def arguments(self, name, wanted):
        known = self._arguments | self._exceptions.get(name, {})
        return {argument: known[argument] for argument in wanted}


class World:
    def __init__(self):
        administrator = accounts.administrator()
        self.ours, self.theirs = Lab("ours", administrator), Lab("theirs", administrator)
        self.visitors = {"anonymous": ({}, {})}
        users = {role.name.lower(): user for role, user in self.ours.team.items()}
        users |= {"administrator": administrator, "other owner": self.theirs.team[Role.OWNER]}
        for name, user in users.items():
            client = Client()
            client.force_login(user)
            session = client.cookies[settings.SESSION_COOKIE_NAME].value
            self._add(name, {settings.SESSION_COOKIE_NAME: session}, access.issue_token(user, "t"))
        for name, person in [
            ("participant", self.ours.participant),
            ("fellow participant", self.ours.fellow),
            ("other participant", self.theirs.participant),
        ]:
            # The pass is offered to both studies.
            cookies = (f"locative_pass_{lab.study.pk}" for lab in (self.ours, self.theirs))
            self._add(name, dict.fromkeys(cookies, person.token), person.token)

    def _add(self, name, cookies, token):
        self.visitors |= {name: (cookies, {}), f"{name} token": ({}, bearer(token))}
