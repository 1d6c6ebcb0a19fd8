"""CVAT, LabelMe and Label Studio."""

import base64

import pytest

from tests.support.samples import DOG, SOFA, picture, read

TURNED = ("dog", (70, 0, 90, 60))  # 60 × 20 around (80, 30), turned by a right angle


@pytest.mark.parametrize(
    ("shape", "boxes", "counts"),
    [
        ('box xtl="60.00" ytl="10" xbr="100" ybr="50" rotation="0.0"', [DOG], {}),
        ('box xtl="50" ytl="20" xbr="110" ybr="40" rotation="90"', [TURNED], {"enclosed": 1}),
        ('ellipse cx="80" cy="30" rx="30" ry="10" rotation="90"', [TURNED], {"enclosed": 1}),
        ('polygon points="60,20;80,10;100,50"', [DOG], {"enclosed": 1}),
        ('mask left="60" top="10" width="40" height="40" rle="1"', [DOG], {"enclosed": 1}),
        ('polyline points="60,20;80,10"', [], {"not_boxes": 1}),
        ("tag", [], {}),
    ],
)
def test_cvat_shapes(tmp_path, shape, boxes, counts):
    image = f'<image name="a.jpg" width="200" height="100"><{shape} label="dog"/></image>'
    result = read(tmp_path, {"c.xml": f"<annotations>{image}</annotations>", "a.jpg": picture()})
    assert (result.format, result.boxes, result.counts) == ("cvat", {"a.jpg": boxes}, counts)


def test_cvat_tracks_go_to_their_frames(tmp_path):
    box = '<box frame="{}" outside="{}" xtl="60" ytl="10" xbr="100" ybr="50"/>'
    boxes = box.format(3, 0) + box.format(4, 1)
    xml = f'<annotations><track label="dog">{boxes}</track></annotations>'
    result = read(tmp_path, {"c.xml": xml, "images/frame_000003.PNG": picture(format="PNG")})
    assert (result.boxes, result.skipped) == ({"frame_000003.PNG": [DOG]}, [])


def shape(kind, *points, **more):
    return {"label": "dog", "shape_type": kind, "points": points, **more}


@pytest.mark.parametrize(
    ("shapes", "boxes"),
    [
        ([shape("rectangle", [100, 10], [60, 50])], [DOG]),
        ([shape(None, [60, 20], [80, 10], [100, 50])], [DOG]),
        ([shape("circle", [80, 30], [80, 50])], [DOG]),
        ([shape("polygon", [n, n - 50], [n + 5, n - 45], group_id=1) for n in (60, 95)], [DOG]),
        ([shape("point", [1, 1])], []),
    ],
)
def test_labelme_shapes(tmp_path, shapes, boxes):
    document = {"shapes": shapes, "imagePath": "..\\photos\\a.jpg", "imageData": None}
    result = read(tmp_path, {"boxes/a.json": document, "photos/a.jpg": picture()})
    assert (result.format, result.boxes) == ("labelme", {"a.jpg": boxes})


def test_labelme_may_hold_its_photo(tmp_path):
    data = base64.b64encode(picture()).decode()
    document = {"shapes": [shape("rectangle", [60, 10], [100, 50])], "imagePath": "a.jpg"}
    result = read(tmp_path, {"a.json": document | {"imageData": data}})
    assert (result.boxes, result.photos["a.jpg"].content) == ({"a.jpg": [DOG]}, picture())


def region(label="dog", **value):
    value = value or {"x": 30, "y": 10, "width": 20, "height": 40}
    size = {"original_width": 200, "original_height": 100}
    return {"type": "rectanglelabels", "value": {**value, "rectanglelabels": [label]}, **size}


def studio(tmp_path, address="/data/upload/1/04c8a5f8-a.jpg", photo="a.jpg", **task):
    task = task or {"annotations": [{"result": [region()]}]}
    return read(tmp_path, {"p.json": [{"data": {"image": address}, **task}], photo: picture()})


@pytest.mark.parametrize(
    ("address", "photo"),
    [
        ("/data/upload/1/04c8a5f8-a.jpg", "a.jpg"),
        ("/data/upload/1/04c8a5f8-a.jpg", "04c8a5f8-a.jpg"),
        ("/data/local-files/?d=set/my%20a.jpg", "my a.jpg"),
        ("https://bucket.invalid/set/a.jpg?signature=1", "a.jpg"),
        ("/image1", "image1.jpg"),
    ],
)
def test_label_studio_addresses_name_local_photos(tmp_path, address, photo):
    result = studio(tmp_path, address, photo)
    assert (result.format, result.boxes) == ("label-studio", {photo: [DOG]})


def test_label_studio_turns_a_box_about_its_corner(tmp_path):
    turned = region(x=45, y=0, width=30, height=20, rotation=90)
    assert studio(tmp_path, annotations=[{"result": [turned]}]).boxes == {"a.jpg": [TURNED]}


def test_label_studio_keeps_the_latest_standing_annotation(tmp_path):
    annotations = [
        {"result": [region(label)], "updated_at": f"2026-01-0{day}", "was_cancelled": day == 3}
        for label, day in (("dog", 2), ("cat", 1), ("cow", 3))
    ]
    result = studio(tmp_path, annotations=annotations, predictions=[{"result": [region("fox")]}])
    assert (result.boxes, result.counts) == ({"a.jpg": [DOG]}, {"superseded": 2})


def test_label_studio_predictions_are_model_labelled(tmp_path):
    result = studio(tmp_path, annotations=[], predictions=[{"result": [region()], "score": 0.8}])
    assert [region.score for region in result.scenes["a.jpg"].regions] == [0.8]


def test_label_studio_joins_a_rectangle_to_its_separate_label(tmp_path):
    value = {"x": 10, "y": 40, "width": 80, "height": 50}
    results = [
        {"id": "k", "type": "rectangle", "value": value},
        {"id": "k", "type": "labels", "value": value | {"labels": ["sofa"]}},
        {"id": "m", "type": "choices", "value": {"choices": ["indoors"]}},
    ]
    assert studio(tmp_path, annotations=[{"result": results}]).boxes == {"a.jpg": [SOFA]}


def test_label_studios_minimal_export(tmp_path):
    task = {"image": "/a.jpg", "annotation_id": 1, "label": [region()["value"]]}
    assert read(tmp_path, {"p.json": [task], "a.jpg": picture()}).boxes == {"a.jpg": [DOG]}
