import pytest

from annotator.models import Role
from annotator.services.access import grant, issue_token
from predictor.prepositions.files import from_bytes
from tests.support.factories import Annotator, bearer, make_study, make_user
from tests.support.trained import settle, trained_study

RECORD = {
    "image": "a.jpg",
    "width": 500,
    "height": 400,
    "subject": {"label": "kite", "box": [200, 10, 300, 100]},
    "object": {"label": "dog", "box": [200, 250, 300, 390]},
}


@pytest.fixture
def study(db):
    return trained_study()


@pytest.fixture
def call(client):
    def send(method, study, path, body=None, role=Role.OWNER, token=None):
        headers = bearer(token or issue_token(make_user(study, role), "test"))
        url = f"/api/studies/{study.slug}/{path}"
        return getattr(client, method)(url, body, content_type="application/json", headers=headers)

    return send


def test_a_reader_gets_ranked_prepositions(call, study):
    swapped = RECORD | {"subject": RECORD["object"], "object": RECORD["subject"]}
    del swapped["image"]
    above, under = call("post", study, "predict/", [RECORD, swapped], Role.READER).json()
    assert (above["suggested"], under["suggested"]) == (["above"], ["under"])
    chances = [item["probability"] for item in above["predictions"]]
    assert len(chances) == 4
    assert chances == sorted(chances, reverse=True)
    [short] = call("post", study, "predict/?top=1&version=1", [RECORD]).json()
    assert [item["preposition"] for item in short["predictions"]] == ["above"]


def test_bad_requests_say_why(call, study):
    for path, body, status, reason in [
        ("predict/", RECORD, 400, "list of pair records"),
        ("predict/", [RECORD, 3], 400, "Pair 2"),
        ("predict/", [RECORD | {"width": 0}], 400, "width"),
        ("predict/", [RECORD | {"width": 1e15}], 400, "usable size"),
        ("predict/", [{}] * 10_001, 400, "at most 10,000"),
        ("predict/?version=9", [RECORD], 404, "no model version 9"),
    ]:
        reply = call("post", study, path, body)
        assert (reply.status_code, reason in reply.json()["detail"]) == (status, True), reason
    assert call("post", make_study(), "predict/", [RECORD]).status_code == 409


def test_only_the_studys_people_get_in(call, study):
    outsider, annotator = issue_token(make_user(), "test"), Annotator(study).token
    for method, path in [("post", "predict/"), ("get", "model/"), ("get", "models/1/file/")]:
        assert call(method, study, path, token=outsider).status_code == 404
        assert call(method, study, path, token=annotator).status_code in (401, 403)
    assert call("post", study, "models/", role=Role.REVIEWER).status_code == 403
    assert call("patch", study, "model/", {"kind": "prior"}, Role.REVIEWER).status_code == 403


def test_an_owner_pins_retrains_and_goes_back(call, study):
    assert call("patch", study, "model/", {"kind": "prior"}).json()["kind"] == "prior"
    assert call("post", study, "models/").status_code == 202
    settle(study)
    listed = call("get", study, "models/").json()["results"]
    assert [version["number"] for version in listed] == [1, 2]
    assert from_bytes(call("get", study, "models/2/file/").content).kind == "prior"
    state = call("patch", study, "model/", {"version": 1}).json()
    assert (state["in_use"]["number"], state["frozen"], state["trusted"]) == (1, True, True)
    for body in ({"kind": "forest"}, {"kind": "prior", "version": 1}):
        assert call("patch", study, "model/", body).status_code == 400


def test_a_model_is_lent_only_to_those_who_may_read_it(call, study):
    new = make_study()
    body = {"borrow_from": study.slug}
    assert call("patch", new, "model/", body).status_code == 404
    user = make_user(new)
    grant(study, user, Role.READER)
    reply = call("patch", new, "model/", body, token=issue_token(user, "test"))
    assert reply.json()["in_use"]["verdict"] == "borrowed"
