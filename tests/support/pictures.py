"""Pictures for Midge, 500 by 400, written as briefly as a test needs."""

from predictor.midge import Detection, Options, Picture, describe
from predictor.scene import Box

MIDDLE, RIGHT = (150, 100, 320, 300), (325, 110, 480, 300)
SEAT, ON_SEAT = (50, 150, 450, 380), (180, 110, 320, 260)


def thing(label, box=MIDDLE, **evidence):
    return label, box and Box(*box), evidence


def row_of(label, number):
    return [thing(label, (20 * n, 100, 20 * n + 18, 200)) for n in range(number)]


def picture_of(*things, **fields):
    """The things get the ids "1", "2" and so on. A bare label stands in the middle."""
    full = (thing(one) if isinstance(one, str) else one for one in things)
    found = (Detection(str(n), label, box, **rest) for n, (label, box, rest) in enumerate(full, 1))
    return Picture("a.jpg", 500, 400, tuple(found), **fields)


def described(*things, predictor=None, statistics=None, crowd=(), relations=(), **options):
    picture = picture_of(*things, crowd=dict(crowd), relations=dict(relations))
    return describe(picture, Options(**options), predictor=predictor, statistics=statistics)


def said(*things, **options):
    return described(*things, **options).text
