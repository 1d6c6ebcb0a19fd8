"""A CSV with one box a row, as Roboflow, VoTT, makesense.ai and many scripts write it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from predictor.errors import InputError
from predictor.formats.drafts import Draft
from predictor.formats.files import File
from predictor.formats.limits import MAX_PATH_LENGTH
from predictor.formats.report import Report
from predictor.formats.tables import table_rows
from predictor.formats.values import declared_size, number, optional_number, text
from predictor.scene import Box, Region

COLUMNS = ("filename", "class", "xmin", "ymin")
OPTIONAL = (
    *("xmax", "ymax", "box_width", "box_height", "score"),
    *("image_width", "image_height", "width", "height"),
)
ALIASES = {
    "filename": ("image", "image_name", "image_path", "file", "file_path", "path", "image_id"),
    "class": ("label", "class_name", "label_name", "category", "name"),
    "xmin": ("x1", "left", "bbox_x", "x"),
    "ymin": ("y1", "top", "bbox_y", "y"),
    "xmax": ("x2", "right"),
    "ymax": ("y2", "bottom"),
    "box_width": ("bbox_width", "bbox_w", "w"),
    "box_height": ("bbox_height", "bbox_h", "h"),
    "image_width": ("img_width",),
    "image_height": ("img_height",),
    "score": ("confidence",),
}
_NUMBERS, _SIZES = slice(2, None), slice(-4, None)  # of a row's cells
_POINT_AS_THOUSANDS = re.compile(r"[1-9]\.\d{3}")


def read(file: File, report: Report) -> Iterator[Draft]:
    drafts: dict[str, Draft] = {}
    names = (*COLUMNS, *OPTIONAL)
    with file.open() as stream:
        rows = list(table_rows(stream, COLUMNS, OPTIONAL, ALIASES))
    if not any(cells[names.index("xmax")] or cells[names.index("box_width")] for _, cells in rows):
        names = (*names[:-2], "box_width", "box_height")  # so “width” is not the photo's
    _check_number_marks(rows)
    for line, cells in rows:
        try:
            _add(defaultdict(str, zip(names, cells, strict=True)), drafts, file)
        except InputError as error:
            report.skip(file.name, f"line {line}: {error}")
    sides = [side for draft in drafts.values() for region in draft.regions for side in region.box]
    if sides and max(sides) < 1.5 and any(side % 1 for side in sides):  # fractions, not pixels
        for draft in drafts.values():
            draft.relative = True
    return iter(drafts.values())


def _check_number_marks(rows: list[tuple[int, list[str]]]) -> None:
    """A spreadsheet that writes 45,7 may also write 1.800 for 1800, and no photo is 1.800 wide."""
    has_commas = any("," in cell for _, cells in rows for cell in cells[_NUMBERS])
    for line, cells in rows:
        for cell in cells[_NUMBERS if has_commas else _SIZES]:
            if _POINT_AS_THOUSANDS.fullmatch(cell):
                raise InputError(
                    f"line {line}: the point in “{cell}” could mark decimals or thousands; "
                    "save the table without thousands marks"
                )


def _add(row: dict[str, str], drafts: dict[str, Draft], file: File) -> None:
    name = text(row["filename"], "the photo's name", MAX_PATH_LENGTH)
    has_box = any(row[column] for column in ("class", "xmin", "ymin"))
    region = _region(row) if has_box else None
    if name not in drafts:
        size = declared_size(row["image_width"], row["image_height"])
        drafts[name] = Draft(file.name, name, size or declared_size(row["width"], row["height"]))
    if region:
        drafts[name].regions.append(region)


def _region(row: dict[str, str]) -> Region:
    left, top = number(row["xmin"], "xmin"), number(row["ymin"], "ymin")
    if row["box_width"] and not row["xmax"]:
        right = left + number(row["box_width"], "the box's width")
        bottom = top + number(row["box_height"], "the box's height")
    else:
        right, bottom = number(row["xmax"], "xmax"), number(row["ymax"], "ymax")
    score = optional_number(row["score"], "the score")
    return Region(text(row["class"], "the class"), Box(left, top, right, bottom), score=score)
