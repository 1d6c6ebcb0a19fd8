"""Fills a study with simulated pairs and answers by set-based SQL, on SQLite or PostgreSQL.

Import it after ``django.setup()``, in a scratch installation that nobody else is writing to.
"""

import io
from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection
from django.db.models import F, Max
from django.utils import timezone
from PIL import Image as Picture

from annotator.database import is_sqlite, marks, run, writing
from annotator.models import Image, Ledger, Pair, Participant, Region, Study
from annotator.services.queue import places
from predictor import simulation

SCENES = 300  # the photos repeat these layouts
HABITS = 20  # and the participants these annotators, a tenth of them careless
DAYS = 7


def fill(
    study: Study,
    pairs: int,
    answered_share: float = 0.0,
    participants: int = 30,
    *,
    veteran_answers: int = 0,
    problem_share: float = 0.005,
) -> list[Participant]:
    """Add ``pairs`` ordered pairs, of which the first ``answered_share`` have all their answers.

    The first of the participants that are returned gives ``veteran_answers`` of them. Counters
    and queue positions are as if it had all gone through the queue.
    """
    couples, per_pair = pairs // 2, study.answers_per_pair
    answered = round(couples * answered_share)
    if answered and participants < per_pair + bool(veteran_answers):
        raise ValueError("Too few participants to give each pair its answers.")
    with writing():
        first = {
            model: (model.objects.aggregate(last=Max("pk"))["last"] or 0) + 1
            for model in (Image, Region, Pair, Participant)
        }
        people = _add_people(study, first[Participant], participants if answered else 0)
        _make_templates(study, with_answers=bool(answered))
        ticket = places.take_tickets(study.pk, couples)
        _add_pairs(study, first, couples, answered, ticket)
        if answered:
            _add_answers(study, first, answered, participants, veteran_answers, problem_share)
        Ledger.objects.filter(pk=study.pk).update(
            pair_count=F("pair_count") + 2 * couples,
            participant_count=F("participant_count") + len(people),
        )
        places.note_edit(study.pk)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(first)):
            run(statement)
        for table in ("fill_box", "fill_answer"):
            run(f"DROP TABLE {table}")
    # Locative never analyses SQLite, so a benchmark must not either; PostgreSQL does it by itself.
    if not connection.in_atomic_block:
        run("PRAGMA wal_checkpoint(TRUNCATE)" if is_sqlite() else "ANALYZE")
    return list(study.participants.filter(pk__gte=first[Participant]).order_by("pk"))


def _numbers(name: str, count: int) -> str:
    return f"""(WITH RECURSIVE s(n) AS (
        SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n + 1 < {count}) SELECT n FROM s) {name}"""


def _add_people(study: Study, first_id: int, count: int) -> list[Participant]:
    known = Ledger.objects.get(pk=study.pk).participant_count
    return Participant.objects.bulk_create(
        Participant(
            pk=first_id + number,
            study=study,
            pseudonym=f"a{known + number + 1}",
            simulated=True,
            stage=Participant.Stage.WORKING,
        )
        for number in range(count)
    )


