"""The demo's scenes: where their two objects stand, and what a careful person would say."""

from typing import NamedTuple

from annotator.demo.art.animals import bird, cat, dog, duck, fish, flying_bird, horse, sheep
from annotator.demo.art.backdrops import beach, lake, park, room, street, window
from annotator.demo.art.household import (
    ball,
    bowl,
    box,
    chair,
    clock,
    cup,
    lamp,
    picture,
    plant,
    sofa,
    table,
    vase,
)
from annotator.demo.art.outdoors import (
    balloon,
    bench,
    bicycle,
    boat,
    bridge,
    car,
    fence,
    house,
    kite,
    parasol,
    tent,
    tree,
)
from annotator.demo.art.painting import Placed
from annotator.demo.art.pen import Sprite
from annotator.demo.art.people import person, rider, waving_person

Fit = dict[str, float]  # how well each preposition fits, from 0 to 1

# For each arrangement: the second object said of the first, and the first of the second.
_BESIDE = {"next to": 0.95, "near": 0.62, "alongside": 0.3}
_FACING = {"opposite": 0.75, "in front of": 0.55, "near": 0.6, "next to": 0.4}
RELATIONS: dict[str, tuple[Fit, Fit]] = {
    "on": ({"on": 1, "above": 0.3}, {"under": 0.9, "below": 0.55}),
    "under": ({"under": 1, "below": 0.55}, {"above": 0.95}),
    "above": ({"above": 1}, {"below": 0.95, "under": 0.55}),
    "in": ({"in": 1}, {"around": 0.8, "outside": 0.25}),
    "aboard": ({"in": 0.95, "on": 0.6}, {"under": 0.65, "around": 0.5, "below": 0.35}),
    "beside": (_BESIDE, _BESIDE),
    "facing": (_FACING, _FACING),
    "near": ({"near": 0.95, "next to": 0.35}, {"near": 0.95, "next to": 0.35}),
    "outside": ({"outside": 0.8, "near": 0.6, "next to": 0.55}, {"near": 0.7, "next to": 0.6}),
    "before": ({"in front of": 1, "near": 0.4}, {"behind": 1, "near": 0.4}),
    "far": ({"far from": 1}, {"far from": 0.9, "beyond": 0.45, "behind": 0.35}),
}


class Scene(NamedTuple):
    backdrop: Sprite
    first: Placed
    second: Placed  # drawn later, so it hides the first
    relation: str
    scenery: tuple[Placed, ...] = ()


def label_of(thing: Placed) -> str:
    names: dict[Sprite, str] = {flying_bird: "bird", rider: "person", waving_person: "person"}
    return names.get(thing.sprite, thing.sprite.__name__)


def _at(sprite: Sprite, x: float, y: float, size: float, flipped: bool = False) -> Placed:
    return Placed(sprite, x, y, size, flipped)


def _up(sprite: Sprite, x: float, y: float, size: float, flipped: bool = False) -> Placed:
    """Off the ground."""
    return Placed(sprite, x, y, size, flipped, grounded=False)


_WINDOW, _PLANT, _LAMP = (
    _up(window, 42, 70, 0.95),
    _at(plant, 272, 162, 1),
    _at(lamp, 275, 162, 1.25),
)
_PICTURE, _CLOCK = _up(picture, 232, 62, 1), _up(clock, 250, 56, 1)
_TREE, _HOUSE = _at(tree, 268, 142, 0.55), _at(house, 36, 138, 0.42)

