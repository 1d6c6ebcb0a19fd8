"""Finding and creating studies."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.utils.text import slugify

from annotator.database import writing
from annotator.errors import NotAllowed, NotFound
from annotator.models import Role, Study
from annotator.services.access import grant
from annotator.services.accounts import may_create_studies
from annotator.services.studies.changing import change_study


def find_study(slug: str) -> Study:
    if study := Study.objects.filter(slug=slug).first():
        return study
    raise NotFound(f"There is no study “{slug}”.")


def find_or_new_study(slug: str) -> Study:
    """The stored study, or an unsaved one for ``change_study`` to save."""
    return Study.objects.filter(slug=slug).first() or Study(slug=slug, title=slug)


def create_study(owner: User, settings: Mapping[str, Any]) -> Study:
    """A draft, with a slug made from its title."""
    if not may_create_studies(owner):
        raise NotAllowed("Only owners of a study, and those an administrator allows, create one.")
    with writing():
        study = Study(slug=_free_slug(str(settings["title"])), state=Study.State.DRAFT)
        change_study(study, settings)
        grant(study, owner, Role.OWNER)
    return study


def _free_slug(title: str) -> str:
    slug = stem = slugify(title)[:50].strip("-") or "study"
    while Study.objects.filter(slug=slug).exists():
        slug = f"{stem}-{secrets.token_hex(2)}"
    return slug