def _make_templates(study: Study, *, with_answers: bool) -> None:
    run(
        """CREATE TEMPORARY TABLE fill_box (scene INTEGER, side INTEGER, label TEXT,
        x0 FLOAT, y0 FLOAT, x1 FLOAT, y1 FLOAT, PRIMARY KEY (scene, side))"""
    )
    run(
        """CREATE TEMPORARY TABLE fill_answer (scene INTEGER, side INTEGER, habit INTEGER,
        words TEXT, seconds FLOAT, PRIMARY KEY (scene, side, habit))"""
    )
    scenes = list(simulation.random_pairs(SCENES))
    crowd = simulation.crowd(HABITS, careless_share=0.1, vocabulary=study.vocabulary)
    boxes, answers = [], []
    for number, pair in enumerate(scenes):
        side = int(pair.subject.box.area < pair.object.box.area)
        if pair.subject.box.area == pair.object.box.area:
            side = number % 2
        boxes.append((number // 2, side, pair.subject.label, *pair.subject.box))
        for habit, person in enumerate(crowd if with_answers else ()):
            answer = person.answer(pair)
            answers.append(
                (number // 2, side, habit, "|".join(answer.prepositions), answer.seconds)
            )
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO fill_box VALUES ({marks(range(7))})", boxes)
        cursor.executemany(f"INSERT INTO fill_answer VALUES ({marks(range(5))})", answers)


def _add_pairs(study: Study, first: dict, couples: int, answered: int, ticket: int) -> None:
    photo = io.BytesIO()
    Picture.new("RGB", (500, 400), "tan").save(photo, "JPEG")
    file = default_storage.save("photos/filler.jpg", ContentFile(photo.getvalue()))
    image, region = f"{first[Image]} + c.n", f"{first[Region]} + 2 * c.n"
    run(
        f"""INSERT INTO annotator_image (id, study_id, name, width, height, digest, file)
        SELECT {image}, {study.pk}, CAST(10000000 + {image} AS TEXT) || '.jpg', 500, 400, '', %s
        FROM {_numbers("c", couples)}""",
        [file],
    )
    sides = f"""FROM {_numbers("c", couples)} CROSS JOIN fill_box b
        WHERE b.scene = c.n %% {SCENES}"""
    run(
        f"""INSERT INTO annotator_region (id, image_id, number, label, x0, y0, x1, y1)
        SELECT {region} + b.side, {image}, b.side + 1, b.label, b.x0, b.y0, b.x1, b.y1 {sides}"""
    )
    run(
        f"""INSERT INTO annotator_pair (id, study_id, image_id, subject_id, object_id, couple,
            position, role, wanted, taken, extra, returned,
            gold_right, gold_wrong, gold_note, final)
        SELECT {first[Pair]} + 2 * c.n + b.side, {study.pk}, {image}, {region} + b.side,
            {region} + 1 - b.side, {ticket} + c.n, {ticket} + c.n, 'work', {study.answers_per_pair},
            CASE WHEN c.n < {answered} THEN {study.answers_per_pair} ELSE 0 END, 0, FALSE,
            '', '', '', '' {sides}"""
    )


def _add_answers(
    study: Study, first: dict, answered: int, people: int, veteran: int, problem_share: float
) -> None:
    per_pair, start = study.answers_per_pair, int(bool(veteran))
    others = people - start
    # People work in overlapping shifts, and the stride varies who meets whom.
    stride = f"(1 + c.n %% {max(min((others - 1) // max(per_pair - 1, 1), 7), 1)})"
    shift = f"CAST(c.n AS BIGINT) * {others} / {answered} + c.n %% 5"
    person = f"""CASE WHEN k.n = 0 AND c.n < {veteran // 2} THEN 0
        ELSE {start} + ({shift} + k.n * {stride}) %% {others} END"""
    began = int((timezone.now() - timedelta(days=DAYS)).timestamp())
    second = f"{began} + CAST(t.couple AS BIGINT) * {DAYS * 86400} / {answered}"
    moment = f"datetime({second}, 'unixepoch')" if is_sqlite() else f"to_timestamp({second})"
    every = round(1 / problem_share) if problem_share else 0
    reports = f"t.turn = 0 AND a.side = 0 AND t.couple %% {every} = 1" if every else "FALSE"
    run(
        f"""INSERT INTO annotator_task (study_id, participant_id, pair_id, state, prepositions,
            seconds, answered_at, changed_at, problem)
        SELECT {study.pk}, {first[Participant]} + t.person, {first[Pair]} + 2 * t.couple + a.side,
            'answered', a.words, a.seconds, {moment}, {moment},
            CASE WHEN {reports} THEN 'wrong_box' ELSE '' END
        FROM (SELECT c.n AS couple, k.n AS turn, {person} AS person
              FROM {_numbers("c", answered)} CROSS JOIN {_numbers("k", per_pair)}) t
        CROSS JOIN fill_answer a
        WHERE a.scene = t.couple %% {SCENES} AND a.side IN (0, 1)
            AND a.habit = t.person %% {HABITS}"""
    )
    new = study.participants.filter(pk__gte=first[Participant])
    run(
        """UPDATE annotator_participant SET answered = (
            SELECT COUNT(*) FROM annotator_task t WHERE t.participant_id = annotator_participant.id)
        WHERE study_id = %s AND id >= %s""",
        [study.pk, first[Participant]],
    )
    new.update(edits=F("answered"), pairs_held=F("answered") / 2, last_seen=timezone.now())
