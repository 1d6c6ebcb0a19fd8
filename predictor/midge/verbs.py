"""Verbs: from a detected action, or, on request, the one that captions make likeliest."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from predictor.midge import links
from predictor.midge.evidence import Detection
from predictor.midge.geometry import Meaning
from predictor.midge.mentions import Context
from predictor.midge.nouns import label_words, noun_for
from predictor.midge.statistics import Row, Statistics, key, likeliest, shares
from predictor.midge.trees import GUESS, Tree, Word, tree
from predictor.midge.words import ARTICLES

SOMETHING = "something"
_NEEDS_OBJECT = 0.8
_LIKELY_VERB = 0.15
_FITTING_LAYOUT = 0.7
_SHAPE_SMOOTHING = 5
_PARTICLES = ("up", "down", "off", "out", "over", "around", "away", "back", "still")
_NO_ACTION = ("other", "none")  # a classifier's class for all the rest


class Verb(NamedTuple):
    participle: str  # "sitting", "parked", "taking off"
    source: str = ""
    object: str = ""  # where the action's label names one: "taking photo"
    preposition: str = ""  # where it names one: "sit on", "talk on phone"

    def words(self, present: str = "", plural: bool = False) -> list[Tree | Word]:
        """As a participle, or in the given present form."""
        first, *particles = self.participle.split()
        tag = "VBG" if first.endswith("ing") else "VBN"
        if present:
            first, tag = present, "VBP" if plural else "VBZ"
        rest = (tree("PRT", Word("RP", particle, self.source)) for particle in particles)
        return [Word(tag, first, self.source), *rest]


def action_of(members: Sequence[Detection], context: Context) -> Verb | None:
    """The surest action of the first member that all the others share."""
    least = context.options.min_confidence
    shared = {
        label: score
        for label, score in members[0].actions.items()
        if label.lower() not in _NO_ACTION
        and all(member.actions.get(label, -1) >= least for member in members)
    }
    if not shared or context.options.length < 2:
        return None
    statistics = context.statistics
    verb = _verb_for(statistics, likeliest(shared))
    if verb.object:  # a detected object is linked to by its own noun phrase
        sense = statistics.taxonomy.path(verb.object)[0]
        nouns = (noun_for(statistics, found.label).entry for found in context.picture.detections)
        if sense and any(statistics.taxonomy.path(noun)[0] == sense for noun in nouns):
            return verb._replace(object="")
    return verb


def standing_alone(statistics: Statistics, verb: Verb | None) -> Verb | None:
    """ "Holding" cannot stand without what is held, so it becomes "holding something"."""
    direct = links.by_verb(statistics).get(verb.participle, {}) if verb else {}
    if verb and not verb.object and shares(direct).get("", 0) > _NEEDS_OBJECT:
        return verb._replace(object=SOMETHING)
    return verb


def takes_object(statistics: Statistics, verb: Verb, noun: str) -> bool:
    """Whether captions do this to the noun or its kin: books are read, and horses are not."""
    if not noun:
        return standing_alone(statistics, verb) != verb
    return (verb.participle, verb.preposition) in links.before(statistics, noun)


def present_tense(statistics: Statistics, verb: Verb, plural: bool) -> str:
    """ "Sits" or "sit" for "sitting"; "" where the captions do not give the verb's stem."""
    stem = _stems(statistics).get(verb.participle.split()[0], "")
    if plural or not stem:
        return stem
    if re.search("[^aeiou]y$", stem):
        return f"{stem[:-1]}ies"
    return f"{stem}es" if re.search("(s|sh|ch|x|z|o)$", stem) else f"{stem}s"


@lru_cache(maxsize=50_000)
def guessed_verb(
    statistics: Statistics, first: str, shape: str, meaning: Meaning, second: str
) -> Verb | None:
    """The likeliest verb before a preposition of this meaning, if any is likely."""
    subject_verbs, _ = links.words_after(statistics, first)
    weights: defaultdict[str, float] = defaultdict(float)
    for (verb, word), probability in links.between(statistics, first, second).items():
        if word in meaning and (not verb or verb in subject_verbs):
            weights[verb] += probability
    suited = shares(suiting_shape(statistics, first, shape, weights))
    verbs = {verb: share for verb, share in suited.items() if verb and share >= _LIKELY_VERB}
    return Verb(likeliest(verbs), GUESS) if verbs else None


def suiting_shape(statistics: Statistics, noun: str, shape: str, weights: Row) -> Row:
    """The verbs' weights, given the box: a tall one stands, and a wide one lies."""
    noun = statistics.taxonomy.pooled(noun)
    usual, seen = (statistics.pooled(table, noun) for table in ("verbs", f"verbs when {shape}"))
    share = sum(seen.values()) / (sum(usual.values()) or 1)
    return {
        verb: weight
        * (seen.get(verb, 0) + _SHAPE_SMOOTHING)
        / (share * usual.get(verb, 0) + _SHAPE_SMOOTHING)
        for verb, weight in weights.items()
    }


def transitive_verbs(
    statistics: Statistics, first: str, second: str, layout: str
) -> dict[str, float]:
    """The verbs that take the first noun as subject and the second as object, in this layout."""
    if layout.startswith("apart") or first == second:
        return {}
    subject_verbs, _ = links.words_after(statistics, first)
    object_verbs, _ = links.words_before(statistics, second)
    both = links.between(statistics, first, second)
    shared = (verb for verb in object_verbs if verb and verb in subject_verbs)
    odds = {
        verb: links.layout_odds(statistics, first, (key(verb, ""),), second, layout)
        for verb in shared
    }
    return {verb: both[verb, ""] * odds[verb] for verb in odds if odds[verb] >= _FITTING_LAYOUT}


@lru_cache(maxsize=10_000)
def _verb_for(statistics: Statistics, label: str) -> Verb:
    """ "sleep", "sleeps", "Sleeping", "lying_down" and "ridinghorse" are all labels of actions."""
    first, *rest = label_words(label).lower().split() or ["moving"]
    joined = re.fullmatch("(.+?ing)(.+)", first)
    if joined and joined[1] in _stems(statistics) and joined[2] in statistics.taxonomy.senses:
        first, rest = joined[1], [joined[2], *rest]
    stems = (first, first.removesuffix("s"), first.removesuffix("es"))
    known = next((statistics.participles[s] for s in stems if s in statistics.participles), "")
    participle = known or (
        first if re.search("[aeiouy].*(ing|[^e]ed)$", first) else _with_ing(first)
    )
    particles = [word for word in rest[:1] if word in _PARTICLES]
    named = [word for word in rest[len(particles) :] if word not in ARTICLES]
    preposition = _leading_preposition(statistics, named)
    named = named[len(preposition.split()) :]
    return Verb(" ".join([participle, *particles]), "", " ".join(named), preposition)


def _leading_preposition(statistics: Statistics, words: list[str]) -> str:
    known = {"of", *(word for row in links.by_verb(statistics).values() for word in row)}
    starts = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    return next((start for start in starts if start in known), "")


def _with_ing(stem: str) -> str:
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", stem):
        return f"{stem}{stem[-1]}ing"
    return re.sub("(?<=[^eoy])e$", "", re.sub("ie$", "y", stem)) + "ing"


@lru_cache(maxsize=4)
def _stems(statistics: Statistics) -> dict[str, str]:
    """By participle. A tagger's stray stems ("rid" for "riding") lose to the commoner one."""
    seen = statistics.table("bigrams")
    ranked = sorted(statistics.participles, key=lambda stem: (f"{stem}s" in seen, stem in seen))
    return {statistics.participles[stem]: stem for stem in ranked}
