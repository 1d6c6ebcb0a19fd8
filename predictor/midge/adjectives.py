"""Step 5: a noun's adjectives, at most one from each attribute class."""

from collections.abc import Mapping
from functools import lru_cache

from predictor.midge.evidence import Detection
from predictor.midge.mentions import Context, Mention
from predictor.midge.statistics import LEAST_COUNT, Statistics, likely, shares
from predictor.midge.words import AND, COLOUR, COLOURS, SPELLINGS

LEAST_SCORE = 0.3
MOST_ADJECTIVES = 3
# Few captions have any one adjective, so a noun borrows those of its kin up to this many.
_ENOUGH_ADJECTIVES, _ENOUGH_FOR_COLOURS = 500, 60
_ONE_COLOUR, _SECOND_COLOUR, _TWO_COLOURS, _CLOTHING = 0.5, 0.22, 0.7, 0.5


def adjectives_of(mention: Mention, context: Context) -> dict[str, str]:
    """By attribute class, the surest first. A plural has only what all its members share."""
    shared: dict[str, str] = {}
    for place, member in enumerate(mention.members):
        own = _own(member, mention.noun.entry, context.statistics)
        shared = {name: word for name, word in own.items() if not place or shared.get(name) == word}
        if not shared:
            break
    return dict(list(shared.items())[:MOST_ADJECTIVES])


def tell_apart(first: Mention, second: Mention, context: Context) -> bool:
    """Whether the two have different values of one attribute."""
    ours, theirs = adjectives_of(first, context), adjectives_of(second, context)
    return any(
        not set(ours[name].split()) & set(theirs[name].split()) for name in ours.keys() & theirs
    )


def attribute_class(statistics: Statistics, adjective: str) -> str:
    return statistics.attribute_classes.get(adjective.partition(" ")[0], adjective)


def _own(found: Detection, noun: str, statistics: Statistics) -> dict[str, str]:
    chosen: dict[str, str] = {}
    if found.colours and (colour := _measured(found.colours, noun, statistics)):
        chosen[COLOUR] = colour
    strong = (item for item in found.attributes.items() if item[1] >= LEAST_SCORE)
    for written, _ in sorted(strong, key=lambda item: (-item[1], item[0])):
        adjective = SPELLINGS.get(written, written)
        if goes_with(statistics, adjective, noun):
            chosen.setdefault(attribute_class(statistics, adjective), adjective)
    return chosen


@lru_cache(maxsize=50_000)
def goes_with(statistics: Statistics, adjective: str, noun: str) -> bool:
    taxonomy = statistics.taxonomy
    if attribute_class(statistics, adjective) == COLOUR:
        if taxonomy.is_a(noun, "person"):  # said of clothes, never of skin
            return adjective in COLOURS
        if taxonomy.is_a(noun, "body part"):
            return False
        # Things are painted in any colour; cows are not.
        painted = taxonomy.is_a(noun, "artifact") and adjective in COLOURS
        enough = _ENOUGH_ADJECTIVES if painted else _ENOUGH_FOR_COLOURS
        return adjective in likely(
            statistics.counts("adjectives", noun, enough)
        ) or adjective in likely(statistics.counts("adjectives", noun))
    return statistics.counts("adjectives", noun, _ENOUGH_ADJECTIVES).get(
        adjective, 0
    ) >= LEAST_COUNT and (
        not taxonomy.is_a(noun, "person")
        or adjective in likely(statistics.counts("adjectives", noun))
    )


def _measured(pixels: Mapping[str, float], noun: str, statistics: Statistics) -> str:
    """The colour, or the two, that cover most of an object; "" where none clearly does."""
    if not noun:  # it might be a word for a person
        return ""
    # Colours that the noun never has are the background showing through its box.
    possible = {name: share for name, share in pixels.items() if goes_with(statistics, name, noun)}
    if sum(possible.values()) < 0.4:
        return ""
    if statistics.taxonomy.is_a(noun, "person"):
        return next((name for name, share in possible.items() if share > _CLOTHING), "")
    ranked = sorted(shares(possible).items(), key=lambda item: -item[1])
    (first, most), (second, next_most) = (*ranked, ("", 0.0))[:2]
    if next_most >= _SECOND_COLOUR and most + next_most >= _TWO_COLOURS:
        seen = statistics.counts("adjectives", noun, _ENOUGH_ADJECTIVES)
        both = max(
            f"{first} {AND} {second}", f"{second} {AND} {first}", key=lambda w: seen.get(w, 0)
        )
        if seen.get(both, 0) >= LEAST_COUNT:
            return both
    return first if most >= _ONE_COLOUR else ""
