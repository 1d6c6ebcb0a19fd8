"""What the photo itself is, where the pixels or the box show it."""

from collections.abc import Sequence

from predictor.midge.mentions import Context, Mention
from predictor.midge.noun_phrases import modifier
from predictor.midge.trees import Tree, Word, prepositional, tree

_CLOSE_UP = 0.6  # of the photo's area, for a box that its edge cuts


def framed(phrase: Tree, order: Sequence[Mention], context: Context) -> Tree | None:
    """ "A black and white photo of" or "a close up of" the phrase, where the picture is one."""
    picture, (subject, *others) = context.picture, order
    head: tuple[Tree | Word, ...]
    if picture.monochrome:
        head = modifier("black and white"), Word("NN", "photo")
    elif phrase.words()[0].guessed:  # the photo is no close up of the guessed room
        return None
    elif picture.size_known and not others and _fills_the_frame(subject, context):
        head = Word("JJ", "close"), Word("RP", "up")
    else:
        return None
    return tree("NP", tree("NP", Word("DT", "a"), *head), prepositional("of", phrase))


def _fills_the_frame(subject: Mention, context: Context) -> bool:
    width, height = context.picture.width, context.picture.height
    if len(subject.boxes) != 1:
        return False
    [box] = subject.boxes
    margins = box.left / width, box.top / height, 1 - box.right / width, 1 - box.bottom / height
    return box.area > _CLOSE_UP * width * height and min(margins) < 0.01
