"""Studies, people and answers for tests that use the database directly."""

import io
import itertools

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image as Picture

from annotator.models import Image, Pair, Participant, Region, Role, Study
from annotator.services import access, joining
from annotator.services.queue import answering, places, serving

_numbers = itertools.count(1)


def make_study(slug=None, images=0, **settings):
    slug = slug or f"study-{next(_numbers)}"
    study = Study.objects.create(slug=slug, **{"title": slug, **settings})
    add_images(study, images)
    return study


def add_images(study, count, labels=("sofa", "dog")):
    """Photos of two objects, each giving two ordered pairs."""
    if not count:
        return
    photo = io.BytesIO()
    Picture.new("RGB", (400, 300), "tan").save(photo, "JPEG")
    file = default_storage.save("photos/test.jpg", ContentFile(photo.getvalue()))
    images = Image.objects.bulk_create(
        Image(study=study, name=f"{next(_numbers):06}.jpg", width=400, height=300, file=file)
        for _ in range(count)
    )
    boxes = [(40, 140, 360, 280), (150, 60, 250, 160)]
    regions = Region.objects.bulk_create(
        Region(image=image, number=number, label=label, x0=x0, y0=y0, x1=x1, y1=y1)
        for image in images
        for number, (label, (x0, y0, x1, y1)) in enumerate(zip(labels, boxes, strict=True), 1)
    )
    couples = [
        [Pair(image=a.image, subject=a, object=b), Pair(image=a.image, subject=b, object=a)]
        for a, b in zip(regions[::2], regions[1::2], strict=True)
    ]
    places.add_pairs(study, couples)


def link(study, query=""):
    return f"/join/{study.slug}/{study.join_key}/{query}"


def make_user(study=None, role=Role.OWNER, name=None):
    user = User.objects.create_user(name or f"user-{next(_numbers)}")
    if study:
        access.grant(study, user, role)
    return user


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Annotator:
    """A participant who works through the services."""

    def __init__(self, study, external_id=""):
        self.token = joining.join(study, consent=True, external_id=external_id)
        self.caller = access.caller_with_token(self.token)

    @property
    def participant(self):
        return Participant.objects.get(pk=self.caller.participant_id)

    def next(self):
        return serving.next_tasks(self.caller.participant_id)

    def answer(self, task, *words, **fields):
        return answering.answer(self.caller, task["id"], prepositions=words or ["on"], **fields)

    def skip(self, task, **fields):
        return answering.skip(self.caller, task["id"], **fields)

    def work(self, choose=lambda task: ["on"], limit=None):
        """Answer until there is no more, or ``limit`` times; returns the last queue."""
        queue = self.next()
        for _ in itertools.islice(itertools.count(), limit):
            if queue["state"] != "work":
                break
            queue = self.answer(queue["tasks"][0], *choose(queue["tasks"][0]))
        return queue
