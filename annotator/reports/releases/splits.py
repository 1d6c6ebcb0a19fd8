"""Which split an image is in, and where its photo lies in a release."""

import hashlib
import re
from pathlib import PurePosixPath

SPLITS = ("train", "validation", "test")

# Safe on every file system, also those that ignore case.
_PLAIN_STEM = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")


def split_of(image: str) -> str:
    """By the name alone, so that an image stays in its split whatever is added: 80, 10 and 10%."""
    tenth = int(_digest(image), 16) % 10
    return "train" if tenth < 8 else "validation" if tenth == 8 else "test"


def photo_path(image: str, stored_as: str) -> str:
    """The image's own name where that is safe; else one made from it that no other image has."""
    suffix = PurePosixPath(stored_as).suffix
    stem = image.removesuffix(suffix)
    if stem == image or not _PLAIN_STEM.fullmatch(stem):
        readable = "-".join(re.findall(r"[a-z0-9_]+", stem.lower()))[-60:] or "photo"
        stem = f"{readable}.{_digest(image)[:16]}"
    return f"photos/{split_of(image)}/{stem}{suffix}"


def _digest(image: str) -> str:
    return hashlib.sha256(image.encode()).hexdigest()
