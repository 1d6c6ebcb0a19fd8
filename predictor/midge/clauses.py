"""A subject with what is said of it, and the two trees that it can become."""

from typing import NamedTuple

from predictor.midge.determiners import determiner
from predictor.midge.noun_phrases import noun_words, simple_phrase
from predictor.midge.nouns import noun_for
from predictor.midge.statistics import Statistics
from predictor.midge.trees import INPUT, Tree, prepositional, tree
from predictor.midge.verbs import SOMETHING, Verb, present_tense


class Clause(NamedTuple):
    score: float
    subject: Tree
    verb: Verb | None = None
    complements: tuple[Tree, ...] = ()
    plural: bool = False


def as_phrase(clause: Clause, statistics: Statistics) -> Tree:
    """NP → NP VP(VBG or VBN), or NP → NP PP."""
    if clause.verb:
        return tree("NP", clause.subject, _verb_phrase(clause, clause.verb, statistics))
    phrase = clause.subject
    for complement in clause.complements:
        phrase = tree("NP", phrase, complement)
    return phrase


def as_sentence(clause: Clause, statistics: Statistics) -> Tree | None:
    """S → NP VP(VBZ)."""
    if clause.verb and (present := present_tense(statistics, clause.verb, clause.plural)):
        return tree("S", clause.subject, _verb_phrase(clause, clause.verb, statistics, present))
    return None


def _verb_phrase(clause: Clause, verb: Verb, statistics: Statistics, present: str = "") -> Tree:
    named = []
    if verb.object:
        noun = noun_for(statistics, verb.object, keep_label=True)
        bare = noun.plural or verb.object == SOMETHING
        place = bool(verb.preposition)
        article = "" if bare else determiner(statistics, noun.entry, modified=False, place=place)
        phrase = simple_phrase(article, noun_words(noun.words, noun.plural), statistics)
        named.append(prepositional(verb.preposition, phrase, INPUT) if place else phrase)
    return tree("VP", *verb.words(present, clause.plural), *named, *clause.complements)
