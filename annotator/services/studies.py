"""Creating a study and changing its settings."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError

from annotator.database import writing
from annotator.errors import NotFound
from annotator.models import Study
from annotator.services.queue import places, releasing
from predictor.errors import InputError

SETTINGS = tuple(
    field.name
    for field in Study._meta.concrete_fields
    if field.editable and field.name not in ("id", "slug")
)


def find_study(slug: str) -> Study:
    if study := Study.objects.filter(slug=slug).first():
        return study
    raise NotFound(f"There is no study “{slug}”.")


def find_or_new_study(slug: str) -> Study:
    """The stored study, or an unsaved one for ``change_study`` to save."""
    return Study.objects.filter(slug=slug).first() or Study(slug=slug, title=slug)


def change_study(study: Study, changes: Mapping[str, Any]) -> Study:
    """Validate and save settings, all or none. Values may be text, as typed."""
    before = study.answers_per_pair
    for name, value in changes.items():
        if name not in SETTINGS:
            raise InputError(f"There is no setting “{name}”. Choose from: {', '.join(SETTINGS)}.")
        setattr(
            study,
            name,
            None if value in ("", "any") and name.endswith(("_image", "_participant")) else value,
        )
    try:
        study.full_clean()
    except ValidationError as error:
        faults = (f"{name}: {' '.join(texts)}" for name, texts in error.message_dict.items())
        raise InputError("; ".join(faults)) from error
    with writing():
        study.save()
    if study.answers_per_pair != before:
        places.apply_answers_per_pair(study.pk)
        releasing.release_surplus(study.pk)
    return study
