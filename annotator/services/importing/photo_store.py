"""Photos in Django's storage, named by their content, so that each is kept once."""

from contextlib import suppress

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from predictor.photos import Photo


def photo_name(photo: Photo) -> str:
    return f"photos/{photo.digest[:2]}/{photo.digest}.jpg"


def store_photo(photo: Photo) -> str:
    """Make sure that the whole photo is stored, and return its name."""
    name = photo_name(photo)
    with suppress(FileNotFoundError):
        if default_storage.size(name) == len(photo.content):
            return name
        default_storage.delete(name)  # an import was interrupted while writing it
    saved = default_storage.save(name, ContentFile(photo.content))
    if saved != name:  # another import has just written it
        default_storage.delete(saved)
    return name
