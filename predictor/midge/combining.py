"""Step 6: joins the trees of a sentence's nouns until they stand under one NP or S."""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import islice

from predictor.midge import verbs
from predictor.midge.attachments import Attachment, attachments
from predictor.midge.clauses import Clause, as_phrase, as_sentence
from predictor.midge.framing import framed
from predictor.midge.geometry import AT, IN, ON
from predictor.midge.mentions import Context, Mention
from predictor.midge.noun_phrases import Scored, is_plural, noun_phrases
from predictor.midge.prepositions import choices
from predictor.midge.setting_phrases import with_setting
from predictor.midge.trees import CORPUS, Tree, Word, prepositional, tree
from predictor.midge.words import AND, WITH

BEAM = 8
# In log-probability, against the same tree without the feature.
_FINITE, _FRAME, _FAR_ATTACHMENT, _MISREAD = -1.2, 0.5, -2.0, -2.0
_LONGEST_FRAMED = 11
_CONTACT = {"", WITH, *ON, *IN, *AT}
_AND, _COMMA = Word("CC", AND), Word(",", ",")


def trees_for(order: tuple[Mention, ...], context: Context, *, opening: bool) -> list[Scored]:
    """The best trees that keep this order. Only the ``opening`` sentence sets the scene."""
    builder = _Builder(context)
    builds: tuple[Callable[..., Iterator[Clause]], ...] = builder.one, builder.two, builder.three
    clauses = heapq.nlargest(BEAM, builds[len(order) - 1](*order), key=lambda clause: clause.score)
    if opening and context.options.guess and context.options.length > 1:
        clauses += with_setting(clauses, order, context)
    found = []
    for clause in clauses:
        phrase = as_phrase(clause, context.statistics)
        found.append(Scored(clause.score, phrase))
        if opening and context.options.length > 2 and (frame := framed(phrase, order, context)):
            crowded = len(frame.words()) > _LONGEST_FRAMED
            found.append(Scored(clause.score + (-_FRAME if crowded else _FRAME), frame))
        if sentence := as_sentence(clause, context.statistics):
            found.append(Scored(clause.score + _FINITE, sentence))
    return found


class _Builder:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._phrases: dict[tuple[Mention, bool], list[Scored]] = {}

    def one(self, only: Mention, place: bool = False) -> Iterator[Clause]:
        action = verbs.action_of(only.members, self.context)
        verb = verbs.standing_alone(self.context.statistics, action)
        for score, phrase in self._nouns(only, place):
            yield Clause(score, phrase, verb, (), is_plural(only, self.context.statistics))

    def two(self, first: Mention, second: Mention) -> Iterator[Clause]:
        for link in attachments(first, second, self.context, lead=True):
            for score, phrase in self._leaves(second, _is_place(link)):
                yield from self._attached(first, link, score, phrase)

    def three(self, first: Mention, second: Mention, third: Mention) -> Iterator[Clause]:
        context = self.context
        leads = [a for a in attachments(first, second, context, lead=True) if a.preposition != AND]
        onward = _linking(attachments(second, third, context, lead=False))
        outward = _linking(attachments(first, third, context, lead=False))
        for lead in leads[:2]:
            place = _is_place(lead)
            for link in onward[:2]:  # a dog on (a couch near a lamp)
                if link.preposition != lead.preposition:
                    last = self._leaves(third, _is_place(link))[0]
                    inner = next(self._attached(second, link, *last, place=place))
                    yield from self._attached(
                        first, lead, inner.score, as_phrase(inner, context.statistics)
                    )
            middle = self._leaves(second, place)[0]
            for link in outward[:2]:  # (a dog on a couch) near a lamp
                if link.preposition not in ("", lead.preposition):
                    score, phrase = self._leaves(third, _is_place(link))[0]
                    # A reader takes the last phrase with the noun before it, unless the two touch.
                    score += link.score + (lead.preposition not in _CONTACT) * _FAR_ATTACHMENT
                    last_part = prepositional(link.preposition, phrase, link.source)
                    for clause in self._attached(first, lead, score + middle.score, middle.tree):
                        yield clause._replace(complements=(*clause.complements, last_part))
            if same := _same_word(outward, lead):  # a dog near (a couch and a lamp)
                score, both = self._joined(second, third, place)
                yield from self._attached(first, _shared(lead, same), score, both)
        for link in outward:  # (a dog and a cat) on a couch
            if same := _same_word(onward, link):
                score, both = self._joined(first, second, False)
                last = self._leaves(third, _is_place(link))[0]
                where = prepositional(link.preposition, last.tree, link.source)
                yield Clause(
                    score + last.score + _shared(link, same).score, both, None, (where,), True
                )
        a, b, c = (self._leaves(mention, False)[0].tree for mention in (first, second, third))
        score = self._and_score(first, second) + self._and_score(second, third)
        yield Clause(score, tree("NP", a, _COMMA, b, _AND, c), plural=True)

    def _attached(
        self, mention: Mention, link: Attachment, score: float, other: Tree, place: bool = False
    ) -> Iterator[Clause]:
        for own in self.one(mention, place):
            total = own.score + link.score + score
            # "A person in black in a car"; "a person in white and a chair".
            if _has_in(own.subject) and link.preposition in ("in", AND) and not _has_in(other):
                total += _MISREAD
            if link.preposition == AND:
                yield Clause(
                    total,
                    tree("NP", as_phrase(own, self.context.statistics), _AND, other),
                    plural=True,
                )
            else:
                part = (
                    prepositional(link.preposition, other, link.source)
                    if link.preposition
                    else other
                )
                yield Clause(total, own.subject, link.verb, (part,), own.plural)

    def _nouns(self, mention: Mention, place: bool) -> list[Scored]:
        if (mention, place) not in self._phrases:
            self._phrases[mention, place] = noun_phrases(mention, self.context, place=place)
        return self._phrases[mention, place]

    def _leaves(self, mention: Mention, place: bool) -> list[Scored]:
        """The mention with its own action, if any: "a cat sleeping"."""
        clauses = islice(self.one(mention, place), 2)
        return [Scored(c.score, as_phrase(c, self.context.statistics)) for c in clauses]

    def _joined(self, first: Mention, second: Mention, place: bool) -> Scored:
        a, b = (self._leaves(mention, place)[0].tree for mention in (first, second))
        return Scored(self._and_score(first, second), tree("NP", a, _AND, b))

    def _and_score(self, first: Mention, second: Mention) -> float:
        weights = (c.weight for c in choices(first, second, self.context) if c.word == AND)
        return math.log(next(weights, 0.01))


def _has_in(phrase: Tree) -> bool:
    return any(word.text == "in" for word in phrase.words())


def _is_place(link: Attachment) -> bool:
    return link.preposition not in ("", AND, WITH)


def _linking(found: list[Attachment]) -> list[Attachment]:
    return [link for link in found if link.preposition != AND]


def _same_word(found: list[Attachment], link: Attachment) -> Attachment | None:
    same = (other for other in found if other.preposition == link.preposition)
    return next(same, None) if link.preposition else None


def _shared(link: Attachment, same: Attachment) -> Attachment:
    """One preposition that serves two pairs. What the crowd said of both counts twice."""
    certain = CORPUS not in (link.source, same.source)
    return link._replace(
        score=(link.score + same.score) / (1 if certain else 2) + (3 if certain else 1)
    )
