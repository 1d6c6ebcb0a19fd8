import io
import logging

import pytest

from annotator.logs import DiscreetFormatter
from tests.support.factories import Annotator, bearer


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("[" * 1000 + "]" * 1000, "nested more than 20 deep"),
        ("[" + "[]," * 5000 + "0]", "limit of 2,000 values"),
        ('"' + "x" * 2**20 + '"', "limit of 1 MB"),
    ],
    ids=["deep", "wide", "long"],
)
def test_an_outsized_body_is_refused_by_name(client, study, value, cause):
    body, json = f'{{"key": {value}, "prepositions": {value}}}', "application/json"
    token = bearer(Annotator(study).token)
    for reply in (
        client.post(f"/api/studies/{study.slug}/participants/", body, json),
        client.put("/api/tasks/1/answer/", body, json, headers=token),
    ):
        assert reply.status_code == 400
        assert cause in reply.json()["detail"]


def test_a_page_that_takes_no_file_does_not_receive_a_large_one(client, db):
    reply = client.post("/sign-in/", {"file": io.BytesIO(bytes(3 * 2**20))})
    assert (reply.status_code, b"limit of 2.5 MB" in reply.content) == (413, True)


def test_a_mistyped_entry_link_leaves_no_platform_id_in_the_log(client, study, caplog):
    with caplog.at_level(logging.WARNING):
        client.get(f"{study.join_url}&PID=worker-1")
    [line] = map(DiscreetFormatter().format, caplog.records)
    assert "/join/" in line
    assert "worker-1" not in line
