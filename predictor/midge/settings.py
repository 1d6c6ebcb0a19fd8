"""Where the scene probably is, as a guess; and what the photo's framing shows."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from predictor.midge import links, salience
from predictor.midge.mentions import Context, Mention
from predictor.midge.noun_phrases import modifier, noun_words, simple_phrase
from predictor.midge.statistics import LEAST_COUNT, Row, Statistics, key, likeliest, parts, shares
from predictor.midge.trees import GUESS, Tree, Word, prepositional, tree
from predictor.midge.words import SETTING_PREPOSITIONS

_LIKELY_SETTING = 0.05
_PRIOR_WEIGHT = 8
_CLOSE_UP = 0.6


class Setting(NamedTuple):
    noun: str
    preposition: str
    phrase: Tree


def guessed_setting(order: Sequence[Mention], context: Context) -> Setting | None:
    statistics, picture = context.statistics, context.picture
    nouns = tuple(dict.fromkeys(statistics.taxonomy.pooled(m.noun.entry) for m in order))
    if any(_is_scenery(statistics, noun) for noun in nouns):
        return None
    boxes = order[0].boxes
    distance = salience.distance(boxes, picture.width, picture.height) if boxes else ""
    return _setting(statistics, nouns, distance if len(nouns) == 1 else "")


def framed(phrase: Tree, order: Sequence[Mention], context: Context) -> Tree | None:
    """ "A black and white photo of" or "a close up of" the phrase, where the picture is one."""
    picture, (subject, *others) = context.picture, order
    head: tuple[Tree | Word, ...]
    if picture.monochrome:
        head = modifier("black and white"), Word("NN", "photo")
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


def _is_scenery(statistics: Statistics, noun: str) -> bool:
    """A detected road or sky is the setting already. Things with boxes in the corpus are not."""
    labels = (statistics.mention_model or {}).get("labels", {})
    boxed = noun in labels or noun in statistics.short_names.values()
    return noun in statistics.table("wordings") and not boxed


@lru_cache(maxsize=50_000)
def _setting(statistics: Statistics, nouns: tuple[str, ...], distance: str) -> Setting | None:
    subject = nouns[0]
    if not subject:  # nothing is known of it
        return None
    # A setting must suit every noun: the geometric mean, over a small floor.
    alone = [statistics.blended("settings", noun) for noun in nouns if noun]
    chances: dict[str, float] = defaultdict(lambda: 1.0)
    for place in {place for row in alone for place in row}:
        for row in alone:
            chances[place] *= (row.get(place, 0) + 0.001) ** (1 / len(alone))
    if distance:
        chances = _updated(chances, statistics.pooled(f"settings when {distance}", subject))
    for other in nouns[1:]:
        chances = _updated(
            chances, statistics.row("shared settings", key(*sorted((subject, other))))
        )
    possible = {
        place: chance
        for place, chance in shares(chances).items()
        if chance >= _LIKELY_SETTING and place not in nouns and statistics.row("wordings", place)
    }
    if not (place := likeliest(possible)):
        return None
    prepositions: defaultdict[str, float] = defaultdict(float)
    for (_, word), probability in links.between(statistics, subject, place).items():
        if word in SETTING_PREPOSITIONS:
            prepositions[word] += probability
    if not prepositions:
        return None
    return Setting(place, likeliest(prepositions), _worded(statistics, subject, place))


def _updated(prior: Row, seen: Row) -> dict[str, float]:
    expected = shares(prior)
    return {
        place: seen.get(place, 0) + _PRIOR_WEIGHT * expected.get(place, 0)
        for place in expected.keys() | seen.keys()
    }


def _worded(statistics: Statistics, subject: str, place: str) -> Tree:
    """The place as the captions of such subjects word it."""
    weights: defaultdict[str, float] = defaultdict(float)
    counts: defaultdict[str, float] = defaultdict(float)
    for outcome, count in statistics.row("wordings", place).items():
        noun, _, wording = outcome.partition("|")
        weights[wording] += count * links.kinship(statistics, subject, noun)
        counts[wording] += count
    repeated = {w: weight for w, weight in weights.items() if counts[w] >= LEAST_COUNT}
    article, adjectives, written = parts(likeliest(repeated or weights))
    words = [
        *(modifier(adjective, GUESS) for adjective in adjectives.split()),
        *noun_words(written, not written.endswith(place), GUESS),
    ]
    return simple_phrase(article, words, statistics, GUESS)
