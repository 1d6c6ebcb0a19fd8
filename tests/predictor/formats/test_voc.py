import pytest

from tests.support.samples import DOG, SOFA, picture, read, voc, voc_object, voc_set


def one(tmp_path, xml):
    return read(tmp_path, {"a.xml": xml, "a.jpg": picture()})


def test_a_clean_folder_is_read_with_nothing_to_report(tmp_path):
    result = read(tmp_path, voc_set("ab", [DOG, SOFA]))
    assert result.format == "voc"
    assert result.boxes == {"a.jpg": [SOFA, DOG], "b.jpg": [SOFA, DOG]}
    assert [region.number for region in result.scenes["a.jpg"].regions] == [1, 2]
    assert (result.counts, result.skipped) == ({}, [])


@pytest.mark.parametrize(
    ("written", "box"),
    [
        (("45.70", "11", "90.25", "50"), (44.7, 10, 90.25, 50)),
        (("45,70", " 11 ", "90", "5e1"), (44.7, 10, 90, 50)),
        ((1, 1, 200, 100), (0, 0, 200, 100)),
        ((0, 0, 50, 50), (0, 0, 50, 50)),
    ],
)
def test_coordinates_are_numbers_counted_from_one(tmp_path, written, box):
    result = one(tmp_path, voc([voc_object("dog", written)]))
    assert (result.boxes["a.jpg"], result.counts) == ([("dog", box)], {})


def test_a_part_before_the_objects_own_name_is_passed_over(tmp_path):
    part = voc_object("hand", (1, 1, 5, 5)).replace("object>", "part>")
    result = one(tmp_path, voc([voc_object("person", (11, 11, 90, 90), inner=part)]))
    assert result.boxes["a.jpg"] == [("person", (10, 10, 90, 90))]


@pytest.mark.parametrize("size", [None, (0, 0), ("", ""), ("Unspecified", 3)])
def test_tags_are_read_by_name_and_the_size_comes_from_the_photo(tmp_path, size):
    box = "<ymax>50</ymax><xmax>100</xmax><ymin>11</ymin><xmin>61</xmin>"
    result = one(
        tmp_path, voc([f"<object><bndbox>{box}</bndbox><name>dog</name></object>"], size=size)
    )
    scene = result.scenes["a.jpg"]
    assert (scene.width, scene.height, result.boxes["a.jpg"]) == (200, 100, [DOG])


@pytest.mark.parametrize("filename", ["a", "gone.jpg", "", "b.jpg", "C:\\photos\\b.jpg"])
def test_a_wrong_filename_gives_way_to_the_stem(tmp_path, filename):
    files = voc_set("ab") | {"Annotations/a.xml": voc([DOG], filename)}
    assert read(tmp_path, files).boxes == {"a.jpg": [DOG], "b.jpg": [SOFA, DOG]}


def test_the_filename_serves_where_no_photo_has_the_stem(tmp_path):
    result = read(tmp_path, {"0001.xml": voc(filename="cat.jpg"), "cat.jpg": picture()})
    assert list(result.boxes) == ["cat.jpg"]


@pytest.mark.parametrize("encoding", ["GB2312", "Shift_JIS", "no-such-encoding", "utf8"])
def test_an_encoding_that_the_parser_lacks_is_named(tmp_path, encoding):
    xml = f'<?xml version="1.0" encoding="{encoding}"?>{voc([("vélo", DOG[1])])}'
    result = read(tmp_path, voc_set("ab") | {"Annotations/a.xml": xml})
    [(file, reason)] = result.skipped
    assert (file, list(result.boxes)) == ("Annotations/a.xml", ["b.jpg"])
    assert encoding in reason


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "utf-8-sig"])
def test_encodings_that_it_has_are_read(tmp_path, encoding):
    declared = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>'
    xml = (declared + voc([("vélo", DOG[1])])).encode(encoding)
    assert one(tmp_path, xml).boxes["a.jpg"] == [("vélo", DOG[1])]


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (voc()[:-9], "not valid XML"),
        ("", "not valid XML"),
        ("<html/>", "neither Pascal VOC nor CVAT"),
        (voc([voc_object("dog", ("ten", 1, 2, 3))]), "object 1: <xmin> is “ten”"),
        (voc([SOFA, voc_object("dog", (1, "NaN", 2, 3))]), "object 2: <ymin> is “NaN”"),
        (voc([voc_object("", (1, 1, 2, 3))]), "<name> is missing"),
        (voc(["<object><name>dog</name></object>"]), "<bndbox> is missing"),
    ],
)
def test_one_bad_file_does_not_stop_the_rest(tmp_path, xml, cause):
    result = read(tmp_path, voc_set("ab") | {"Annotations/a.xml": xml})
    [(file, reason)] = result.skipped
    assert (file, list(result.boxes), result.counts) == ("Annotations/a.xml", ["b.jpg"], {})
    assert cause in reason
