"""A subject with what is said of it, and the two trees that it can become."""

from typing import NamedTuple

from predictor.midge.noun_phrases import noun_words, simple_phrase
from predictor.midge.statistics import Statistics
from predictor.midge.trees import Tree, tree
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
        plural = verb.object.endswith("s")
        article = "" if plural or verb.object == SOMETHING else "a"
        named.append(simple_phrase(article, noun_words(verb.object, plural), statistics))
    return tree("VP", *verb.words(present, clause.plural), *named, *clause.complements)
