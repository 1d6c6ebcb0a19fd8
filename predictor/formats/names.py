"""The formats that ``--format`` takes. Kept apart, so that listing them loads no reader."""

from predictor.errors import InputError
from predictor.formats.values import quoted

FORMATS = {
    "voc": "Pascal VOC",
    "coco": "COCO",
    "yolo": "YOLO",
    "cvat": "CVAT XML",
    "labelme": "LabelMe",
    "label-studio": "Label Studio JSON",
    "csv": "box CSV",
    "locative": "Locative export",
    "photos": "photos without boxes",
}


def check_format(name: str | None) -> None:
    if name not in (None, *FORMATS):
        raise InputError(f"There is no format {quoted(name)}. Choose from: {', '.join(FORMATS)}.")
