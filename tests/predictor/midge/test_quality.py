import json
from pathlib import Path
from statistics import fmean

from benchmarks.cider import Cider
from predictor.midge import Options, describe, open_pictures, shipped_statistics
from tests.support.programs import real_data


def test_cider_gives_ten_for_the_only_reference_and_nothing_for_another():
    cider = Cider([["a dog on a couch"], ["two birds in flight"]])
    assert [round(s, 6) for s in cider.scores(["A dog on a couch.", "the sea"])] == [10, 0]


def test_cider_on_the_pascal_sentences():
    folder = real_data("pascal-sentences")
    captions = json.loads((folder / "captions.json").read_bytes())
    with open_pictures(folder, shipped_statistics()) as source:
        pictures = list(source.pictures)
    cider = Cider([captions[Path(picture.image).name] for picture in pictures])
    for guess, least in ((False, 0.43), (True, 0.55)):
        texts = [describe(picture, Options(guess=guess)).text for picture in pictures]
        assert fmean(cider.scores(texts)) >= least
