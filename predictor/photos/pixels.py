"""Everything that needs Pillow: opening within limits, decoding, colour and encoding."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from threading import Lock
from typing import IO, cast

from PIL import ExifTags, Image, UnidentifiedImageError

from predictor.errors import InputError
from predictor.formats.limits import MAX_PIXELS, MAX_SIDE
from predictor.photos.frame import Frame

# Pillow reads many more, some through outside programs. These are the ones photos come in.
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF")
JPEG_QUALITY = 88
SMALLEST_SHARE = 5 / 8  # of the size asked for, that a scaled photo may come out at
LARGE_PIXELS = 30_000_000

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_TOO_LARGE = f"over the limit of {MAX_PIXELS:,} pixels, or {MAX_SIDE:,} on a side"
_one_large_photo = Lock()

# Pillow warns of sizes that our own limit covers, and of flaws in metadata that we discard.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


@contextmanager
def opened(stream: IO[bytes]) -> Iterator[Image.Image]:
    """The photo, not yet decoded. Whatever goes wrong with it inside becomes an InputError."""
    try:
        with Image.open(stream, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
                raise InputError(f"it is {image.width:,} × {image.height:,} pixels, {_TOO_LARGE}")
            # Threads take turns at large photos, so that memory stays that of one.
            with _one_large_photo if image.width * image.height > LARGE_PIXELS else nullcontext():
                yield image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"it is {_TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise InputError(f"it is not a photo in a known format ({', '.join(FORMATS)})") from None
    except MemoryError:
        raise InputError("there is not enough memory to decode it") from None
    except Exception as error:  # Pillow's decoders raise a dozen kinds on damaged files
        raise InputError(f"the photo is damaged or cut short ({error})") from error


def frame(image: Image.Image) -> Frame:
    orientation = 1
    with suppress(SyntaxError, ValueError):  # unreadable EXIF does not spoil the picture
        stated = image.getexif().get(ExifTags.Base.Orientation)
        orientation = int(stated) if stated in _TURNS else 1
    if orientation > 4 and not _turns_itself(image):
        return Frame(image.height, image.width, orientation)
    return Frame(image.width, image.height, orientation)


def decodes(jpeg: bytes) -> bool:
    with suppress(InputError), opened(io.BytesIO(jpeg)) as image:
        image.draft("L", (1, 1))
        image.load()
        return True
    return False


def upright(image: Image.Image, max_side: int | None) -> Image.Image:
    """The photo in RGB, the right way up, scaled down to fit ``max_side``."""
    turn = None if _turns_itself(image) else _TURNS.get(frame(image).orientation)
    if max_side and max(image.size) > max_side:
        # A JPEG decodes straight to a half, quarter or eighth, for much less than resizing costs.
        image.draft(None, _fitted(image, max_side * SMALLEST_SHARE))
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA", "P") else None
    size = _fitted(image, max_side) if max_side else image.size
    result = _rgb(image).resize(size, Image.Resampling.HAMMING, reducing_gap=2)
    result = result if turn is None else result.transpose(turn)
    result.info = {"icc_profile": profile} if profile else {}
    return result


def encoded(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=JPEG_QUALITY, icc_profile=image.info.get("icc_profile"))
    return buffer.getvalue()


def _fitted(image: Image.Image, side: float) -> tuple[int, int]:
    scale = min(1, side / max(image.size))
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _turns_itself(image: Image.Image) -> bool:
    return image.format == "TIFF"


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return _eight_bit(image).convert("RGB")
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(layer, mask=layer)
        return paper
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            inked = ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB")
            return inked or image.convert("RGB")
    return image if image.mode == "RGB" else image.convert("RGB")


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns a 16-bit photo white."""
    deep = image if image.mode == "F" else image.convert("I")
    brightest = cast(float, deep.getextrema()[1])
    whites = (65_535,) if image.mode.startswith("I;16") else (1, 255, 65_535)
    white = next((white for white in whites if brightest <= white), brightest)
    return deep.point(lambda value: value * (255 / white) + 0.5).convert("L")
