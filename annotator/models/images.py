"""Photos, their objects, and the ordered pairs that annotators are asked about."""

from django.db import models
from django.db.models import F, Q

from annotator.models.studies import Study
from predictor import scene


class Image(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="images")
    name = models.CharField(max_length=500)
    # Of the upright original, which is what boxes refer to; the served photo may be smaller.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    digest = models.CharField(max_length=64, blank=True)  # SHA-256 of the original
    file = models.CharField(max_length=200, blank=True)  # the served photo's name in storage

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="one_image_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        return photo_url(self.pk)


def photo_url(image_id: int) -> str:
    return f"/photos/{image_id}/"


class Region(models.Model):
    image = models.ForeignKey(Image, models.CASCADE, related_name="regions", db_index=False)
    number = models.PositiveIntegerField()
    label = models.CharField(max_length=200)
    x0 = models.FloatField()
    y0 = models.FloatField()
    x1 = models.FloatField()
    y1 = models.FloatField()
    score = models.FloatField(null=True, blank=True)  # set where a detector drew the box

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["image", "number"], name="one_region_a_number"),
            models.CheckConstraint(
                condition=Q(x0__lt=F("x1"), y0__lt=F("y1")), name="region_has_area"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.label} {self.number}"

    @property
    def plain(self) -> scene.Region:
        box = scene.Box(self.x0, self.y0, self.x1, self.y1)
        return scene.Region(self.label, box, self.number, self.score)


class Pair(models.Model):
    """An ordered pair. Its two orders share a ``couple`` number and a place in the queue."""

    class Role(models.TextChoices):
        WORK = "work"
        GOLD = "gold"
        PRACTICE = "practice"
        WITHDRAWN = "withdrawn"

    study = models.ForeignKey(Study, models.CASCADE, related_name="pairs")
    image = models.ForeignKey(Image, models.CASCADE, related_name="pairs")
    subject = models.ForeignKey(Region, models.CASCADE, related_name="+", db_index=False)
    object = models.ForeignKey(Region, models.CASCADE, related_name="+")
    couple = models.BigIntegerField()
    role = models.CharField(max_length=10, choices=Role, default=Role.WORK)

    # Only services.queue.places changes these.
    wanted = models.PositiveIntegerField()  # places for answers; 0 unless the role is work
    taken = models.PositiveIntegerField(default=0)  # places answered or reserved
    extra = models.PositiveIntegerField(default=0)  # answers that a reviewer asked for on top
    returned = models.BooleanField(default=False)  # which lane of the queue it stands in
    position = models.BigIntegerField()

    # Sets of prepositions are stored joined by "|": see models.words.
    gold_right = models.TextField(blank=True)
    gold_wrong = models.TextField(blank=True)
    gold_note = models.TextField(blank=True, max_length=1000)
    final = models.TextField(blank=True)  # a reviewer's answer
    changed_at = models.DateTimeField(null=True, blank=True)  # other than by answering

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subject", "object"], name="one_pair_an_order"),
            models.CheckConstraint(condition=~Q(subject=F("object")), name="pair_has_two_objects"),
        ]
        indexes = [
            models.Index(fields=["study", "couple"], name="pair_couples"),
            models.Index(
                fields=["study", "returned", "position"],
                condition=Q(taken__lt=F("wanted")),
                name="pair_open_places",
            ),
            models.Index(
                fields=["study", "role", "couple"], condition=~Q(role="work"), name="pair_set_aside"
            ),
        ]

    def __str__(self) -> str:
        return f"Pair {self.pk}"

    @property
    def plain(self) -> scene.Pair:
        image = self.image
        return scene.Pair(
            image.name, image.width, image.height, self.subject.plain, self.object.plain
        )
