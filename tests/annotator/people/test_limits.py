"""Rate limits on joining and signing in."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from annotator.addresses import address_of
from annotator.models.accounts import RateCounter
from annotator.models.secrets import digest
from annotator.services import limits

CLASSROOM, ELSEWHERE, PROXY = "10.1.0.7", "10.2.0.7", "127.0.0.1"


@pytest.fixture
def proxied(settings):
    settings.PUBLIC_URL = "http://testserver"


def visitor(address):
    return Client(REMOTE_ADDR=PROXY, headers={"X-Forwarded-For": address})


def join_by_page(client, study, key=None):
    url = f"/join/{study.slug}/{key or study.join_key}/"
    return client.post(url, {"consent": "yes", "wording": digest(study.consent)}).status_code


def join_by_api(client, study, key=None):
    body = {"key": key or study.join_key, "consent": True}
    url = f"/api/studies/{study.slug}/participants/"
    return client.post(url, body, content_type="application/json").status_code


def sign_in(address, password):
    return visitor(address).post("/sign-in/", {"username": "ann", "password": password}).status_code


def test_a_class_of_200_behind_one_address_gets_in(client, study, proxied):
    client.defaults["HTTP_X_FORWARDED_FOR"] = CLASSROOM
    for _ in range(200):
        client.cookies.clear()
        assert join_by_page(client, study) == 302
    assert study.participants.count() == 200


@pytest.mark.parametrize("join", [join_by_page, join_by_api])
def test_a_flood_is_stopped_for_its_own_address_and_for_a_while(study, proxied, monkeypatch, join):
    monkeypatch.setattr(limits, "JOINS_AN_ADDRESS", 2)
    assert [join(visitor(CLASSROOM), study) == 429 for _ in range(3)] == [False, False, True]
    assert join(visitor(ELSEWHERE), study) != 429
    RateCounter.objects.update(ends_at=timezone.now())
    assert join(visitor(CLASSROOM), study) != 429
    assert study.participants.count() == 4


@pytest.mark.parametrize("join", [join_by_page, join_by_api])
def test_wrong_keys_do_not_shut_out_a_neighbour(study, monkeypatch, join):
    monkeypatch.setattr(limits, "WRONG_KEYS_AN_ADDRESS", 2)
    assert [join(Client(), study, "wrong") for _ in range(3)] == [403, 403, 429]
    assert join(Client(), study) in (201, 302)


def test_only_wrong_passwords_count_and_the_owner_gets_in_from_elsewhere(db, proxied):
    User.objects.create_user("ann", password="right")
    assert {sign_in(CLASSROOM, "right") for _ in range(11)} == {302}
    assert {sign_in(CLASSROOM, "wrong") for _ in range(10)} == {200}
    assert sign_in(CLASSROOM, "right") == 429
    assert sign_in(ELSEWHERE, "right") == 302


def test_forwarded_addresses_count_only_behind_our_own_proxy(rf, settings):
    def seen(peer, forwarded):
        return address_of(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded))

    assert seen(PROXY, "9.9.9.9") == PROXY
    settings.PUBLIC_URL = "https://example.org"
    assert seen(PROXY, "1.2.3.4, 9.9.9.9, 10.0.0.2") == "9.9.9.9"
    assert seen("9.9.9.9", "1.2.3.4") == "9.9.9.9"
    assert seen(PROXY, "nonsense") == PROXY
    assert seen(PROXY, "2a00:1:2:3::1") == seen(PROXY, "2a00:1:2:3::2")
