"""Small photos, annotation files and archives, made on the spot."""

import io
import json
import zipfile

from PIL import ExifTags, Image

from predictor.formats.dataset import open_dataset

SIZE = (200, 100)
SOFA, DOG = ("sofa", (20, 40, 180, 90)), ("dog", (60, 10, 100, 50))


def picture(image=None, format="JPEG", *, size=SIZE, colour="tan", orientation=None, **options):
    if orientation:
        options["exif"] = Image.Exif()
        options["exif"][ExifTags.Base.Orientation] = orientation
    buffer = io.BytesIO()
    (image or Image.new("RGB", size, colour)).save(buffer, format, **options)
    return buffer.getvalue()


def voc_object(label, sides, inner=""):
    tags = zip(("xmin", "ymin", "xmax", "ymax"), sides, strict=True)
    box = "".join(f"<{tag}>{side}</{tag}>" for tag, side in tags)
    return f"<object>{inner}<name>{label}</name><bndbox>{box}</bndbox></object>"


def voc(objects=(SOFA, DOG), filename="a.jpg", size=SIZE):
    """Boxes are given from 0, and written from 1 as VOC has them. Text is written as it is."""
    body = "".join(
        one
        if isinstance(one, str)
        else voc_object(one[0], (one[1][0] + 1, one[1][1] + 1, *one[1][2:]))
        for one in objects
    )
    stated = f"<size><width>{size[0]}</width><height>{size[1]}</height></size>" if size else ""
    return f"<annotation><filename>{filename}</filename>{stated}{body}</annotation>"


def voc_set(names=("a",), objects=(SOFA, DOG)):
    files = {}
    for place, name in enumerate(names):
        files[f"Annotations/{name}.xml"] = voc(objects, f"{name}.jpg")
        files[f"JPEGImages/{name}.jpg"] = picture(colour=(place * 16 % 256, place // 16 * 16, 90))
    return files


def coco(images, size=SIZE):
    """``images`` maps a file name to its objects."""
    labels = sorted({label for objects in images.values() for label, _ in objects})
    return {
        "images": [
            {"id": place, "file_name": name, "width": size[0], "height": size[1]}
            for place, name in enumerate(images)
        ],
        "categories": [{"id": place, "name": label} for place, label in enumerate(labels)],
        "annotations": [
            {"image_id": place, "category_id": labels.index(label), "bbox": [x, y, r - x, b - y]}
            for place, objects in enumerate(images.values())
            for label, (x, y, r, b) in objects
        ],
    }


def record(subject=DOG, object=SOFA, image="a.jpg", **fields):
    regions = {"subject": subject, "object": object}
    regions = {role: {"label": label, "box": list(box)} for role, (label, box) in regions.items()}
    return {"image": image, "width": SIZE[0], "height": SIZE[1], **regions, **fields}


def json_lines(records):
    return "".join(f"{json.dumps(one)}\n" for one in records)


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


class Read:
    """What an import of ``path`` would take in."""

    def __init__(self, path, images=None, format=None):
        with open_dataset(path, images, format) as dataset:
            ready = list(filter(None, dataset.with_photos()))
        self.format = dataset.format
        self.counts = dict(+dataset.report.counts)
        self.skipped = dataset.report.skipped
        self.scenes = {item.scene.image: item.scene for item, _ in ready}
        self.records = [record for item, _ in ready for record in item.records]
        self.photos = {item.scene.image: photo for item, photo in ready}
        self.boxes = {
            name: [(region.label, tuple(region.box)) for region in scene.regions]
            for name, scene in self.scenes.items()
        }


def read(folder, files, **options):
    return Read(write(folder, files), **options)
