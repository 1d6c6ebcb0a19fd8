import json

import pytest
from django.core.management import call_command
from django.test import Client

from annotator.api import reviewing_schema as shapes
from annotator.models import Role
from annotator.reports.review import freshness
from annotator.services.access import issue_token
from tests.support.factories import bearer, make_study, make_user


def api_of(study, role=Role.REVIEWER):
    client = Client(headers=bearer(issue_token(make_user(study, role), "test")))

    def call(path, body=None, method=None):
        method = method or ("GET" if body is None else "POST")
        data = "" if body is None else json.dumps(body)
        return client.generic(method, f"/api/studies/{study.slug}/{path}", data, "application/json")

    return call


def test_agreement_is_the_command_s_report(study, capsys):
    call_command("agreement", "--study", study.slug, "--json")
    printed = json.loads(capsys.readouterr().out)
    served = api_of(study)("agreement/").json()
    assert {key: served[key] for key in printed} == printed
    assert served["up_to_date"]
    for_reader = api_of(study, Role.READER)("agreement/").json()
    assert for_reader["alpha"] == printed["alpha"] and "annotators" not in for_reader


@pytest.mark.parametrize("is_empty", [False, True])
def test_replies_have_the_fields_of_their_schemas(study, is_empty):
    api = api_of(make_study() if is_empty else study)
    for path, shape in [
        ("agreement/", shapes.Agreement),
        ("progress/", shapes.Progress),
        ("usage/", shapes.Usage),
        ("adjudication/", shapes.ReviewQueue),
    ]:
        reply = api(path).json()
        assert reply.keys() == shape().fields.keys()
        shape(data=reply).is_valid(raise_exception=True)


def test_a_large_study_s_first_figures_are_not_waited_for(db, monkeypatch):
    monkeypatch.setattr(freshness, "SMALL_STUDY", 1)
    reply = api_of(make_study(images=1))("agreement/")
    assert (reply.status_code, reply["Retry-After"]) == (202, "5")


def test_a_script_adjudicates_and_the_export_carries_both(study, pairs):
    api = api_of(study)
    assert api("adjudication/?skip=1").json()["pairs"] == [pairs[1].pk]
    reply = api(f"pairs/{pairs[2].pk}/decisions/", {"action": "final", "prepositions": ["atop"]})
    assert (reply.status_code, reply.json()["prepositions"]) == (201, ["atop"])
    assert api("adjudication/").json()["count"] == 1
    record = api(f"pairs/{pairs[2].pk}/").json()
    assert (record["prepositions"], len(record["answers"])) == (["atop"], 3)
    assert '"r1"' in json.dumps(record)


def test_a_script_marks_gold_and_excludes(study, pairs):
    api = api_of(study)
    key = {"role": "gold", "right": ["on"], "wrong": ["under"]}
    assert api(f"pairs/{pairs[0].pk}/check/", key, "PUT").status_code == 204
    assert study.pairs.get(role="gold", gold_wrong="under") == pairs[0]
    api("exclusions/", {"annotator": "a3", "excluded": True, "reason": "Rushed"})
    assert api("progress/").json()["progress"]["answers"] == 16


def test_refusals(study, pairs):
    api, reader = api_of(study), api_of(study, Role.READER)
    decisions, check = f"pairs/{pairs[0].pk}/decisions/", f"pairs/{pairs[0].pk}/check/"
    for reply, status in [
        (Client().get(f"/api/studies/{study.slug}/agreement/"), 401),
        (reader("adjudication/"), 403),
        (reader(decisions, {"action": "withdraw"}), 403),
        (reader(check, {"role": "gold", "right": ["on"]}, "PUT"), 403),
        (reader("exclusions/", {"annotator": "a1", "excluded": False}), 403),
        (api_of(make_study())(decisions, {"action": "withdraw"}), 404),
        (api("exclusions/", {"annotator": "a9", "excluded": False}), 404),
        (api("agreement/", {}), 405),
        (api(decisions), 405),
        (api("adjudication/?kind=x"), 400),
        (api(decisions, []), 400),
        (api(decisions, {"action": "final", "prepositions": "on"}), 400),
        (api(check, {"role": "gold"}, "PUT"), 400),
        (api("exclusions/", {"annotator": "a1", "excluded": True}), 400),
        (api(decisions, {"action": "restore"}), 409),
    ]:
        assert (reply.status_code, bool(reply.json()["detail"])) == (status, True), reply.text
