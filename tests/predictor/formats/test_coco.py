import pytest

from tests.support.samples import DOG, SOFA, Read, coco, picture, read, write


def one(tmp_path, document):
    return read(tmp_path, {"boxes.json": document, "a.jpg": picture()})


def test_odd_ids_names_and_segmentations_are_all_read(tmp_path):
    box = {"image_id": "7", "bbox": [60, 10, 40, 40]}
    document = {
        "images": [{"id": 7, "file_name": "a.jpg"}],
        "categories": [{"id": 0, "name": "dog"}, {"id": "x", "name": "dog"}],
        "annotations": [
            box | {"category_id": 0, "segmentation": {"counts": "abc"}, "area": float("nan")},
            box
            | {"category_id": "x", "bbox": ["0", 0, 9, 9], "segmentation": [[1]], "iscrowd": "0"},
            box | {"category_id": 0.0, "iscrowd": 1},
        ],
    }
    result = one(tmp_path, document)
    assert result.boxes == {"a.jpg": [DOG, ("dog", (0, 0, 9, 9))]}
    assert (result.counts, result.skipped) == ({"crowd": 1}, [])


def test_a_score_marks_a_box_as_model_labelled(tmp_path):
    document = coco({"a.jpg": [SOFA, DOG]})
    document["annotations"][1]["score"] = 0.93
    assert [r.score for r in one(tmp_path, document).scenes["a.jpg"].regions] == [None, 0.93]


def test_a_polygon_stands_in_for_a_missing_box(tmp_path):
    document = coco({"a.jpg": [DOG]})
    document["annotations"][0] |= {"bbox": [], "segmentation": [[60, 10, 80, 30, 70, 9], [100, 50]]}
    result = one(tmp_path, document)
    assert (result.boxes["a.jpg"], result.counts) == ([("dog", (60, 9, 100, 50))], {"enclosed": 1})


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_photos_of_one_name_each_get_their_own_boxes(tmp_path, slash):
    document = coco({f"train{slash}1.jpg": [SOFA], f"val{slash}1.jpg": [DOG]})
    photos = {f"images/{split}/1.jpg": picture() for split in ("train", "val")}
    result = read(tmp_path, {"annotations/all.json": document, **photos})
    assert result.boxes == {"train/1.jpg": [SOFA], "val/1.jpg": [DOG]}


@pytest.mark.parametrize("place", ["annotations/instances_{}.json", "{}/_annotations.coco.json"])
def test_each_split_has_its_own_file(tmp_path, place):
    files = {}
    for split, objects in (("train2017", [SOFA]), ("val2017", [DOG])):
        files |= {place.format(split): coco({"1.jpg": objects}), f"{split}/1.jpg": picture()}
    assert read(tmp_path, files).boxes == {"train2017/1.jpg": [SOFA], "val2017/1.jpg": [DOG]}


@pytest.mark.parametrize(("here", "gone"), [("train", "val"), ("monday", "tuesday")])
def test_a_namesake_never_stands_in_for_a_missing_photo(tmp_path, here, gone):
    document = coco({f"{gone}/1.jpg": [DOG], f"{here}/1.jpg": [SOFA]})
    result = read(tmp_path, {"all.json": document, f"{here}/1.jpg": picture()})
    assert result.boxes == {f"{here}/1.jpg": [SOFA]}
    assert result.skipped == [("all.json", f"its photo {gone}/1.jpg is missing")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"image_id": 5}, "no image has the id “5”"),
        ({"category_id": None}, "“category_id” is missing"),
        ({"bbox": [1, 2, 3]}, "not [x, y, width, height]"),
        ({"bbox": [1, 2, 3, float("inf")]}, "usable size"),
    ],
)
def test_a_bad_annotation_is_listed_and_the_rest_kept(tmp_path, change, cause):
    document = coco({"a.jpg": [SOFA, DOG]})
    document["annotations"][1] |= change
    result = one(tmp_path, document)
    [(_, reason)] = result.skipped
    assert result.boxes == {"a.jpg": [SOFA]}
    assert reason.startswith("annotation 2: ") and cause in reason


def test_images_that_share_an_id_are_left_out(tmp_path):
    document = coco({"a.jpg": [SOFA], "b.jpg": []})
    document["images"][1]["id"] = 0
    result = one(tmp_path, document)
    assert not result.boxes and "share an id" in result.skipped[0].reason


def test_a_lone_file_finds_photos_nearby_or_where_told(tmp_path):
    document = coco({"a.jpg": [DOG]})
    write(tmp_path, {"one/c.json": document, "one/images/a.jpg": picture(), "two/c.json": document})
    assert Read(tmp_path / "one/c.json").boxes == {"a.jpg": [DOG]}
    assert Read(tmp_path / "two/c.json").boxes == {}
    assert Read(tmp_path / "two/c.json", tmp_path / "one/images").boxes == {"a.jpg": [DOG]}
