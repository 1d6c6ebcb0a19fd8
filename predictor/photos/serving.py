"""From a user's file to the JPEG that annotators are sent."""

import hashlib
import io
from dataclasses import dataclass
from typing import TYPE_CHECKING

from predictor.formats.files import File
from predictor.formats.limits import MAX_PHOTO_BYTES, MB, check_bytes
from predictor.photos import jpeg
from predictor.photos.frame import Frame

if TYPE_CHECKING:
    from PIL.Image import Image

# HEIC cannot be read, but is listed so that its message names the cause.
SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".gif"),
    *(".tif", ".tiff", ".avif", ".heic", ".heif"),
)
SCALED_SIDE = 2048
# Up to here, scaling a JPEG would cost much and save little.
KEPT_SIDE = 2560
KEPT_BYTES = 3 * MB


@dataclass(frozen=True, slots=True)
class Photo:
    content: bytes  # always a JPEG
    digest: str  # SHA-256 of the content, in hexadecimal
    original_digest: str  # of the file as it came
    frame: Frame  # of the original, in whose pixels boxes stay


def prepare(file: File) -> Photo:
    """Check a photo to its end and make it fit to serve. An ordinary JPEG keeps its pixels."""
    from predictor.photos import pixels

    data = file.read(MAX_PHOTO_BYTES, "a photo")
    with pixels.opened(io.BytesIO(data)) as image:
        frame = pixels.frame(image)
        bare = jpeg.stripped(data) if image.format in ("JPEG", "MPO") else None
        is_plain = frame.orientation == 1 and image.mode in ("RGB", "L")
        is_small = bare and max(frame.size) <= KEPT_SIDE and len(bare.content) <= KEPT_BYTES
        if bare and is_plain and is_small and pixels.decodes(bare.skeleton):
            content = bare.content
        else:
            content = pixels.encoded(pixels.upright(image, SCALED_SIDE))
    original = hashlib.sha256(data).hexdigest()
    digest = original if content == data else hashlib.sha256(content).hexdigest()
    return Photo(content, digest, original, frame)


def frame_of(file: File) -> Frame:
    """A photo's size and orientation, from its header."""
    from predictor.photos import pixels

    check_bytes(file.size, MAX_PHOTO_BYTES, "a photo")
    with file.open() as stream, pixels.opened(stream) as image:
        return pixels.frame(image)


def upright_image(file: File, max_side: int | None = None) -> "Image":
    """A photo's pixels in RGB, the right way up, scaled down to fit ``max_side``."""
    from predictor.photos import pixels

    with pixels.opened(io.BytesIO(file.read(MAX_PHOTO_BYTES, "a photo"))) as image:
        return pixels.upright(image, max_side)
