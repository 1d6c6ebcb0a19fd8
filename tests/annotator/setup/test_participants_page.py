"""Progress, pay, withdrawal and personal links."""

import csv
import io
import logging
import random
from datetime import UTC, datetime, timedelta

from annotator.logs import DiscreetFormatter
from annotator.models import Participant
from annotator.reports.participants import active_seconds
from annotator.services.personal_links import make_links
from annotator.services.queue import places
from annotator.services.studies import change_study
from tests.support.factories import Annotator

START = datetime(2026, 1, 1, tzinfo=UTC)


def at(study, page=""):
    return f"/studies/{study.slug}/participants/{page}"


def table(reply):
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


def active(*events):
    return active_seconds(START, [(START + timedelta(seconds=at), took) for at, took in events])


def test_a_break_is_cut_short_and_offline_work_counts():
    assert active((10, 4), (3600, 5), (3605, 5)) == 10 + 120 + 5
    assert active((300, 50), (300, 50), (300, 50)) == 120 + 50 + 50


def test_no_browser_can_claim_more_time_than_passed():
    chance = random.Random(0)
    for _ in range(200):
        events = [(chance.randint(0, 900), chance.choice([None, 3, 1e9])) for _ in range(8)]
        assert 0 <= active(*events) <= max(at for at, _ in events)


def test_the_payment_csv(owner, study):
    change_study(study, {"gold_share": 0.5})
    places.change_pair(study.pairs.first(), role="gold")
    study.pairs.filter(role="gold").update(gold_right="on")
    Annotator(study, "zoé").work(lambda task: ["upon"])
    Annotator(study, "=1+1")
    Participant.objects.update(joined_at=START)
    for minute, task in enumerate(study.tasks.all(), 1):
        task.answered_at = START + timedelta(minutes=minute)
        task.save()

    done, idle = table(owner.get(at(study, "payments.csv?rate=10")))
    expected = {"participant_id": "zoé", "status": "completed", "answers": "8"}
    expected |= {"active_minutes": "8.0", "gold_right": "2", "gold_answered": "2", "amount": "1.34"}
    assert expected.items() <= done.items()
    assert (done["consent_version"], done["consented_at"]) == ("1", START.isoformat())
    assert (idle["participant_id"], idle["status"]) == ("'=1+1", "not started")
    assert "amount" not in table(owner.get(at(study, "payments.csv")))[0]
    assert "as a number" in owner.get(at(study, "payments.csv?rate=lots"), follow=True).text


def test_the_page_finds_an_id_with_a_fixed_number_of_queries(
    owner, study, django_assert_max_num_queries
):
    for number in range(30):
        Annotator(study, f"worker-{number:02}")
    with django_assert_max_num_queries(12):
        assert len(owner.get(at(study)).context["rows"]) == 30
    [row] = owner.post(at(study), {"find": " WORKER-07 "}).context["rows"]
    assert row.participant.pseudonym == "a8"


def test_withdrawal_erases_the_id_everywhere_and_reopens_the_work(owner, study):
    change_study(study, {"answers_per_pair": 1})
    make_links(study, ["worker-1"])
    leaver = Annotator(study, "worker-1")
    leaver.work()
    url = at(study, f"{leaver.participant.pk}/withdraw/")
    assert "worker-1" in owner.get(url).text
    assert leaver.participant.withdrawn_at is None

    owner.post(url)
    for page in ("", "payments.csv", "links/", "links/all.csv"):
        assert "worker-1" not in owner.get(at(study, page)).text
    assert owner.get(f"/api/studies/{study.slug}/export.jsonl").getvalue() == b""
    assert Annotator(study).next()["state"] == "work"


def test_personal_links_are_made_once_and_can_be_revoked(owner, study):
    for names in ("Ann <ann@example.org>\r\n\r\ns1\ts2\r\n", "s1 s2"):
        owner.post(at(study, "links/"), {"names": names})
    rows = table(owner.get(at(study, "links/all.csv")))
    assert [row["name"] for row in rows] == ["Ann (ann@example.org)", "s1 s2"]
    assert owner.post(at(study, "links/"), {"names": "ok\n[id]"}).status_code == 400
    assert study.personal_links.count() == 2

    link = study.personal_links.first()
    assert owner.get(link.url).status_code == 200
    owner.post(at(study, f"links/{link.pk}/revoke/"))
    assert owner.get(link.url).status_code == 403


def test_the_log_holds_no_id_and_no_key(client, study, caplog):
    change_study(study, {"id_parameter": "PID"})
    with caplog.at_level(logging.INFO):
        client.get(f"{study.join_url}?PID=worker-1{{}}")
        client.get(f"{study.join_url}extra/?PID=worker-1")
    lines = "\n".join(map(DiscreetFormatter().format, caplog.records))
    assert f"/join/{study.slug}/" in lines
    assert "worker-1" not in lines
    assert study.join_key not in lines


def test_someone_who_found_no_work_and_worked_later_is_not_listed_as_no_work(owner, study):
    change_study(study, {"answers_per_pair": 1})
    Annotator(study).work()
    latecomer = Annotator(study)
    assert latecomer.next()["outcome"] == "no_work"
    change_study(study, {"answers_per_pair": 2})
    latecomer.work(limit=3)
    Participant.objects.update(reserved_until=START)
    row = table(owner.get(at(study, "payments.csv")))[-1]
    assert (row["status"], row["answers"]) == ("stopped", "3")
