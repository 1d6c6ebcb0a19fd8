"""From the shares of an object's pixels to the colour that a person would name, if any."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from predictor.midge.evidence import Detection
from predictor.midge.statistics import LEAST_COUNT, Row, Statistics, likely, parts, shares
from predictor.midge.words import AND, COLOURS

_ENOUGH, _ENOUGH_IF_PAINTED = 60, 500
_COLOURED_SHARE = 0.015  # of a noun's mentions; a screen's pixels are not its colour
_ALONE, _SECOND, _TOGETHER, _CLOTHING = 0.5, 0.22, 0.68, 0.5
_IN_EVERY_MEMBER = 0.6
_TRIM = 0.5  # of the black on a thing that is mainly of another colour, which is not its paint
_SHADOW = 0.55  # black is also shade, glass and tyres


def colour_name(members: Sequence[Detection], noun: str, statistics: Statistics) -> str:
    """The colour, or the two, that cover most of every member; "" where none clearly does."""
    # An unknown noun might be a word for a person.
    if not noun or not all(member.colours for member in members):
        return ""
    if statistics.taxonomy.is_a(noun, "person"):
        worn = (c for c in sorted(COLOURS) if all(m.colours.get(c, 0) > _CLOTHING for m in members))
        return next(worn, "")
    if not _is_coloured(statistics, noun):
        return ""
    each = [_read_as(member.colours, noun, statistics) for member in members]
    mean = {colour: sum(own.get(colour, 0) for own in each) / len(each) for colour in COLOURS}
    first, second, *_ = sorted(mean, key=lambda colour: (-mean[colour], colour))
    shaded = {first, second} == {"black", "brown"}  # one brown, in light and in shade
    if second == "black" and statistics.taxonomy.is_a(noun, "artifact"):
        shaded = True
        mean[first] += _TRIM * mean[second]
    if not shaded and mean[second] >= _SECOND and mean[first] + mean[second] >= _TOGETHER:
        orders = f"{first} {AND} {second}", f"{second} {AND} {first}"
        seen = statistics.counts("adjectives", noun, _ENOUGH_IF_PAINTED)
        mixed = all(min(own.get(first, 0), own.get(second, 0)) > _SECOND / 2 for own in each)
        if mixed and sum(seen.get(both, 0) for both in orders) >= LEAST_COUNT:
            anywhere = statistics.pooled("adjectives", "")
            return max(orders, key=lambda both: anywhere.get(both, 0))
    everywhere = all(own.get(first, 0) >= _IN_EVERY_MEMBER * _ALONE for own in each)
    return first if mean[first] >= _ALONE and everywhere else ""


@lru_cache(maxsize=50_000)
def takes_colour(statistics: Statistics, colour: str, noun: str) -> bool:
    taxonomy = statistics.taxonomy
    if taxonomy.is_a(noun, "person"):  # said of clothes, never of skin
        return colour in COLOURS
    if taxonomy.is_a(noun, "body part"):
        return False
    # Things are painted in any colour; cows are not.
    painted = taxonomy.is_a(noun, "artifact") and colour in COLOURS
    pools = (_ENOUGH, _ENOUGH_IF_PAINTED) if painted else (_ENOUGH,)
    return any(
        # Few cats are called white, and many black and white.
        colour
        in likely(
            {**statistics.counts("adjectives", noun, n), **usual_colours(statistics, noun, n)}
        )
        for n in pools
    )


@lru_cache(maxsize=10_000)
def usual_colours(statistics: Statistics, noun: str, enough: int = _ENOUGH) -> Row:
    """How often captions give the noun each colour, alone or with another."""
    counts: defaultdict[str, float] = defaultdict(float)
    for adjective, count in statistics.counts("adjectives", noun, enough).items():
        for colour in COLOURS.intersection(adjective.split()):
            counts[colour] += count
    return dict(counts)


@lru_cache(maxsize=10_000)
def _is_coloured(statistics: Statistics, noun: str) -> bool:
    coloured = sum(usual_colours(statistics, noun, 0).values())
    return coloured + 1 >= _COLOURED_SHARE * statistics.mentions(noun)


def _read_as(pixels: Row, noun: str, statistics: Statistics) -> dict[str, float]:
    usual = usual_colours(statistics, noun)
    commonest = max(usual.values(), default=1)
    weights: defaultdict[str, float] = defaultdict(float)
    weights[""] = 0.7 * max(1 - sum(pixels.values()), 0)
    for names, share in pixels.items():
        colour = max(parts(names), key=lambda name: usual.get(name, 0))
        if not takes_colour(statistics, colour, noun):  # the background, showing through its box
            weights[""] += 0.4 * share
        elif colour == "black":
            doubt = share * (1 - max(_SHADOW, (usual.get(colour, 0) / commonest) ** 0.5))
            weights[colour] += share - doubt
            weights[""] += 0.3 * doubt
        else:
            weights[colour] += share
    return shares(weights)
