import random

import pytest
from PIL import ImageChops

from annotator.demo.albums import first_album, fit_of
from annotator.demo.art.animals import cat
from annotator.demo.art.household import box
from annotator.demo.art.painting import SIZE, Placed, paint
from annotator.demo.scenes import RELATIONS, SCENES, label_of
from predictor.scene import Box, Pair, Region
from predictor.vocabulary import preset


def black(pen):
    pen.rect("#000000", 0, 0, 300, 200)


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_box_fits_the_pixels_of_its_object(mirrored):
    thing = Placed(cat, 100, 150, 2, grounded=False)
    image, [found] = paint(black, [thing], random.Random(1), mirrored=mirrored)
    assert tuple(found) == pytest.approx(image.getbbox(), abs=2)
    assert (found.left > SIZE[0] / 2) == mirrored


def test_a_box_holds_only_what_shows():
    things = [Placed(box, 150, 180, 2), Placed(cat, 150, 160, 2)]
    _, (carton, animal) = paint(black, things, random.Random(1), mirrored=False)
    _, [alone] = paint(black, things[1:], random.Random(1), mirrored=False)
    assert animal.top == alone.top < carton.top < animal.bottom < alone.bottom


def test_the_seed_decides_the_colours():
    scene = SCENES[0]
    first, again, other = (
        paint(scene.backdrop, [scene.first], random.Random(seed), mirrored=False)[0]
        for seed in (1, 1, 2)
    )
    assert ImageChops.difference(first, again).getbbox() is None
    assert ImageChops.difference(first, other).getbbox()


def test_relations_use_known_words_and_twins_stand_symmetrically():
    for fits in RELATIONS.values():
        assert {*fits[0], *fits[1]} <= set(preset().prepositions)
    for scene in SCENES:
        if label_of(scene.first) == label_of(scene.second):
            assert RELATIONS[scene.relation][0] == RELATIONS[scene.relation][1]


def test_the_truth_follows_the_order():
    animal, sofa = (Region(label, Box(0, 0, 1, 1)) for label in ("cat", "sofa"))
    for subject, object_, best in ((animal, sofa, "on"), (sofa, animal, "under")):
        fit = fit_of(first_album(), Pair("picture-01.jpg", 1, 1, subject, object_), preset())
        assert max(fit, key=fit.get) == preset().meaning(best)
