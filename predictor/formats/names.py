"""The formats that ``--format`` takes. Kept apart, so that listing them loads no reader."""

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
