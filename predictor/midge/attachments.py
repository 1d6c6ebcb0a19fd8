"""The ways to attach one noun phrase to another: PP → IN NP, and VP → V, V PP or V NP."""

import math
from typing import NamedTuple

from predictor.midge import links, verbs
from predictor.midge.mentions import Context, Mention
from predictor.midge.prepositions import Choice, choices, layout_of
from predictor.midge.statistics import likeliest, shares
from predictor.midge.trees import CORPUS, GUESS, INPUT
from predictor.midge.verbs import Verb
from predictor.midge.words import AND

_KEPT = 3
_VERB_BONUS = 1.5  # a guess was asked for, or an action was seen
_DIRECT_BONUS = 2.0


class Attachment(NamedTuple):
    score: float
    verb: Verb | None
    preposition: str  # "" before a direct object, AND for none at all
    source: str = CORPUS


def attachments(
    first: Mention, second: Mention, context: Context, *, lead: bool
) -> list[Attachment]:
    """The best few. Verbs are guessed only for the ``lead`` link, which follows the subject."""
    statistics = context.statistics
    nouns = first.noun.entry, second.noun.entry
    words = choices(first, second, context)
    action = verbs.action_of(first.members, context)
    guessing = context.options.guess and lead and not action
    found = []
    for choice in words[:_KEPT]:
        verb = verbs.standing_alone(statistics, action)
        if guessing and choice.word != AND:
            verb = verbs.guessed_verb(statistics, nouns[0], first.shape, choice.meaning, nouns[1])
            if verb:
                found.append(Attachment(math.log(choice.weight), None, choice.word, choice.source))
        weight = choice.weight * (_fit(verb, choice, context) if verb else 1)
        found.append(Attachment(math.log(weight), verb, choice.word, choice.source))
    # A direct object would leave out the preposition that the crowd or the predictor gave.
    if words[0].source == CORPUS and (guessing or (action and not action.object)):
        layout = layout_of(first, second)
        direct = verbs.transitive_verbs(statistics, *nouns, layout)
        if action and verbs.takes_object(statistics, action, nouns[1]):
            needed = action.preposition or verbs.standing_alone(statistics, action) != action
            if action.participle in direct or (needed and not layout.startswith("apart")):
                score = max(attachment.score for attachment in found) + 1
                found.append(Attachment(score, action, action.preposition, INPUT))
        elif guessing and direct:
            best = likeliest(direct)
            found.append(Attachment(math.log(_DIRECT_BONUS * direct[best]), Verb(best, GUESS), ""))
    return sorted(found, key=lambda attachment: -attachment.score)[: _KEPT + 1]


def _fit(verb: Verb, choice: Choice, context: Context) -> float:
    """A detected verb favours the prepositions that follow it in captions."""
    if verb.source == GUESS or choice.source != CORPUS:
        return _VERB_BONUS
    following = shares(links.by_verb(context.statistics).get(verb.participle, {}))
    return _VERB_BONUS * math.sqrt(following.get(choice.word, 0) + 0.05)
