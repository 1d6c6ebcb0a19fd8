"""Folders, zips, and finding each annotation's photo."""

import unicodedata

import pytest

from predictor.errors import InputError
from predictor.formats.dataset import open_dataset
from predictor.formats.detection import NoAnnotationsError
from tests.support.programs import real_data
from tests.support.samples import DOG, SOFA, Read, coco, picture, read, voc, voc_set, write, zipped


@pytest.mark.parametrize(
    ("xml", "photo"),
    [
        ("a.rgb.xml", "a.rgb.jpg"),
        ("a.xml", "A.JPG"),
        ("a.jpg.xml", "a.jpg"),
        ("café.xml", unicodedata.normalize("NFD", "café.jpeg")),
    ],
)
def test_odd_names_are_matched(tmp_path, xml, photo):
    result = read(tmp_path, {f"boxes/{xml}": voc(filename="?"), f"photos/{photo}": picture()})
    assert result.boxes == {unicodedata.normalize("NFC", photo): [SOFA, DOG]}


@pytest.mark.parametrize("filename", ["a.png", "a.jpg", "a"])
def test_of_two_photos_with_one_stem_the_filename_decides(tmp_path, filename):
    files = {"a.xml": voc(filename=filename), "a.jpg": picture(), "a.png": picture(format="PNG")}
    result = read(tmp_path, files)
    if filename == "a":
        assert not result.boxes and "ambiguous" in result.skipped[0].reason
    else:
        assert (list(result.boxes), result.counts) == ([filename], {"unannotated": 1})


def test_segmentation_masks_are_not_taken_for_photos(tmp_path):
    masks = {
        "SegmentationClass/a.png": picture(format="PNG"),
        "Annotations/a.xml": voc(filename="a"),
    }
    result = read(tmp_path, voc_set() | masks | {"ImageSets/Main/dog_val.txt": "a -1\n"})
    assert (list(result.boxes), result.counts) == (["a.jpg"], {})


def test_many_folders_with_the_same_names_stay_apart(tmp_path):
    files = {
        f"clip{n}/{name}": content
        for n in range(20)
        for name, content in voc_set("a", [(f"thing{n}", DOG[1])]).items()
    }
    expected = {f"clip{n}/JPEGImages/a.jpg": [(f"thing{n}", DOG[1])] for n in range(20)}
    assert read(tmp_path, files).boxes == expected


def test_a_second_opinion_on_a_photo_is_listed_not_mixed_in(tmp_path):
    result = read(tmp_path, {"ann/a.xml": voc([DOG]), "bob/a.xml": voc([SOFA]), "a.jpg": picture()})
    assert result.boxes == {"a.jpg": [DOG]}
    assert result.skipped == [("bob/a.xml", "ann/a.xml describes a.jpg too, and was used")]


def test_a_zip_from_a_mac_is_the_same_as_the_clean_folder(tmp_path):
    files = voc_set(["a", "é"])
    wrapped = {f"My set/{name}": content for name, content in files.items()}
    clutter = {"__MACOSX/My set/Annotations/._a.xml": b"\0\5", "My set/.DS_Store": b"\0"}
    archive = zipped({name.replace("é", "??"): data for name, data in wrapped.items()} | clutter)
    write(tmp_path, {"set.zip": archive.replace(b"/??.", "/é.".encode())})  # with no UTF-8 flag
    result = Read(tmp_path / "set.zip")
    assert result.scenes == read(tmp_path / "clean", files).scenes
    assert (len(result.scenes), result.counts, result.skipped) == (2, {}, [])


def test_a_folder_of_several_formats_needs_a_choice(tmp_path):
    write(tmp_path, voc_set() | {"coco.json": coco({"a.jpg": [DOG]})})
    with pytest.raises(
        InputError, match=r"voc \(Annotations/a.xml\), coco \(coco.json\).*--format"
    ):
        Read(tmp_path)
    assert Read(tmp_path, format="coco").boxes == {"a.jpg": [DOG]}
    with pytest.raises(InputError, match="no CVAT XML annotations"):
        Read(tmp_path, format="cvat")


def test_unrelated_files_are_passed_over(tmp_path):
    result = read(tmp_path, voc_set() | {"captions.json": {"a": []}, "notes.csv": "x,y\n1,2"})
    assert (list(result.boxes), result.skipped) == (["a.jpg"], [])


def test_plain_photos_are_read_only_when_asked_for(tmp_path):
    write(tmp_path, {"x/a.jpg": picture(), "b.png": picture(format="PNG")})
    with pytest.raises(NoAnnotationsError, match="no annotations were found"):
        Read(tmp_path)
    assert Read(tmp_path, format="photos").boxes == {"a.jpg": [], "b.png": []}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone", "no such file"),
        ("a.zip", "not a zip"),
        ("a.tar.gz", "only zip"),
        ("a.json", "JSON"),
    ],
)
def test_a_path_that_cannot_be_read_is_named(tmp_path, name, cause):
    write(tmp_path, {"a.zip": "text", "a.tar.gz": "text", "a.json": "text"})
    with pytest.raises(InputError, match=rf"(?s){name}: .*{cause}"):
        Read(tmp_path / name)


def test_scenes_need_no_photos(tmp_path):
    write(tmp_path, {"a.xml": voc(), "b.xml": voc(filename="b.jpg", size=None)})
    with open_dataset(tmp_path) as dataset:
        found = [
            (i.scene.image, i.scene.width, len(i.scene.regions), i.photo) for i in dataset.scenes()
        ]
    assert found == [("a.jpg", 200, 2, None), ("b.jpg", 180, 2, None)]


@pytest.mark.parametrize(
    "form", ["coco_format_v1", "coco_format_v2", "cvat_format", "yolo_format", "labelme_format"]
)
def test_real_exports_of_the_same_photos_agree_to_a_pixel(form):
    folder = real_data("tool-exports/same-100-photos")

    def scenes(name):
        with open_dataset(folder / name, folder / "images") as dataset:
            return {item.scene.image: item.scene.regions for item in dataset.scenes()}

    reference, other = scenes("pascalvoc_format"), scenes(form)
    assert len(other) == (12 if form == "labelme_format" else 100)
    for name, regions in other.items():
        assert len(regions) == len(reference[name])
        for region in regions:
            boxes = [one.box for one in reference[name] if one.label == region.label]
            assert any(region.box == pytest.approx(box, abs=1) for box in boxes)


@pytest.mark.parametrize(
    ("name", "images", "missing"),
    [("labelme", 3, 0), ("roboflow-csv", 27, 0), ("roboflow-yolo", 18, 0), ("label-studio", 0, 15)],
)
def test_real_samples_of_other_tools(name, images, missing):
    result = Read(real_data(f"tool-exports/{name}"))
    assert (len(result.scenes), len(result.skipped)) == (images, missing)
    assert all(reason.endswith("is missing") for _, reason in result.skipped)
