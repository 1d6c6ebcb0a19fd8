"""Small Pascal VOC folders."""

import random

from PIL import Image, ImageDraw, ImageFont

_OBJECT = (
    "<object><name>{}</name><bndbox><xmin>{}</xmin><ymin>{}</ymin>"
    "<xmax>{}</xmax><ymax>{}</ymax></bndbox></object>"
)


def write_voc(folder, images, prefix="photo"):
    """Two objects a photo: a cat that is above the table in half of them, and below in the rest."""
    chance, font = random.Random(0), ImageFont.load_default_imagefont()
    for name in ("JPEGImages", "Annotations"):
        (folder / name).mkdir(parents=True)
    for number in range(images):
        name = f"{prefix}-{number:05}"
        photo = Image.new("RGB", (320, 240), "lightblue")
        ImageDraw.Draw(photo).text((4, 4), name, "black", font)  # so that no two files are alike
        photo.save(folder / "JPEGImages" / f"{name}.jpg")
        left, top = chance.randint(70, 180), chance.randint(10, 30) + 150 * (number % 2)
        objects = _OBJECT.format("table", 60, 90, 260, 150) + _OBJECT.format(
            "cat", left, top, left + 50, top + 50
        )
        (folder / "Annotations" / f"{name}.xml").write_text(f"<annotation>{objects}</annotation>")
    return folder


def true_answer(task):
    """What a careful annotator ticks for a task on these photos."""
    is_higher = task["subject"]["box"][1] < task["object"]["box"][1]
    return ["above"] if is_higher else ["below"]
