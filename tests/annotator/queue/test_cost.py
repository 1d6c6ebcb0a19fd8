"""What an answer costs, pinned: its statements, and the rows that they visit."""

from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from annotator.database import is_sqlite
from annotator.models import Participant
from benchmarks.filling import fill
from tests.support.factories import Annotator, bearer, make_study


@contextmanager
def statements():
    seen = []

    def note(execute, sql, *rest):
        if sql.split()[0] in ("SELECT", "INSERT", "UPDATE", "DELETE"):
            seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield seen


def put_answer(client, annotator, queue):
    path = f"/api/tasks/{queue['tasks'][0]['id']}/answer/"
    body = {"prepositions": ["on"]}
    return client.put(path, body, "application/json", headers=bearer(annotator.token)).json()


@pytest.mark.parametrize("suggestions", ["off", "on"])
def test_an_answer_takes_five_statements_and_reserving_four_more(client, db, suggestions):
    annotator = Annotator(make_study(images=8, suggestions=suggestions, gold_share=0))
    queue, counts = annotator.next(), []
    for _ in range(4):
        with statements() as seen:
            queue = put_answer(client, annotator, queue)
        counts.append(len(seen))
    assert counts == [5, 9, 5, 9]


def test_asking_for_the_queue_again_takes_five_statements(client, study):
    annotator = Annotator(study)
    annotator.next()
    with statements() as seen:
        reply = client.post(f"/api/studies/{study.slug}/next/", headers=bearer(annotator.token))
    assert (reply.json()["state"], len(seen)) == ("work", 5)


def test_a_photo_takes_three_statements(client, study):
    annotator = Annotator(study)
    url = annotator.next()["tasks"][0]["image_url"]
    with statements() as seen:
        reply = client.get(url, headers=bearer(annotator.token))
    assert (reply.status_code, len(seen)) == (200, 3)
    assert b"".join(reply.streaming_content)


def rows_visited(work):
    """SQLite's virtual machine steps, or the rows that PostgreSQL read."""
    if is_sqlite():
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        work()
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    def read_so_far():
        with connection.cursor() as cursor:
            cursor.execute("SELECT SUM(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables")
            return int(cursor.fetchone()[0])

    before = read_so_far()
    work()
    return read_so_far() - before


def test_a_veteran_in_a_nearly_finished_study_costs_what_a_newcomer_does(transactional_db):
    def cost(annotator):
        with transaction.atomic():  # PostgreSQL counts rows by transaction
            return rows_visited(lambda: annotator.work(limit=10))

    newcomer = Annotator(make_study(images=200))
    newcomer.work(limit=4)
    usual = cost(newcomer)

    large = make_study()
    first = fill(large, 6000, 0.95, veteran_answers=2000)[0]
    Participant.objects.filter(pk=first.pk).update(external_id="veteran")
    veteran = Annotator(large, "veteran")
    assert veteran.work(limit=4)["progress"]["done"] == 2004
    assert cost(veteran) < 1.3 * usual
