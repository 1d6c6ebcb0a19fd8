"""Invitations, roles, password resets and tokens: all without a mail server."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from annotator.errors import Conflict, NotAllowed
from annotator.models import Role
from annotator.models.accounts import Invitation, SignInLink
from annotator.services import access, accounts, sign_in_links, team
from tests.support.factories import bearer, make_study, make_user

PASSWORD = "three plain words"
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def works(token):
    return Client().get("/api/studies/", headers=bearer(token)).status_code == 200


def sign_up(link, name, client=None):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return (client or Client()).post(link, fields)


def test_the_first_link_survives_a_look_and_works_once(client, db):
    assert "locative admin" in client.get("/sign-in/").text
    link = sign_in_links.admin_link()
    assert client.get(link).status_code == 200
    assert not is_signed_in(client)
    client.post(link)
    assert is_signed_in(client)
    assert Client().post(link).status_code == 404
    client.post("/account/", NEW_PASSWORD)
    again = Client()
    again.post("/sign-in/", {"username": "ADMIN", "password": PASSWORD})
    assert is_signed_in(again)


def test_an_invitation_admits_one_newcomer_in_its_role(client, study):
    owner = browser_of(make_user(study, name="ann"))
    url = f"/studies/{study.slug}/setup/team/"
    link = owner.post(url, {"invitee": "Bea", "role": 2}).context["link"]
    assert link not in owner.get(url).text
    owner.post(link)  # trying it does not use it up
    assert sign_up(link, "ANN").status_code == 400
    sign_up(link, "bea", client)
    assert is_signed_in(client)
    assert access.role_in(study, User.objects.get(username="bea")) == Role.REVIEWER
    assert client.get("/new-study/").status_code == 403
    assert sign_up(link, "cid").status_code == 404


def test_someone_with_an_account_accepts_as_themselves(study):
    guest = make_user()
    link = team.invite(study, Role.READER, invitee="Bea", issuer=make_user(study))
    browser_of(guest).get(link)
    assert access.role_in(study, guest) is None
    browser_of(guest).post(link)
    assert access.role_in(study, guest) == Role.READER


@pytest.mark.parametrize("ending", ["expired", "cancelled", "issuer removed"])
def test_an_invitation_ends(study, ending):
    issuer, other = make_user(study), browser_of(make_user(study))
    link = team.invite(study, Role.OWNER, invitee="Bea", issuer=issuer)
    url = f"/studies/{study.slug}/setup/team/"
    if ending == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    elif ending == "cancelled":
        other.post(f"{url}invitations/{Invitation.objects.get().pk}/cancel/")
    else:
        other.post(f"{url}{issuer.pk}/role/", {"role": "none"})
    assert sign_up(link, "bea").status_code == 404


def test_an_administrators_invitation_allows_only_studies_of_ones_own(client, study):
    reply = browser_of(accounts.administrator()).post("/people/", {"invitee": "Bea"})
    sign_up(reply.context["link"], "bea", client)
    assert client.get("/").context["studies"] == []
    assert client.post("/new-study/", {"title": "Mine", "preset": "english"}).status_code == 302


def test_a_study_keeps_an_owner(study):
    owner = make_user(study)
    with pytest.raises(Conflict, match="needs an owner"):
        team.set_role(study, owner.pk, Role.READER)
    make_user(study)
    team.set_role(study, owner.pk, Role.READER)
    assert access.role_in(study, owner) == Role.READER


def test_a_reset_needs_a_new_password_and_ends_the_old_ways_in(client, study):
    reader = make_user(study, Role.READER)
    old, token = browser_of(reader), access.issue_token(reader, "script")
    url = f"/studies/{study.slug}/setup/team/{reader.pk}/reset/"
    link = browser_of(make_user(study)).post(url).context["link"]
    assert client.post(link).status_code == 400
    assert client.post(link, dict.fromkeys(NEW_PASSWORD, "password")).status_code == 400
    client.post(link, NEW_PASSWORD)
    assert (is_signed_in(client), is_signed_in(old), works(token)) == (True, False, False)


def test_an_owner_cannot_reset_an_account_that_reaches_further(client, study):
    owner, reader = make_user(study), make_user(study, Role.READER)
    link = sign_in_links.reset_link(reader, issuer=owner)
    access.grant(make_study(), reader, Role.READER)
    assert client.post(link, NEW_PASSWORD).status_code == 404
    administrator = accounts.administrator()
    access.grant(study, administrator, Role.READER)
    for user in (reader, administrator):
        with pytest.raises(NotAllowed):
            sign_in_links.reset_link(user, issuer=owner)
    link = sign_in_links.reset_link(reader, issuer=administrator)
    assert client.get(link).status_code == 200
    SignInLink.objects.update(expires_at=timezone.now())
    assert client.get(link).status_code == 404


def test_a_token_is_shown_once_stored_hashed_and_revocable(study):
    user = make_user(study)
    client = browser_of(user)
    token = client.post("/account/tokens/", {"name": "R"}).context["token"]
    assert works(token)
    assert token not in client.get("/account/").text + str(list(user.api_tokens.values()))
    client.post(f"/account/tokens/{user.api_tokens.get().pk}/revoke/")
    assert not works(token)


def test_switching_an_account_off_ends_its_sessions_and_tokens(study):
    user, administrator = make_user(study), accounts.administrator()
    session, token = browser_of(user), access.issue_token(user, "script")
    for pk in (user.pk, administrator.pk):
        browser_of(administrator).post(f"/people/{pk}/switch/", {"active": "no"})
    assert (is_signed_in(session), works(token)) == (False, False)
    assert accounts.has_administrator()


def test_the_emergency_admin_pauses_a_study(study):
    action = {"action": "pause", "_selected_action": study.pk}
    browser_of(accounts.administrator()).post("/admin/annotator/study/", action)
    study.refresh_from_db()
    assert study.state == "paused"
