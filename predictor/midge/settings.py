"""Guesses where the scene is: the setting that captions of these nouns most often name."""

from collections.abc import Sequence
from functools import lru_cache

from predictor.midge import salience
from predictor.midge.colour_names import usual_colours
from predictor.midge.mentions import Context, Mention
from predictor.midge.statistics import LEAST_COUNT, Row, Statistics, key, likeliest, shares
from predictor.midge.taxonomy import PLACES

_LIKELY = 0.05
_NARROW = 0.4  # the share of rooms that must be living rooms, for that to be said
_PRIOR_WEIGHT = 20
_FLOOR = 0.001
_KIN_CREDIT = 1.0  # "in a room" is right whenever "in a kitchen" is
_CONSIDERED = 12
_OUTDOOR_COLOURS = {"green": 8, "blue": 3}  # shade tints much that is not blue
_LACKING, _TRACE = 0.5, 0.1


def guessed_setting(order: Sequence[Mention], context: Context) -> str:
    """The setting's noun; "" if none is likely, or if the picture has one already."""
    statistics, picture = context.statistics, context.picture
    nouns = tuple(dict.fromkeys(statistics.taxonomy.pooled(m.noun.entry) for m in order))
    if not nouns[0] or any(is_scenery(statistics, noun) for noun in nouns):
        return ""
    boxes = order[0].boxes if picture.size_known else None
    distance = salience.distance(boxes, picture.width, picture.height) if boxes else "near"
    chances = _chances(statistics, nouns, distance)
    chances = {
        p: chance * _suits(statistics, p, picture.background) for p, chance in chances.items()
    }
    chances = {place: chance for place, chance in chances.items() if chance}
    best = likeliest(chances)
    narrower = likeliest({p: chance for p, chance in chances.items() if p.endswith(f" {best}")})
    return narrower if narrower and chances[narrower] > _NARROW * chances[best] else best


def is_scenery(statistics: Statistics, noun: str) -> bool:
    """A detected road or sky is a setting. Things with boxes in the corpus are not."""
    labels = (statistics.mention_model or {}).get("labels", {})
    boxed = noun in labels or noun in statistics.short_names.values()
    return noun in statistics.table("wordings") and not boxed


@lru_cache(maxsize=50_000)
def _chances(statistics: Statistics, nouns: tuple[str, ...], distance: str) -> Row:
    subject, *others = nouns
    # A setting must suit every noun: the geometric mean.
    alone = [statistics.blended("settings", noun) for noun in nouns if noun]
    chances = dict.fromkeys(sorted({place for row in alone for place in row}), 1.0)
    for row in alone:
        for place in chances:
            chances[place] *= (row.get(place, 0) + _FLOOR) ** (1 / len(alone))
    if not others:
        chances = _updated(chances, statistics.pooled(f"settings when {distance}", subject))
    for other in others:
        chances = _updated(
            chances, statistics.row("shared settings", key(*sorted((subject, other))))
        )
    chances = shares(chances)
    usable = [
        place
        for place in sorted(chances, key=lambda place: (-chances[place], place))
        if place not in nouns
        and statistics.row("wordings", place)
        # After a second noun, "on a leash" would be read as said of that noun alone.
        and (
            not others or statistics.taxonomy.is_a(place, *PLACES) or _is_expanse(statistics, place)
        )
    ][:_CONSIDERED]
    credited = {
        place: chances[place]
        + _KIN_CREDIT * sum(chances[o] for o in usable if _is_kind_of(statistics, o, place))
        for place in usable
    }
    return {place: chance for place, chance in credited.items() if chance >= _LIKELY}


def _is_expanse(statistics: Statistics, place: str) -> bool:
    """Water, grass and the sky are seldom "a" anything."""
    return shares(statistics.row("determiners", place)).get("a", 0) < 0.4


def _is_kind_of(statistics: Statistics, place: str, wider: str) -> bool:
    path = statistics.taxonomy.path
    return place.endswith(f" {wider}") or path(wider)[0] == path(place)[1]


def _updated(prior: Row, seen: Row) -> dict[str, float]:
    expected = shares(prior)
    return {
        place: seen.get(place, 0) + _PRIOR_WEIGHT * expected.get(place, 0)
        for place in sorted(expected.keys() | seen.keys())
    }


def _suits(statistics: Statistics, place: str, background: Row) -> float:
    """Captions call fields green, so green ground speaks for one, and its lack against."""
    if not background:
        return 1.0
    colours = usual_colours(statistics, place, 0)
    if len(colours) == 1 and _is_expanse(statistics, place):  # snow is never anything but white
        [(only, count)] = colours.items()
        if count >= LEAST_COUNT and background.get(only, 0) < _TRACE:
            return 0.0
    total = sum(colours.values()) + 5
    return 1 + sum(
        colours.get(colour, 0) / total * (min(gain * background.get(colour, 0), 3) - _LACKING)
        for colour, gain in _OUTDOOR_COLOURS.items()
    )
