"""Puts a guessed setting into words: "standing in a grassy field"."""

from collections import defaultdict
from functools import lru_cache

from predictor.midge import links
from predictor.midge.noun_phrases import modifier, noun_words, simple_phrase
from predictor.midge.statistics import LEAST_COUNT, Statistics, key, likeliest, parts, shares
from predictor.midge.trees import GUESS, Tree, prepositional
from predictor.midge.verbs import Verb
from predictor.midge.words import COLOURS, PATH_PREPOSITIONS, SETTING_PREPOSITIONS

_MOVING = 0.05  # the share of a verb's prepositions that must name a path
_MODIFIER_WORTH = 3.0
_SEEN_COLOUR = 6.0
_SCENE_ODDS = 1.0


@lru_cache(maxsize=50_000)
def setting_phrase(
    statistics: Statistics, nouns: tuple[str, ...], verb: Verb | None, place: str, tint: str
) -> Tree | None:
    """The PP. Only what moves goes "down" or "through" a place."""
    following = shares(links.by_verb(statistics).get(verb.participle, {})) if verb else {}
    moving = sum(following.get(word, 0) for word in PATH_PREPOSITIONS) >= _MOVING
    usable = SETTING_PREPOSITIONS if moving else SETTING_PREPOSITIONS - PATH_PREPOSITIONS
    weights: defaultdict[str, float] = defaultdict(float)
    for noun in nouns:
        for (own_verb, word), probability in links.between(statistics, noun, place).items():
            if word in usable:
                weights[word] += probability * (3 if verb and own_verb == verb.participle else 1)
    if not weights:
        return None
    return prepositional(likeliest(weights), worded(statistics, nouns[-1], place, tint), GUESS)


@lru_cache(maxsize=50_000)
def setting_verb(statistics: Statistics, subject: str, place: str) -> Verb | None:
    """What the subject is likeliest to be doing there."""
    own, _ = links.words_after(statistics, subject)
    weights: defaultdict[str, float] = defaultdict(float)
    for (verb, word), probability in links.between(statistics, subject, place).items():
        if verb and verb in own and word in SETTING_PREPOSITIONS:
            weights[verb] += probability
    return Verb(likeliest(weights), GUESS) if weights else None


@lru_cache(maxsize=50_000)
def leads_its_captions(statistics: Statistics, place: str, subject: str) -> bool:
    """Whether people write "a living room with a couch" sooner than "a couch in a living room"."""
    if statistics.taxonomy.is_a(subject, "person", "animal"):
        return False
    leading = statistics.row("scenes", place)
    return leading.get("first", 0) > _SCENE_ODDS * leading.get("last", 0)


@lru_cache(maxsize=50_000)
def worded(statistics: Statistics, noun: str, place: str, tint: str) -> Tree:
    """The place as captions of such things word it. Its colour must be the background's."""
    weights: defaultdict[str, float] = defaultdict(float)
    counts: defaultdict[str, float] = defaultdict(float)
    for outcome, count in statistics.row("wordings", place).items():
        subject, _, wording = outcome.partition("|")
        weight = count * links.kinship(statistics, noun, subject)
        _, adjectives, written = parts(wording)
        if colours := COLOURS.intersection(adjectives.split()):
            if colours != {tint}:
                continue
            weight *= _SEEN_COLOUR
        modified = adjectives or len(written.split()) > len(place.split())
        weights[wording] += weight * (_MODIFIER_WORTH if modified else 1)
        counts[wording] += count
    repeated = {w: weight for w, weight in weights.items() if counts[w] > LEAST_COUNT}
    article, adjectives, written = parts(likeliest(repeated or counts, key("a", "", place)))
    words = [
        *(modifier(adjective, GUESS) for adjective in adjectives.split()),
        *noun_words(written, not written.endswith(place), GUESS),
    ]
    return simple_phrase(article, words, statistics, GUESS)
