"""The preposition between two mentions: the crowd's, a predictor's, or the corpus's that fits."""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from predictor.midge import geometry, links
from predictor.midge.determiners import is_countable
from predictor.midge.evidence import Detection
from predictor.midge.geometry import AT, IN, NEAR, ON, RELATIONS, UNDER, Meaning
from predictor.midge.mentions import Context, Mention
from predictor.midge.nouns import noun_for
from predictor.midge.settings import is_scenery
from predictor.midge.statistics import Row, Statistics, shares
from predictor.midge.trees import CORPUS, CROWD, INPUT, PREDICTOR
from predictor.midge.words import AND, WITH
from predictor.scene import Box, Pair, Region
from predictor.vocabulary import NONE, preset

_MEMBERS_LOOKED_AT = 5
# "With" and "and" are true of nearly anything, and say less.
_VAGUE = {WITH: 0.5, AND: 0.2}
_FLOOR, _UNDER_CANOPY = 0.003, 0.3
_OVERHEAD = 0.04  # of the prepositions before a noun
_IN_BACKDROP = 0.005  # of a noun's mentions: birds are in trees, and cows only before them
_EDGE = 0.95  # of the photo's height
_BOUND = 0.3  # of all that follows a verb
_CERTAIN = {CROWD: 100.0, INPUT: 100.0, PREDICTOR: 10.0}


class Choice(NamedTuple):
    word: str  # a preposition, or AND
    weight: float
    source: str
    meaning: Meaning = ()


def choices(first: Mention, second: Mention, context: Context) -> list[Choice]:
    """What can truly stand between the two, best first; never empty."""
    pair = first.members, second.members
    found: list[Choice] = context.choices.get(pair) or _choices(first, second, context)
    context.choices[pair] = found
    return found


def _choices(first: Mention, second: Mention, context: Context) -> list[Choice]:
    answers = _answers(first, second, context)
    if answers and all(answer == (NONE,) for answer in answers):
        return [Choice(AND, _FLOOR, CROWD)]
    if words := crowd_words(first, second, context):
        return [_certain(word, CROWD, rank) for rank, word in enumerate(words)]
    if word := stated_word(first, second, context):
        return [_certain(word, INPUT)]
    if word := _predicted(first, second, context):
        return [Choice(AND, _FLOOR, PREDICTOR) if word == NONE else _certain(word, PREDICTOR)]
    return _from_corpus(first, second, context)


def crowd_words(first: Mention, second: Mention, context: Context) -> list[str]:
    """The consensus, best first. For plurals, the words that hold for most of their members."""
    answers = _answers(first, second, context)
    votes = Counter(word for answer in answers for word in answer)
    return [w for w, n in votes.most_common() if n > len(answers) / 2 and _is_usable(w)]


def stated_word(first: Mention, second: Mention, context: Context) -> str:
    """A preposition from the input file that the boxes need not, or cannot, make more exact."""
    word = context.picture.relations.get((first.ids[0], second.ids[0]), "")
    if word not in RELATIONS:
        return word
    return "" if first.boxes and second.boxes else geometry.PLAIN[word][0]


def facing(first: Mention, second: Mention) -> list[tuple[Detection, Detection]]:
    """Each of the larger group's main members, with the member of the other that it is nearest."""
    ours, theirs = first.members[:_MEMBERS_LOOKED_AT], second.members[:_MEMBERS_LOOKED_AT]
    if len(ours) >= len(theirs):
        return [(member, _nearest(member, theirs)) for member in ours]
    return [(_nearest(member, ours), member) for member in theirs]


def layout_of(first: Mention, second: Mention) -> str:
    """The commonest layout among the members."""
    boxed = ((a.box, b.box) for a, b in facing(first, second) if a.box and b.box)
    layouts = Counter(geometry.layout(*boxes) for boxes in boxed)
    return layouts.most_common(1)[0][0] if layouts else ""


def _nearest(member: Detection, others: tuple[Detection, ...]) -> Detection:
    boxes = [other.box for other in others if other.box]
    if len(others) == 1 or not member.box or len(boxes) < len(others):
        return others[0]
    return others[geometry.nearest(member.box, boxes)]


def _answers(first: Mention, second: Mention, context: Context) -> list[tuple[str, ...]]:
    crowd = context.picture.crowd
    if not crowd:
        return []
    near = [crowd[a.id, b.id] for a, b in facing(first, second) if (a.id, b.id) in crowd]
    largest = crowd.get((first.ids[0], second.ids[0]))
    return near or ([largest] if largest else [])


def _certain(word: str, source: str, rank: int = 0) -> Choice:
    meanings = (meaning for allowed in RELATIONS.values() for meaning in allowed)
    meaning = next((meaning for meaning in meanings if word in meaning), (word,))
    return Choice(word, _CERTAIN[source] * 0.1**rank, source, meaning)


@cache
def _is_usable(word: str) -> bool:
    """A French study's words cannot stand in an English sentence."""
    return word != NONE and word not in preset("french").prepositions


