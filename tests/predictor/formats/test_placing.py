"""Boxes that do not sit on their photo as stated."""

import io

import pytest
from PIL import Image

from tests.support.samples import DOG, SOFA, coco, picture, read, voc, voc_object


def test_boxes_are_clipped_dropped_and_merged_and_each_counted(tmp_path):
    odd = [("bed", (-5, 50, 300, 60)), ("ant", (5, 5, 5, 9)), ("sun", (300, 0, 400, 9))]
    document = coco({"a.jpg": [DOG, DOG, ("pet", DOG[1]), *odd]})
    result = read(tmp_path, {"c.json": document, "a.jpg": picture()})
    assert result.boxes["a.jpg"] == [("bed", (0, 50, 200, 60)), DOG, ("pet", DOG[1])]
    assert result.counts == {"clipped": 1, "dropped": 2, "merged": 1}


@pytest.mark.parametrize("sides", [(50, 10, 50, 60), (90, 10, 50, 60)])
def test_a_voc_box_without_area_gains_none(tmp_path, sides):
    result = read(tmp_path, {"a.xml": voc([voc_object("ant", sides)]), "a.jpg": picture()})
    assert (result.boxes, result.counts) == ({"a.jpg": []}, {"dropped": 1})


@pytest.mark.parametrize("orientation", [5, 6, 7, 8])
def test_boxes_drawn_on_the_stored_pixels_turn_with_them(tmp_path, orientation):
    stored = Image.new("RGB", (200, 100))
    stored.paste("white", DOG[1])
    photo = picture(stored, "PNG", orientation=orientation)
    result = read(tmp_path, {"a.xml": voc([DOG]), "a.png": photo})
    served = Image.open(io.BytesIO(result.photos["a.png"].content))
    bright = served.convert("L").point(lambda value: value > 128).getbbox()
    assert (served.size, result.boxes["a.png"]) == ((100, 200), [("dog", bright)])
    assert result.counts == {"turned": 1}


@pytest.mark.parametrize(("orientation", "stated"), [(6, (100, 200)), (6, None), (3, (200, 100))])
def test_otherwise_boxes_refer_to_the_upright_photo(tmp_path, orientation, stated):
    files = {"a.xml": voc([DOG], size=stated), "a.jpg": picture(orientation=orientation)}
    result = read(tmp_path, files)
    assert (result.boxes, result.counts) == ({"a.jpg": [DOG]}, {})


def test_boxes_follow_a_photo_that_was_resized(tmp_path):
    result = read(tmp_path, {"a.xml": voc([DOG]), "a.jpg": picture(size=(100, 50))})
    assert (result.boxes, result.counts) == ({"a.jpg": [("dog", (30, 5, 50, 25))]}, {"rescaled": 1})


@pytest.mark.parametrize("stated", [(100, 200), (100, 50)])
def test_a_wrong_size_is_corrected_where_the_boxes_prove_it(tmp_path, stated):
    result = read(tmp_path, {"a.xml": voc(size=stated), "a.jpg": picture()})
    assert (result.boxes, result.counts) == ({"a.jpg": [SOFA, DOG]}, {"size_corrected": 1})


@pytest.mark.parametrize("stated", [(100, 200), (150, 150)])
def test_boxes_for_a_photo_of_another_shape_are_not_guessed_at(tmp_path, stated):
    result = read(tmp_path, {"a.xml": voc([DOG], size=stated), "a.jpg": picture()})
    assert not result.boxes and "but this one is 200 × 100" in result.skipped[0].reason


def test_a_large_photo_is_served_small_and_its_boxes_stay(tmp_path):
    far = ("bird", (5000, 3000, 5900, 3900))
    files = {"a.xml": voc([far], size=(6000, 4000)), "a.jpg": picture(Image.new("L", (6000, 4000)))}
    result = read(tmp_path, files)
    assert (result.scenes["a.jpg"].width, result.boxes["a.jpg"]) == (6000, [far])
    assert Image.open(io.BytesIO(result.photos["a.jpg"].content)).size == (1500, 1000)