SCENES = (
    Scene(room, _at(sofa, 146, 182, 1.75), _up(cat, 178, 137, 1.04), "on", (_WINDOW, _LAMP)),
    Scene(
        park, _at(waving_person, 176, 182, 1.45), _at(person, 124, 182, 1.35), "beside", (_TREE,)
    ),
    Scene(room, _at(table, 150, 178, 1.6), _at(ball, 140, 180, 1.6), "under", (_WINDOW, _PLANT)),
    Scene(lake, _up(boat, 150, 172, 1.5), _up(dog, 124, 166, 1.3), "aboard"),
    Scene(park, _at(horse, 152, 170, 1.4), _at(fence, 150, 186, 1.5), "before", (_HOUSE,)),
    Scene(room, _at(box, 146, 182, 1.9), _up(cat, 146, 160, 1.9), "in", (_WINDOW, _PLANT)),
    Scene(street, _at(house, 150, 151, 0.95), _up(balloon, 160, 62, 0.85), "above", (_TREE,)),
    Scene(park, _at(house, 250, 138, 0.42), _at(waving_person, 56, 190, 1.4), "far"),
    Scene(street, _at(bicycle, 150, 184, 1.55), _up(rider, 131, 168, 1.4), "on", (_TREE, _HOUSE)),
    Scene(lake, _up(bridge, 150, 168, 1.37), _up(duck, 146, 168, 1.4), "under"),
    Scene(room, _at(dog, 98, 182, 1.7), _at(cat, 212, 182, 1.45), "facing", (_WINDOW, _CLOCK)),
    Scene(street, _at(house, 164, 151, 1.35), _at(car, 132, 186, 1.25), "before"),
    Scene(
        room,
        _up(bowl, 150, 134, 1.9),
        _up(fish, 152, 108, 1.6),
        "in",
        (_at(table, 150, 196, 1.2), _WINDOW),
    ),
    Scene(beach, _at(parasol, 140, 178, 1.55), _at(dog, 168, 184, 1.15, True), "under"),
    Scene(room, _at(sofa, 150, 178, 1.35), _up(picture, 150, 78, 1.4), "above", (_PLANT,)),
    Scene(park, _at(horse, 150, 186, 1.3), _up(rider, 142, 148, 1.25), "on", (_TREE,)),
    Scene(park, _at(tent, 118, 172, 1.35), _at(waving_person, 232, 184, 1.1), "outside"),
    Scene(beach, _at(dog, 104, 182, 1.6), _at(ball, 208, 184, 1.3), "near"),
    Scene(room, _at(table, 150, 182, 1.5), _up(cup, 172, 104, 1.6), "on", (_WINDOW, _CLOCK)),
    Scene(park, _at(person, 176, 170, 1.3), _at(bench, 150, 186, 1.5), "before", (_HOUSE,)),
    Scene(room, _at(lamp, 186, 176, 1.45), _at(chair, 126, 178, 1.4), "beside", (_WINDOW,)),
    Scene(beach, _up(boat, 246, 108, 0.36), _at(dog, 66, 188, 1.5), "far"),
    Scene(park, _at(fence, 150, 180, 1.6), _up(bird, 172, 120, 1.7), "on", (_TREE,)),
    Scene(park, _at(tent, 150, 180, 1.8), _up(dog, 146, 179, 1.15), "in"),
    Scene(park, _at(tree, 140, 176, 1.3), _at(sheep, 170, 181, 1.1), "under", (_HOUSE,)),
    Scene(lake, _up(boat, 150, 182, 1.05), _up(flying_bird, 158, 58, 1.4), "above"),
    Scene(room, _at(sofa, 156, 166, 1.4), _at(dog, 130, 192, 1.4), "before", (_WINDOW,)),
    Scene(street, _at(car, 150, 184, 1.7), _up(cat, 134, 98, 1.1), "on", (_TREE,)),
    Scene(park, _at(person, 118, 184, 1.5), _at(dog, 186, 184, 1.2, True), "beside", (_TREE,)),
    Scene(room, _at(table, 150, 180, 1.65), _at(cat, 154, 180, 1.25), "under", (_PICTURE,)),
    Scene(beach, _at(waving_person, 140, 190, 1.05), _up(kite, 152, 78, 1.15), "above"),
    Scene(room, _at(table, 150, 184, 1.4), _up(vase, 140, 111.5, 1.6), "on", (_PICTURE,)),
    Scene(park, _at(horse, 96, 180, 1.3), _at(sheep, 226, 182, 1.3, True), "facing"),
    Scene(park, _at(tree, 186, 172, 1.2), _at(bicycle, 120, 180, 1.1), "beside", (_HOUSE,)),
    Scene(room, _at(box, 150, 182, 2), _up(ball, 150, 142, 2.4), "in", (_WINDOW, _LAMP)),
    Scene(lake, _up(duck, 98, 168, 2), _up(duck, 198, 164, 1.4), "near"),
)
