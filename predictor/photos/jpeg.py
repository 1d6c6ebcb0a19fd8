"""Strip a JPEG's metadata without touching its pixels, which Pillow cannot do."""

import re

from predictor.errors import InputError
from predictor.formats.limits import MAX_JPEG_SCANS

_START, _END = b"\xff\xd8", b"\xff\xd9"
_END_CODE, _SCAN_CODE, _COMMENT_CODE = 0xD9, 0xDA, 0xFE
_APPLICATION_CODES = range(0xE0, 0xF0)
# FF 00 is an escaped byte of picture data, FF D0 to D7 are restarts within it, FF FF is padding.
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"


def stripped(data: bytes) -> bytes | None:
    """The first picture alone, with only what decides its colours; None if it has no end.

    EXIF, XMP, comments and thumbnails go, and so does whatever follows the picture: phones put
    further pictures and video there, with a GPS position of their own.
    """
    kept = [_START]
    position, scans = len(_START), 0
    while marker := _MARKER.search(data, position):
        start = marker.start()
        code = data[start + 1]
        if code == _END_CODE:
            return b"".join((*kept, _END))
        position = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        if code == _SCAN_CODE:
            if (scans := scans + 1) > MAX_JPEG_SCANS:
                raise InputError(f"it has more than the limit of {MAX_JPEG_SCANS} JPEG scans")
            if not (following := _MARKER.search(data, position)):
                return None
            position = following.start()
        segment = data[start:position]
        if code == 0xE0 and segment.startswith(b"JFIF\0", 4):
            kept.append(segment if len(segment) == len(_JFIF) else _JFIF)  # without a thumbnail
        elif _decides_pixels(code, segment):
            kept.append(segment)
    return None


def _decides_pixels(code: int, segment: bytes) -> bool:
    if code in _APPLICATION_CODES:
        is_profile = code == 0xE2 and segment.startswith(b"ICC_PROFILE\0", 4)
        return is_profile or (code == 0xEE and segment.startswith(b"Adobe", 4))
    return code != _COMMENT_CODE
