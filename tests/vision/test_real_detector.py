"""The default detector with its real weights, which the first run downloads."""

import json
import shutil

import pytest
from PIL import Image

from annotator.models import Study
from predictor.detection import Detector, overlap
from predictor.errors import InputError
from predictor.formats.dataset import open_dataset
from predictor.scene import Box, Scene
from tests.support.commands import as_json, run
from tests.support.programs import real_data
from tests.support.samples import picture, write

pytestmark = pytest.mark.vision

CAR_AND_PERSON = "2008_000109"


@pytest.fixture(scope="module")
def detector():
    return Detector()


@pytest.fixture
def photos(tmp_path):
    """One VOC photo, as it is and as a phone held sideways would save it."""
    source = real_data(f"pascal-sentences/JPEGImages/{CAR_AND_PERSON}.jpg")
    sideways = Image.open(source).transpose(Image.Transpose.ROTATE_90)
    folder = write(tmp_path / "photos", {"sideways.jpg": picture(sideways, orientation=6)})
    shutil.copy(source, folder / "plain.jpg")
    return folder


@pytest.fixture
def true_boxes():
    with open_dataset(real_data(f"pascal-sentences/Annotations/{CAR_AND_PERSON}.xml")) as dataset:
        [item] = dataset.scenes()
    return {region.label: region.box for region in item.scene.regions}


def test_detect_finds_the_true_objects_however_the_photo_is_stored(photos, true_boxes, tmp_path):
    run("detect", photos, "-o", tmp_path / "found.json")
    document = json.loads((tmp_path / "found.json").read_bytes())
    names = {category["id"]: category["name"] for category in document["categories"]}
    right = set()
    for one in document["annotations"]:
        (x, y, width, height), label = one["bbox"], names[one["category_id"]]
        assert one["score"] >= 0.95
        if (
            label in true_boxes
            and overlap(Box(x, y, x + width, y + height), true_boxes[label]) > 0.7
        ):
            right.add((one["image_id"], label))
    assert right == {(image, label) for image in (1, 2) for label in ("car", "person")}


def test_plain_photos_become_descriptions(photos):
    described = as_json("describe", photos)
    assert [("person" in one["text"], "car" in one["text"]) for one in described] == [
        (True, True)
    ] * 2


def test_plain_photos_become_a_study(photos, db):
    assert as_json("import", photos, "--detect", "--study", "new")["images"] == 2
    pairs = Study.objects.get().pairs.filter(subject__label="person", object__label="car")
    assert len({pair.image_id for pair in pairs if pair.subject.score}) == 2


@pytest.mark.parametrize("size", [(1, 1), (3, 3), (1024, 1), (2, 900), (400, 300)])
def test_a_blank_photo_of_any_shape_holds_nothing(detector, size):
    assert detector.find(Scene("blank", *size), Image.new("RGB", size, "grey")).regions == ()


def test_a_folder_that_is_no_detector_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        Detector(str(tmp_path))
