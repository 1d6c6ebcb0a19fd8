"""Damaged files of every format: each gives sound scenes or a message, never a crash."""

import base64
import random

import orjson
import pytest
from PIL import Image

from predictor.errors import InputError
from predictor.formats.record_csv import OPTIONAL_COLUMNS, PAIR_COLUMNS
from tests.support.fuzzing import RUNS, damaged
from tests.support.samples import (
    DOG,
    SOFA,
    Read,
    coco,
    picture,
    record,
    voc,
    write,
    zipped,
)

PHOTO = picture()
_VALUE = {"x": 30, "y": 10, "width": 20, "height": 40, "rotation": 5, "rectanglelabels": ["dog"]}
_RESULTS = [
    {
        "id": "k",
        "type": "rectanglelabels",
        "value": _VALUE,
        "original_width": 200,
        "original_height": 100,
    },
    {"type": "polygonlabels", "value": {"points": [[1, 2], [30, 40]], "polygonlabels": ["cat"]}},
]
_ANSWER = {
    "annotator": "a1",
    "prepositions": ["on"],
    "suggested": ["in"],
    "best": "on",
    "late": True,
}
_RECORD = record(
    answers=[_ANSWER], adjudication={"reviewer": "r", "prepositions": ["on"]}, rule="any"
)
_RECORD["subject"] |= {"number": 2, "score": 0.5}
_COCO = coco({"a.jpg": [SOFA, DOG]})
_COCO["annotations"][0] |= {"bbox": [], "segmentation": [[1, 2, 30, 40]], "iscrowd": 0, "score": 1}
_SHAPES = [
    {"label": "dog", "shape_type": kind, "points": [[9, 9], [20, 30]], "group_id": 1}
    for kind in ("rectangle", "circle", "polygon")
]
_YOLO = {"a.txt": "0 0.5 0.5 0.2 0.2\n1 0.1 0.1 0.5 0.2 0.3 0.6\n", "data.yaml": "names: [a, b]"}
_SMALL = Image.radial_gradient("L").resize((20, 10))

# The first file of each is the one that gets damaged.
SEEDS = {
    "voc": {"a.xml": '<?xml version="1.0" encoding="utf-8"?>' + voc()},
    "cvat": {
        "c.xml": '<annotations><image name="a.jpg" width="200" height="100"><box label="a" xtl="1" '
        'ytl="2" xbr="30" ybr="40" rotation="3"/><polygon label="b" points="1,2;30,40"/></image>'
        '<track label="c"><ellipse frame="1" cx="9" cy="9" rx="3" ry="4"/></track></annotations>'
    },
    "coco": {"c.json": _COCO},
    "labelme": {
        "a.json": {"shapes": _SHAPES, "imagePath": "a.jpg", "imageWidth": 200, "imageHeight": 100}
    },
    "embedded": {
        "b.json": {"shapes": [], "imagePath": "b", "imageData": base64.b64encode(PHOTO).decode()}
    },
    "label-studio": {
        "p.json": [
            {"data": {"image": "/a.jpg"}, "annotations": [{"result": _RESULTS, "updated_at": "1"}]},
            {"data": {"image": "/b.jpg"}, "predictions": [{"result": _RESULTS, "score": 1}]},
            {"image": "/c.jpg", "annotation_id": 1, "label": [_VALUE]},
        ]
    },
    "yolo": _YOLO,
    "yolo-names": dict(reversed(_YOLO.items())),
    "csv": {
        "b.csv": "filename,width,height,class,xmin,ymin,xmax,ymax\na.jpg,200,100,dog,1,2,30,40\n"
    },
    "json": {
        "p.json": {"study": {"slug": "s", "vocabulary": {}}, "pairs": [_RECORD, record(SOFA, DOG)]}
    },
    "jsonl": {"p.jsonl": _RECORD},
    "export-csv": {
        "p.csv": ",".join((*PAIR_COLUMNS, *OPTIONAL_COLUMNS))
        + "\na.jpg,200,100,a,1,2,30,40,b,5,6,70,80,2,,1,0.5,on,any,on,r,a1,on|in,in,4.2,on,false"
    },
    "zip": {"set.zip": zipped({"a.xml": voc(), "é/a.jpg": PHOTO})},
    **{
        kind: {f"b.{kind}": picture(_SMALL, kind, orientation=turn), "b.xml": voc(size=None)}
        for kind, turn in {
            "jpeg": 1,
            "png": 6,
            "webp": 8,
            "tiff": 3,
            "gif": None,
            "bmp": None,
        }.items()
    },
}


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("kind", SEEDS)
def test_a_damaged_file_gives_sound_scenes_or_a_message(tmp_path, kind):
    name, content = next(iter(SEEDS[kind].items()))
    start = tmp_path / name if kind == "zip" else tmp_path
    write(tmp_path, {"a.jpg": PHOTO, **SEEDS[kind]})
    assert Read(start).scenes
    for run in range(RUNS):
        write(tmp_path, {name: damaged(content, random.Random(run))})
        try:
            result = Read(start)
        except InputError as error:
            assert orjson.dumps(str(error))
            continue
        assert orjson.dumps([list(result.boxes.items()), list(map(tuple, result.skipped))])
        for scene in result.scenes.values():
            assert scene.image and "\0" not in scene.image
            assert len({region.number for region in scene.regions}) == len(scene.regions)
            for left, top, right, bottom in (region.box for region in scene.regions):
                assert 0 <= left < right <= scene.width and 0 <= top < bottom <= scene.height
