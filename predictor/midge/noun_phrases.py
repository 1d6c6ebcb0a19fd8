"""Step 4: the trees that grow from one noun. NP → DT? JJ* NN(S)."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from predictor.midge import determiners
from predictor.midge.adjectives import adjectives_of
from predictor.midge.mentions import Context, Mention
from predictor.midge.modifier_order import ordered
from predictor.midge.nouns import indefinite_article, plural_of
from predictor.midge.statistics import Statistics
from predictor.midge.trees import Tree, Word, prepositional, tagged, tree
from predictor.midge.words import AND, COLOUR, NUMERALS

# In log-probability: leaving out what is known, or a less usual wording, must lose to the rest.
_OMISSION, _SECOND_WORDING = -1.5, -1.0
_KEPT = 4


class Scored(NamedTuple):
    score: float
    tree: Tree


def is_plural(mention: Mention, statistics: Statistics) -> bool:
    several = len(mention.members) > 1 and determiners.is_countable(statistics, mention.noun.entry)
    return several or mention.noun.plural


def noun_phrases(mention: Mention, context: Context, *, place: bool = False) -> list[Scored]:
    """The best few, best first. ``place`` says that a spatial preposition comes before."""
    statistics = context.statistics
    known = adjectives_of(mention, context) if context.options.length > 1 else {}
    ways: Sequence[str] = ("",)
    if is_plural(mention, statistics) and not mention.noun.plural:
        number, style = len(mention.members), context.options.amounts
        ways = determiners.amounts(
            statistics, mention.noun.entry, number, style, mention.subject, mention.after_plural
        )
    plans = [
        (_OMISSION * (len(known) - size) + _SECOND_WORDING * rank, names, amount)
        for size in range(len(known), -1, -1)
        for names in combinations(known, size)
        for rank, amount in enumerate(ways)
    ]
    return [
        Scored(score, _phrase(mention, {n: known[n] for n in names}, amount, place, statistics))
        for score, names, amount in sorted(plans, key=lambda plan: -plan[0])[:_KEPT]
    ]


def simple_phrase(
    article: str, words: Sequence[Tree | Word], statistics: Statistics, source: str = ""
) -> Tree:
    if article == "a":
        article = indefinite_article(statistics, tree("NP", *words).words()[0].text)
    return tree("NP", *tagged("DT", article, source), *words)


def noun_words(words: str, plural: bool, source: str = "", ids: tuple[str, ...] = ()) -> list[Word]:
    *start, last = words.split()
    tags = [*(("NN", word) for word in start), ("NNS" if plural else "NN", last)]
    return [Word(tag, word, source, ids) for tag, word in tags]


def modifier(adjective: str, source: str = "") -> Tree | Word:
    """One adjective, or "black and white"."""
    words = [Word("CC" if word == AND else "JJ", word, source) for word in adjective.split()]
    return tree("ADJP", *words) if len(words) > 1 else words[0]


def _phrase(
    mention: Mention, chosen: dict[str, str], amount: str, place: bool, statistics: Statistics
) -> Tree:
    noun = mention.noun
    clothes = chosen.pop(COLOUR, "") if statistics.taxonomy.is_a(noun.entry, "person") else ""
    plural = is_plural(mention, statistics)
    written = plural_of(statistics, noun) if plural else noun.words
    words = [
        *map(modifier, ordered(statistics, tuple(chosen.values()))),
        *noun_words(written, plural, ids=mention.ids),
    ]
    if plural:
        phrase = _counted(amount, [Word("JJ", "other"), *words] if mention.other else words)
    else:
        article = determiners.determiner(statistics, noun.entry, modified=bool(chosen), place=place)
        if mention.other:
            article = "another" if determiners.is_countable(statistics, noun.entry) else "more"
        phrase = simple_phrase(article, words, statistics)
    if clothes:
        return tree("NP", phrase, prepositional("in", tree("NP", Word("JJ", clothes))))
    return phrase


def _counted(amount: str, words: Sequence[Tree | Word]) -> Tree:
    if amount.endswith(" of"):
        article, collective, of = amount.split()
        whole = tree("NP", Word("DT", article), Word("NN", collective))
        return tree("NP", whole, prepositional(of, tree("NP", *words)))
    if amount in NUMERALS.values() or amount.isdigit():
        return tree("NP", Word("CD", amount), *words)
    vague = (Word("DT" if word in ("a", "some") else "JJ", word) for word in amount.split())
    return tree("NP", *vague, *words)
