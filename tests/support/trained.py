"""Studies with varied boxes and stored answers, ready for a model to learn from."""

import orjson
from django.db.models import F

from annotator.models import Image, Pair, Participant, Region, Task
from annotator.services import jobs
from annotator.services.queue import places
from annotator.services.schedules import training
from predictor.simulation import random_pairs
from tests.support.factories import make_study
from tests.support.pairs import by_rule


def add_scenes(study, count):
    """Returns the new pairs."""
    first = study.images.count()
    plain = list(random_pairs(count, seed=first))[::2]
    images = Image.objects.bulk_create(
        Image(study=study, name=f"{first + n}.jpg", width=p.width, height=p.height, file="photo")
        for n, p in enumerate(plain)
    )
    regions = Region.objects.bulk_create(
        Region(image=image, number=number, label=region.label, x0=x0, y0=y0, x1=x1, y1=y1)
        for image, pair in zip(images, plain, strict=True)
        for number, region in enumerate((pair.subject, pair.object), 1)
        for x0, y0, x1, y1 in [region.box]
    )
    couples = [
        [Pair(image=a.image, subject=a, object=b), Pair(image=a.image, subject=b, object=a)]
        for a, b in zip(regions[::2], regions[1::2], strict=True)
    ]
    places.add_pairs(study, couples)
    return list(study.pairs.filter(image__in=images).select_related("image", "subject", "object"))


def add_answers(study, pairs, choose=by_rule, arm=Task.Arm.PLAIN, suggested=("on",)):
    """One new participant answers these pairs."""
    person = Participant.objects.create(
        study=study,
        pseudonym=f"t{study.participants.count()}",
        answered=len(pairs),
        edits=len(pairs),
    )
    ranked = "" if arm == Task.Arm.PLAIN else orjson.dumps([[w, 0.5] for w in suggested]).decode()
    shared = {"study": study, "participant": person, "arm": arm, "suggestions": ranked}
    Task.objects.bulk_create(
        Task(pair=pair, state="answered", prepositions="|".join(choose(pair.plain)), **shared)
        for pair in pairs
    )
    Pair.objects.filter(pk__in=[pair.pk for pair in pairs]).update(taken=F("taken") + 1)
    return person


def settle(study):
    """Do what the sweep would, without its waits. Returns the kinds of the jobs that ran."""
    ran = []
    for _ in range(10):
        study.jobs.exclude(finished_at=None).update(finished_at=F("started_at"))
        if training.schedule(study) and not jobs.startable():
            return ran
        for job in jobs.startable():
            jobs.run_job(job.pk)
            ran.append(job.kind)
    raise AssertionError(f"the schedule never settled: {ran}")


def trained_study(images=60, **settings):
    study = make_study(**{"suggestions": "on", **settings})
    add_answers(study, add_scenes(study, images))
    settle(study)
    return study
