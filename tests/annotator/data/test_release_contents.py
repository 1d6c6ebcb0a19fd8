"""What is in a release's zip, and that other people's tools read it."""

import json
import subprocess
from collections import Counter

import pytest
from PIL import ExifTags, Image

from annotator.models import Study
from annotator.reports.exports.files import SCHEMA_FILE
from annotator.reports.releases.details import Details
from annotator.reports.releases.splits import SPLITS, photo_path, split_of
from annotator.services.importing import import_path
from annotator.services.progress import Progress
from annotator.services.releases import make_release
from annotator.services.simulating import simulate_crowd
from predictor.formats.records import read_pairs
from predictor.prepositions import evaluate
from tests.support.exports import (
    CREDIT,
    EMAIL,
    PLATFORM_IDS,
    parse_lines,
    records,
    rows,
    unzipped,
)
from tests.support.factories import make_study
from tests.support.programs import need_module, need_program
from tests.support.samples import DOG, SOFA, coco, picture, write

CAMERA = "Camera of Ada"
NAMES = [*(f"{number}.jpg" for number in (*range(8), 12)), "Val/É 1.JPG"]


@pytest.fixture
def grown(db, tmp_path):
    """Ten photos with EXIF data, in all three splits, and a simulated crowd's answers."""
    exif = Image.Exif()
    exif[ExifTags.Base.Model] = CAMERA
    files = {name: picture(colour=(20 * n, 0, 0), exif=exif) for n, name in enumerate(NAMES)}
    boxes = {name: [SOFA, DOG] for name in NAMES}
    boxes["0.jpg"] = [SOFA, ("vélo", (60.5, 10, 100, 50))]
    study = make_study("grown", title="Pets | <b>50%</b>")
    import_path(study, write(tmp_path / "set", {"c.json": coco(boxes), **files}))
    simulate_crowd(study, people=3, skip_share=0)
    return study


@pytest.fixture
def folder(grown, tmp_path):
    details = Details.from_dict(CREDIT | {"photos": True, "photo_credit": "Ours."})
    return unzipped(make_release(grown, details, Progress()), tmp_path)


def splits_in(folder):
    return {split: parse_lines((folder / f"data/{split}.jsonl").read_bytes()) for split in SPLITS}


def test_splits_depend_on_the_name_alone():
    # Published releases rest on these: they must never change.
    assert [split_of(f"{number}.jpg") for number in (0, 12, 2)] == list(SPLITS)
    shares = Counter(split_of(f"{number}.jpg") for number in range(10_000))
    assert [round(shares[split] / 1000) for split in SPLITS] == [8, 1, 1]


def test_each_photo_gets_a_safe_path_of_its_own():
    names = ["a.jpg", "A.jpg", "a.png", "a", "../a.jpg", "x/a.jpg", "é.jpg", "è.jpg"]
    paths = [photo_path(name, "stored.jpg") for name in names]
    assert len({path.lower() for path in paths}) == len(names)
    assert all(path.isascii() and path.count("/") == 2 and ".." not in path for path in paths)


def test_the_zip_holds_the_export_the_photos_and_true_checksums(grown, folder):
    released = [record for found in splits_in(folder).values() for record in found]
    schema = json.loads(SCHEMA_FILE.read_text()) | {"$ref": "#/$defs/PairRecord"}
    validator = need_module("jsonschema").Draft202012Validator(schema)
    for record in released:
        validator.validate(record)
        assert record.pop("split") == split_of(record["image"])
        photo = folder / record.pop("file_name")
        assert not Image.open(photo).getexif() and CAMERA.encode() not in photo.read_bytes()
    assert sorted(released, key=lambda record: record["image"]) == records(grown)
    checked = subprocess.run(
        [need_program("sha256sum"), "-c", "SHA256SUMS"], cwd=folder, capture_output=True, check=True
    )
    assert checked.stdout.count(b": OK") == sum(path.is_file() for path in folder.rglob("*")) - 1


def test_a_release_imports_as_the_same_study(grown, folder):
    copy = Study(slug="copy", title="copy")
    assert import_path(copy, folder).report.skipped == []
    assert records(copy) == records(grown)
    assert not copy.images.filter(file="").exists()


def test_the_card_gives_figures_that_the_files_bear_out(grown, folder):
    card = (folder / "README.md").read_text()
    assert r"# Pets \| \<b\>50%\</b\>, release 1" in card
    assert r"title = {{Pets | <b>50\%</b>}}" in card
    assert "| **All** | 10 | 20 | 60 |" in card
    assert "a program gave 60 of the 60" in card
    train, test = (read_pairs(folder / f"data/{split}.jsonl") for split in ("train", "test"))
    accuracy = evaluate(train, "naive-bayes", test=test, vocabulary=grown.vocabulary)
    [line] = [line for line in card.splitlines() if line.startswith("| `naive-bayes`")]
    assert f"| {accuracy.acc_a[0]:.1%} | {accuracy.acc_a_syn[0]:.1%} |" in line
    sets = [
        (row["annotator"], (row["image"], row["subject_number"]), row["prepositions"].split("|"))
        for row in rows((folder / "answers.csv").read_bytes())
    ]
    assert f"{exact_alpha(sets):.2f} (" in card.partition("as ticked")[2].split("|")[3]


def exact_alpha(answers):
    """Krippendorff's alpha by its definition, for three answers an item."""
    unlike = [(a[1] == b[1]) for a in answers for b in answers if set(a[2]) != set(b[2])]
    return 1 - (len(answers) - 1) * sum(unlike) / 2 / len(unlike)


def test_a_release_tells_of_exclusions_and_suggestions_but_names_nobody(study, tmp_path):
    folder = unzipped(make_release(study, Details.from_dict(CREDIT), Progress()), tmp_path)
    card = (folder / "README.md").read_text()
    assert "6 of the 12 answers were given while" in card
    assert "| Annotators who were excluded | 1 |\n| Their answers | 2 |" in card
    assert "| Annotators who withdrew, with all their answers | 1 |" in card
    assert "`prepositions` for 1 pair." in card
    everything = "".join(path.read_text() for path in folder.rglob("*") if path.is_file())
    assert not [word for word in (*PLATFORM_IDS, EMAIL, study.join_key) if word in everything]


@pytest.mark.filterwarnings("ignore")
def test_it_loads_with_pandas_datasets_and_mlcroissant(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    pandas, datasets, mlcroissant = map(need_module, ("pandas", "datasets", "mlcroissant"))
    splits = splits_in(folder)

    answers = pandas.read_csv(folder / "answers.csv")
    assert (len(answers), answers["simulated"].dtype, answers["width"].dtype) == (60, bool, int)
    assert len(pandas.read_json(folder / "data/train.jsonl", lines=True)) == len(splits["train"])

    loaded = datasets.load_dataset(str(folder))
    assert {split: loaded[split].to_list() for split in loaded} == splits
    photos = datasets.load_dataset("imagefolder", data_dir=str(folder / "photos"))
    assert photos.num_rows == loaded.num_rows
    assert photos["test"][0]["image"].size == (200, 100)

    described = mlcroissant.Dataset(folder / "croissant.json")
    assert not described.metadata.issues.errors | described.metadata.issues.warnings
    assert len(list(described.records("answers"))) == 60
    for read, record in zip(described.records("train"), splits["train"], strict=True):
        assert read["train/subject_label"].decode() == record["subject"]["label"]
        assert read["train/subject_box"] == record["subject"]["box"]
        assert [word.decode() for word in read["train/prepositions"]] == record["prepositions"]
