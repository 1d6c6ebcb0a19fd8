"""Strip a JPEG's metadata without touching its pixels, which Pillow cannot do."""

import re
from typing import NamedTuple

from predictor.errors import InputError
from predictor.formats.limits import MAX_JPEG_SCANS

_START, _END = b"\xff\xd8", b"\xff\xd9"
_END_CODE, _SCAN_CODE, _COMMENT_CODE = 0xD9, 0xDA, 0xFE
_UNUSUAL_CODES = {0xC3, *range(0xC5, 0xD0)}  # lossless, hierarchical and arithmetic coding
_APPLICATION_CODES = range(0xE0, 0xF0)
# FF 00 is an escaped byte of picture data, FF D0 to D7 are restarts within it, FF FF is padding.
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"


class Stripped(NamedTuple):
    content: bytes
    # The same without its picture data. A decoder refuses a JPEG only for its tables and markers,
    # or for ending early, so decoding this is as good a check, in a tenth of the time.
    skeleton: bytes


def stripped(data: bytes) -> Stripped | None:
    """The first picture alone, with only what decides its pixels.

    EXIF, XMP, comments and thumbnails go, and so does whatever follows the picture: phones put
    further pictures and video there, with a GPS position of their own. None if the picture has
    no end, or is coded in a way that browsers lack.
    """
    content, skeleton = [_START], [_START]
    position, scans, is_usual = len(_START), 0, True
    marker = _MARKER.search(data, position)
    while marker:
        start = marker.start()
        code = data[start + 1]
        if code == _END_CODE:
            whole = Stripped(b"".join((*content, _END)), b"".join((*skeleton, _END)))
            return whole if is_usual else None
        is_usual &= code not in _UNUSUAL_CODES
        position = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        marker = _MARKER.search(data, position)
        segment = data[start:position]
        if code == 0xE0 and segment.startswith(b"JFIF\0", 4):
            segment = segment if len(segment) == len(_JFIF) else _JFIF  # without a thumbnail
        elif not _decides_pixels(code, segment):
            continue
        content.append(segment)
        skeleton.append(segment)
        if code == _SCAN_CODE and marker:
            if (scans := scans + 1) > MAX_JPEG_SCANS:
                raise InputError(f"it has more than the limit of {MAX_JPEG_SCANS} JPEG scans")
            content.append(data[position : marker.start()])
    return None


def _decides_pixels(code: int, segment: bytes) -> bool:
    if code in _APPLICATION_CODES:
        is_profile = code == 0xE2 and segment.startswith(b"ICC_PROFILE\0", 4)
        return is_profile or (code == 0xEE and segment.startswith(b"Adobe", 4))
    return code != _COMMENT_CODE
