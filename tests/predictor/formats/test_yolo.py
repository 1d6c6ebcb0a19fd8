import pytest

from predictor.errors import InputError
from tests.support.samples import DOG, SOFA, Read, picture, read, write

ROWS = "0 0.5 0.65 0.8 0.5\n1 0.4 0.3 0.2 0.4\n"
SPLITS = "train: ../train/images\nval: ../valid/images\n"


def dataset(rows=ROWS, names=None):
    names = names or {"data.yaml": "names: [sofa, dog]"}
    return {"train/labels/a.txt": rows, "train/images/a.jpg": picture(), **names}


@pytest.mark.parametrize(
    "names",
    [
        {"data.yaml": f"{SPLITS}names: ['sofa', 'dog']"},
        {"pets.yml": f"{SPLITS}names:\n  1: dog\n  0: sofa\n", "README.txt": "1 2 3"},
        {"obj.names": "sofa\r\ndog\r\n\r\n", "train.txt": "data/a.jpg\n"},
        {"train/labels/classes.txt": "\ufeffsofa\ndog"},
        {"config/data.yaml": "names: [sofa, dog]"},
    ],
)
def test_class_names_are_found_in_every_form(tmp_path, names):
    result = read(tmp_path, dataset(names=names))
    assert (result.boxes, result.counts, result.skipped) == ({"a.jpg": [SOFA, DOG]}, {}, [])


def test_the_yaml_file_stands_for_its_folder(tmp_path):
    assert Read(write(tmp_path, dataset()) / "data.yaml").boxes == {"a.jpg": [SOFA, DOG]}


def test_the_yaml_file_that_was_named_comes_before_others(tmp_path):
    names = {"data.yaml": "names: [car, bus]", "pets.yaml": "names: [sofa, dog]"}
    folder = write(tmp_path, dataset(names=names))
    assert Read(folder / "pets.yaml").boxes == {"a.jpg": [SOFA, DOG]}


@pytest.mark.parametrize("content", ["", "epochs: 3"])
def test_a_yaml_file_without_classes_does_not_stand_for_its_folder(tmp_path, content):
    folder = write(tmp_path, dataset() | {"other.yaml": content})
    with pytest.raises(InputError, match=r"other\.yaml: it lists no classes"):
        Read(folder / "other.yaml")


def test_the_boxes_of_a_photo_called_labels_are_not_class_names(tmp_path):
    more = {"train/labels/labels.txt": ROWS, "train/images/labels.jpg": picture()}
    assert read(tmp_path, dataset() | more).boxes == {
        key: [SOFA, DOG] for key in ("a.jpg", "labels.jpg")
    }


def test_names_that_yaml_would_take_for_values_stay_text(tmp_path):
    result = read(tmp_path, dataset(names={"data.yaml": "names: [no, 007]"}))
    assert [label for label, _ in result.boxes["a.jpg"]] == ["no", "007"]


def test_a_polygon_gives_its_enclosing_box_and_blank_lines_nothing(tmp_path):
    result = read(tmp_path, dataset("\n1 0.3 0.1 0.5 0.2 0.4 0.5\n \n"))
    assert (result.boxes, result.counts) == ({"a.jpg": [DOG]}, {"enclosed": 1})


def test_a_prediction_keeps_its_score(tmp_path):
    [region] = read(tmp_path, dataset("1 0.4 0.3 0.2 0.4 0.87")).scenes["a.jpg"].regions
    assert (region.box, region.score) == (DOG[1], 0.87)


def test_keypoints_are_not_taken_for_a_polygon(tmp_path):
    names = {"data.yaml": "names: [sofa, dog]\nkpt_shape: [2, 3]"}
    result = read(tmp_path, dataset("1 0.4 0.3 0.2 0.4 0.1 0.1 2 0.9 0.9 2", names))
    assert result.boxes == {"a.jpg": [DOG]}


def test_a_photo_without_labels_has_no_objects(tmp_path):
    more = {
        "train/labels/b.txt": "",
        "train/images/b.jpg": picture(),
        "train/images/c.jpg": picture(),
    }
    result = read(tmp_path, dataset() | more)
    assert result.boxes == {"a.jpg": [SOFA, DOG], "b.jpg": [], "c.jpg": []}


def test_splits_with_the_same_names_stay_apart(tmp_path):
    more = {"valid/labels/a.txt": "1 0.4 0.3 0.2 0.4", "valid/images/a.jpg": picture()}
    assert read(tmp_path, dataset() | more).boxes == {
        "train/images/a.jpg": [SOFA, DOG],
        "valid/images/a.jpg": [DOG],
    }


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (dataset(ROWS + "7 0.5 0.5 0.1 0.1"), "line 3: class “7” has no name in data.yaml"),
        (dataset("0 20 40 180 90"), "fractions"),
        (dataset(ROWS + "0 0.5 0.5"), "line 3: a row needs"),
        (dataset(names={"notes.yaml": "a: b"}), "no names"),
    ],
)
def test_a_bad_label_file_is_skipped_with_its_photo(tmp_path, files, cause):
    result = read(tmp_path, files)
    [(file, reason)] = result.skipped
    assert (file, result.boxes) == ("train/labels/a.txt", {})
    assert cause in reason
