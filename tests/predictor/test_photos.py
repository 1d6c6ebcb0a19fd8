import io
import random

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from predictor import photos
from predictor.errors import InputError
from predictor.formats.files import File
from predictor.scene import Box
from tests.support.fuzzing import damaged
from tests.support.samples import picture

NOISE = Image.effect_mandelbrot((200, 100), (-2, -1, 1, 1), 50).convert("RGB")


def file_of(data):
    return File("a", len(data), lambda: io.BytesIO(data))


def served(data):
    return Image.open(io.BytesIO(photos.prepare(file_of(data)).content))


def filled(mode, colour):
    return Image.new(mode, (16, 16), colour)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_an_ordinary_jpeg_is_served_as_it_is(options):
    data = picture(NOISE, **options)
    photo = photos.prepare(file_of(data))
    assert (photo.content, photo.digest) == (data, photo.original_digest)


@pytest.mark.parametrize(("format", "turn"), [("JPEG", 1), ("JPEG", 6), ("PNG", 1), ("WEBP", 1)])
def test_no_metadata_is_served(format, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = turn
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "SECRET place"}
    data = picture(NOISE, format, exif=exif, xmp=b"<x>SECRET</x>", comment="SECRET")
    assert b"SECRET place" in data
    content = photos.prepare(file_of(data + b"SECRET trailer")).content
    assert b"SECRET" not in content and b"Exif" not in content


def test_stripping_keeps_the_pixels_and_the_colour_profile_and_drops_a_second_picture():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = picture(NOISE, "MPO", save_all=True, append_images=[NOISE], icc_profile=profile)
    content = photos.prepare(file_of(data)).content
    assert content.count(b"\xff\xd8") == 1
    assert served(content).tobytes() == Image.open(io.BytesIO(data)).tobytes()
    assert served(content).info["icc_profile"] == profile


@pytest.mark.parametrize(
    ("image", "format", "colour"),
    [
        (filled("CMYK", (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        (filled("I;16", 32_896), "PNG", (128, 128, 128)),
        (filled("I;16B", 16_448), "TIFF", (64, 64, 64)),
        (filled("F", 0.5), "TIFF", (128, 128, 128)),
        (filled("RGB", "blue").convert("P"), "PNG", (0, 0, 255)),
        (filled("RGB", "blue"), "GIF", (0, 0, 255)),
        (filled("L", 77), "JPEG", (77, 77, 77)),
        (filled("1", 1), "BMP", (255, 255, 255)),
        (filled("RGBA", (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (filled("LA", (0, 128)), "PNG", (127, 127, 127)),
        (filled("RGBA", (0, 0, 0, 0)).quantize(), "PNG", (255, 255, 255)),
        (filled("RGBA", (255, 0, 0, 128)), "WEBP", (255, 127, 127)),
    ],
)
def test_every_colour_mode_looks_right(image, format, colour):
    result = served(picture(image, format))
    assert result.mode in ("RGB", "L")
    assert result.convert("RGB").getpixel((8, 8)) == pytest.approx(colour, abs=3)


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_photo_and_boxes_turn_as_pillow_turns_them(format, orientation):
    stored = Image.new("RGB", (20, 10))
    stored.paste("white", (2, 1, 7, 4))
    file = file_of(picture(stored, format, orientation=orientation))
    expected = ImageOps.exif_transpose(
        Image.open(io.BytesIO(picture(stored, "PNG", orientation=orientation)))
    )
    frame = photos.frame_of(file)
    assert photos.upright_image(file).tobytes() == expected.tobytes()
    assert (frame.size, frame.turned(Box(2, 1, 7, 4))) == (expected.size, expected.getbbox())


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_that_was_cut_short_is_caught(format):
    data = picture(NOISE, format)
    with pytest.raises(InputError, match="damaged or cut short"):
        photos.prepare(file_of(data[: len(data) * 3 // 4]))


@pytest.mark.parametrize(
    "data", [b"", b"<svg/>", b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1"]
)
def test_other_files_are_not_photos(data):
    with pytest.raises(InputError, match="not a photo"):
        photos.prepare(file_of(data))


def test_a_jpeg_is_passed_on_only_if_pillow_can_decode_it():
    verdicts = set()
    for run in range(300):
        data = damaged(picture(NOISE, progressive=run % 2), random.Random(run))
        try:
            image = served(data)
        except InputError:
            verdicts.add("refused")
        else:
            verdicts.add("decoded" if image.load() else "")
    assert verdicts == {"refused", "decoded"}


def test_a_jpeg_of_endless_scans_is_refused():
    data = picture(NOISE, progressive=True)
    scan = data[data.rindex(b"\xff\xda") : -2]
    with pytest.raises(InputError, match="limit of 200 JPEG scans"):
        photos.prepare(file_of(data[:-2] + scan * 300 + data[-2:]))