def _predicted(first: Mention, second: Mention, context: Context) -> str:
    picture = context.picture
    if context.predictor is None:
        return ""
    size = round(picture.width), round(picture.height)
    pairs = [
        Pair(picture.image, *size, Region(a.label, a.box), Region(b.label, b.box))
        for a, b in facing(first, second)
        if a.box and b.box
    ]
    ranked = context.predictor.predict(pairs, top=1) if pairs else []
    for word, votes in Counter(best[0][0] for best in ranked if best).most_common(1):
        if votes > len(pairs) / 2 and (word == NONE or _is_usable(word)):
            return word
    return ""


def _from_corpus(first: Mention, second: Mention, context: Context) -> list[Choice]:
    statistics = context.statistics
    ours, theirs = first.noun.entry, second.noun.entry
    usual = _usual(statistics, ours, theirs)
    pairs = facing(first, second)
    votes = Counter(meaning for a, b in pairs for meaning in _allowed(a, b, context))
    true = [
        meaning
        for meaning, count in votes.items()
        if count > len(pairs) / 2
        and not (meaning in (ON, IN) and _only_overlaps(statistics, ours, meaning, theirs))
    ]
    layout = layout_of(first, second)
    expanse = is_scenery(statistics, theirs) and not is_countable(statistics, theirs)
    canopy = expanse and _is_overhead(statistics, theirs)
    if canopy:  # what is not in the sky is under it, wherever its box happens to lie
        if IN not in true or IN[0] not in usual:
            return [Choice(UNDER[0], _UNDER_CANOPY, CORPUS, UNDER), Choice(AND, _FLOOR, CORPUS)]
        true = [IN]
    found = []
    for meaning in (*true, *([(WITH,)] if votes and ours != theirs and not canopy else [])):
        words = sorted((word for word in meaning if word in usual), key=lambda word: -usual[word])
        weight = sum(usual[word] for word in words) * _VAGUE.get(meaning[0], 1)
        weight *= links.layout_odds(statistics, ours, meaning, theirs, layout)
        found += [
            Choice(word, weight * usual[word] / usual[words[0]], CORPUS, meaning) for word in words
        ]
    unrelated = _VAGUE[AND] * usual.get(AND, 0) + _FLOOR
    stated = context.picture.relations.get((first.ids[0], second.ids[0]), "")
    if stated in RELATIONS and not layout.startswith("apart"):
        # The input relates two things that touch, so "and" would say less than is known.
        plain = geometry.PLAIN[stated]
        if plain == UNDER and is_scenery(statistics, theirs):  # lower than a road is not under it
            plain = NEAR
        found = found or [Choice(stated if stated in plain else plain[0], _FLOOR, INPUT, plain)]
        unrelated = min(unrelated, max(choice.weight for choice in found) / 2)
    found.append(Choice(AND, unrelated, CORPUS))
    return sorted(found, key=lambda choice: -choice.weight)


def _only_overlaps(statistics: Statistics, first: str, meaning: Meaning, second: str) -> bool:
    """Boxes overlap for many reasons. What things stand under, like the sky, is behind them too."""
    least = _is_overhead(statistics, second) * _IN_BACKDROP
    return links.is_unheard_of(statistics, first, meaning, second, least)


def _is_overhead(statistics: Statistics, noun: str) -> bool:
    _, preceding = links.words_before(statistics, noun)
    overhead = preceding.get(UNDER[0], 0) > _OVERHEAD
    return overhead and not statistics.taxonomy.is_a(noun, "furniture")


def _allowed(first: Detection, second: Detection, context: Context) -> list[Meaning]:
    stated = context.picture.relations.get((first.id, second.id), "")
    seen = []
    if first.box and second.box:
        seen = geometry.allowed(first.box, second.box)
        if _is_on_the_ground(first.box, second.box, second.label, context):
            seen = [meaning for meaning in seen if meaning not in (ON, IN)]
    if stated not in RELATIONS:
        return seen
    return [meaning for meaning in seen if meaning in RELATIONS[stated]] or [geometry.PLAIN[stated]]


def _is_on_the_ground(first: Box, second: Box, label: str, context: Context) -> bool:
    """Whether the first, for all their overlap, is not held up by the second, with this label."""
    picture, taxonomy = context.picture, context.statistics.taxonomy
    noun, low = noun_for(context.statistics, label).entry, geometry.lies_at_the_foot(first, second)
    if taxonomy.is_a(noun, "furniture"):
        # Where the photo's edge cuts a bed, the bottom of its box is not its foot.
        return low and not (picture.size_known and second.bottom > _EDGE * picture.height)
    return (low and taxonomy.is_a(noun, "animal")) or geometry.stands_at_the_end(first, second)


@lru_cache(maxsize=50_000)
def _usual(statistics: Statistics, first: str, second: str) -> Row:
    """P(preposition | both nouns), of those that occur after the first and before the second."""
    _, following = links.words_after(statistics, first)
    _, preceding = links.words_before(statistics, second)
    totals: defaultdict[str, float] = defaultdict(float)
    for (verb, word), probability in links.between(statistics, first, second).items():
        # In "looking at", the word belongs to the verb and tells no place.
        bound = verb and word in AT and shares(links.by_verb(statistics)[verb])[word] > _BOUND
        if word in following and word in preceding and not bound:
            totals[word] += probability
    return dict(totals)
