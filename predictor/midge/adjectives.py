"""Step 5: a noun's adjectives, at most one from each attribute class."""

from functools import lru_cache

from predictor.midge.colour_names import colour_name, takes_colour
from predictor.midge.evidence import Detection
from predictor.midge.mentions import Context, Mention
from predictor.midge.statistics import LEAST_COUNT, Statistics, likely, shares
from predictor.midge.words import COLOUR, SPELLINGS

LEAST_SCORE = 0.3
MOST_ADJECTIVES = 3
# Few captions have any one adjective, so a noun borrows those of its kin up to this many.
_MOST_BORROWED = 1_600
_NEVER_BORROWED = ("material", "pattern")  # wooden boats make no wooden buses


def adjectives_of(mention: Mention, context: Context) -> dict[str, str]:
    """By attribute class, the surest first. A plural has only what all its members share."""
    noun, statistics = mention.noun.entry, context.statistics
    first, *rest = (_stated(member, noun, statistics) for member in mention.members)
    shared = {name: word for name, word in first.items() if all(o.get(name) == word for o in rest)}
    if COLOUR not in shared and (colour := colour_name(mention.members, noun, statistics)):
        shared = {COLOUR: colour, **shared}
    return dict(list(shared.items())[:MOST_ADJECTIVES])


def tell_apart(first: Mention, second: Mention, context: Context) -> bool:
    """Whether the two have different values of one attribute."""
    ours, theirs = adjectives_of(first, context), adjectives_of(second, context)
    return any(
        not set(ours[name].split()) & set(theirs[name].split()) for name in ours.keys() & theirs
    )


def attribute_class(statistics: Statistics, adjective: str) -> str:
    return statistics.attribute_classes.get(adjective.partition(" ")[0], adjective)


@lru_cache(maxsize=50_000)
def goes_with(statistics: Statistics, adjective: str, noun: str) -> bool:
    if attribute_class(statistics, adjective) == COLOUR:
        return takes_colour(statistics, adjective, noun)
    own = statistics.counts("adjectives", noun)
    if statistics.taxonomy.is_a(noun, "person"):
        return adjective in likely(own)
    if own.get(adjective, 0) >= LEAST_COUNT:
        return True
    if attribute_class(statistics, adjective) in _NEVER_BORROWED:
        return False
    kin = statistics.widest("adjectives", noun, _MOST_BORROWED)
    # If tracks are rusty and roads were too, the many captions of roads would have said so.
    expected = shares(kin).get(adjective, 0) * sum(own.values())
    return kin.get(adjective, 0) >= LEAST_COUNT and (adjective in own or expected < LEAST_COUNT)


def _stated(found: Detection, noun: str, statistics: Statistics) -> dict[str, str]:
    chosen: dict[str, str] = {}
    strong = (item for item in found.attributes.items() if item[1] >= LEAST_SCORE)
    for written, _ in sorted(strong, key=lambda item: (-item[1], item[0])):
        adjective = SPELLINGS.get(written, written)
        if goes_with(statistics, adjective, noun):
            chosen.setdefault(attribute_class(statistics, adjective), adjective)
    return chosen
