"""Whether annotators are at work, so that heavy work can keep out of their way."""

from datetime import timedelta

from django.utils import timezone

from annotator.models import Participant


def people_are_working(seen_within: timedelta, study_id: int | None = None) -> bool:
    """In this study, or in any."""
    now = timezone.now()
    working = Participant.objects.filter(reserved_until__gt=now, last_seen__gt=now - seen_within)
    return (working if study_id is None else working.filter(study_id=study_id)).exists()
