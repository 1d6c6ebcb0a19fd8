"""Puts a guessed setting into words: "standing in a grassy field"."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from predictor.midge import links
from predictor.midge.clauses import Clause, as_phrase
from predictor.midge.mentions import Context, Mention
from predictor.midge.noun_phrases import modifier, noun_words, simple_phrase
from predictor.midge.settings import guessed_setting
from predictor.midge.statistics import LEAST_COUNT, Row, Statistics, key, likeliest, parts, shares
from predictor.midge.trees import GUESS, Tree, Word, prepositional, tree
from predictor.midge.verbs import Verb, suiting_shape
from predictor.midge.words import AND, COLOURS, PATH_PREPOSITIONS, SETTING_PREPOSITIONS, WITH

_SETTING, _SCENE_FIRST = 1.0, 0.8  # in log-probability, against the same tree without
_LONG_ENOUGH = 9  # words, after which a guessed setting is left to the other candidates
_TINT = 0.4  # of the background, for a setting to be given that colour
_MOVING = 0.05  # the share of a verb's prepositions that must name a path
_FITTING_VERB = 0.005  # against the likeliest verb in that place
_SEEN_COLOUR = 2.0


def with_setting(clauses: list[Clause], order: Sequence[Mention], context: Context) -> list[Clause]:
    """The clauses again, in their likeliest setting; none if no setting is likely."""
    if not (place := guessed_setting(order, context)):
        return []
    nouns = tuple(mention.noun.entry for mention in order)
    statistics, subject = context.statistics, nouns[0]
    alone = _setting_verb(statistics, subject, order[0].shape, place) if len(order) == 1 else None
    tint = next((name for name, share in context.picture.background.items() if share > _TINT), "")
    found = []
    for clause in clauses:
        verb = clause.verb or alone
        if (
            verb
            and verb.source == GUESS
            and clause.complements
            and clause.complements[0].label == "PP"
        ):
            verb = verb if _is_done_at(statistics, subject, verb, place) else None
        length = sum(len(part.words()) for part in (clause.subject, *clause.complements))
        score = clause.score + (_SETTING if length < _LONG_ENOUGH else -_SETTING)
        if where := _setting_phrase(statistics, nouns, verb, place, tint):
            found.append(
                clause._replace(score=score, verb=verb, complements=(*clause.complements, where))
            )
        if not clause.verb and _leads_its_captions(statistics, place, subject):
            scene = _worded(statistics, subject, place, tint)
            things = prepositional(WITH, _contents(clause, statistics), GUESS)
            found.append(Clause(score + _SCENE_FIRST, scene, None, (things,)))
    return found


def _contents(clause: Clause, statistics: Statistics) -> Tree:
    """A room has "a table and chairs", not "a table with chairs"."""
    match clause.complements:
        case [Tree(children=[Word(text="with", source="corpus"), Tree() as other])] if all(
            word.text != AND for word in other.words()
        ):
            return tree("NP", clause.subject, Word("CC", AND), other)
    return as_phrase(clause, statistics)


@lru_cache(maxsize=50_000)
def _setting_phrase(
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
    return prepositional(likeliest(weights), _worded(statistics, nouns[-1], place, tint), GUESS)


@lru_cache(maxsize=50_000)
def _setting_verb(statistics: Statistics, subject: str, shape: str, place: str) -> Verb | None:
    """What the subject is likeliest to be doing there."""
    verb = likeliest(
        suiting_shape(statistics, subject, shape, _done_at(statistics, subject, place))
    )
    return Verb(verb, GUESS) if verb else None


def _is_done_at(statistics: Statistics, subject: str, verb: Verb, place: str) -> bool:
    """Airplanes do not fly on a runway."""
    weights = _done_at(statistics, subject, place)
    return weights.get(verb.participle, 0) >= _FITTING_VERB * max(weights.values(), default=0)


@lru_cache(maxsize=50_000)
def _done_at(statistics: Statistics, subject: str, place: str) -> Row:
    own, _ = links.words_after(statistics, subject)
    weights: defaultdict[str, float] = defaultdict(float)
    for (verb, word), probability in links.between(statistics, subject, place).items():
        if verb and verb in own and word in SETTING_PREPOSITIONS:
            weights[verb] += probability
    return dict(weights)


@lru_cache(maxsize=50_000)
def _leads_its_captions(statistics: Statistics, place: str, subject: str) -> bool:
    """Whether people write "a living room with a couch" sooner than "a couch in a living room"."""
    if statistics.taxonomy.is_a(subject, "person", "animal"):
        return False
    leading = statistics.row("scenes", place)
    return leading.get("first", 0) > leading.get("last", 0)


@lru_cache(maxsize=50_000)
def _worded(statistics: Statistics, noun: str, place: str, tint: str) -> Tree:
    """The place as captions of such things word it. Its colour must be the background's."""
    weights: defaultdict[str, float] = defaultdict(float)
    counts: defaultdict[str, float] = defaultdict(float)
    for outcome, count in statistics.row("wordings", place).items():
        subject, _, wording = outcome.partition("|")
        weight = count * links.kinship(statistics, noun, subject)
        _, adjectives, _ = parts(wording)
        if colours := COLOURS.intersection(adjectives.split()):
            if colours != {tint}:
                continue
            weight *= _SEEN_COLOUR
        weights[wording] += weight
        counts[wording] += count
    repeated = {w: weight for w, weight in weights.items() if counts[w] > LEAST_COUNT}
    article, adjectives, written = parts(likeliest(repeated or counts, key("a", "", place)))
    words = [
        *(modifier(adjective, GUESS) for adjective in adjectives.split()),
        *noun_words(written, not written.endswith(place), GUESS),
    ]
    return simple_phrase(article, words, statistics, GUESS)
