"""Pascal VOC: one XML file a photo."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from predictor.errors import InputError
from predictor.formats.drafts import Draft, enclosing
from predictor.formats.files import File
from predictor.formats.report import Report
from predictor.formats.values import declared_size, number, optional_number, text
from predictor.scene import Box, Region

SIDES = ("xmin", "ymin", "xmax", "ymax")


def recognises(root: Element) -> bool:
    return root.tag == "annotation"


def read(file: File, root: Element, report: Report) -> Iterator[Draft]:
    regions = []
    for place, element in enumerate(root.findall("object"), 1):
        try:
            regions.append(_region(element, file, report))
        except InputError as error:
            raise InputError(f"object {place}: {error}") from error
    size = declared_size(root.findtext("size/width"), root.findtext("size/height"))
    yield Draft(file.name, (root.findtext("filename") or "").strip(), size, regions, stem=file.stem)


def _region(element: Element, file: File, report: Report) -> Region:
    # Only direct children count: a <part> has a name and a box of its own.
    label = text(element.findtext("name"), "<name>")
    if (corners := element.find("bndbox")) is not None:
        box = Box._make([number(corners.findtext(side), f"<{side}>") for side in SIDES])
        if box.area:  # or a box with no area would gain one
            box = Box(_from_zero(box.left), _from_zero(box.top), box.right, box.bottom)
    elif points := element.findall("polygon/pt"):  # the LabelMe web tool's dialect
        box = enclosing(
            (number(point.findtext("x"), "<x>"), number(point.findtext("y"), "<y>"))
            for point in points
        )
        report.count("enclosed", file.name)
    else:
        raise InputError("<bndbox> is missing")
    score = element.findtext("score") or element.findtext("confidence")
    return Region(label, box, score=optional_number(score, "<score>"))


def _from_zero(side: float) -> float:
    """VOC counts from 1, yet some tools write 0. Negative sides stay, to be counted as clipped."""
    return max(side - 1, 0) if side >= 0 else side
