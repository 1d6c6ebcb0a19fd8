"""Photos in Django's storage, named by their content, so that each is kept once."""

from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage

from predictor.photos import Photo


def photo_name(photo: Photo) -> str:
    return f"photos/{photo.digest[:2]}/{photo.digest}.jpg"


def store_photo(photo: Photo) -> str:
    """Make sure that the whole photo is stored, and return its name."""
    name = photo_name(photo)
    with suppress(FileNotFoundError):
        if default_storage.size(name) == len(photo.content):
            return name
    content = ContentFile(photo.content)
    if isinstance(default_storage, FileSystemStorage):
        # Renamed once whole, so that another import never meets it half written.
        draft = default_storage.save(f"{name}.{uuid4().hex}.part", content)
        Path(default_storage.path(draft)).replace(default_storage.path(name))
    else:
        default_storage.save(name, content)  # an object store replaces it in one step
    return name
