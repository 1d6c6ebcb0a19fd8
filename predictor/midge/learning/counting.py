"""Counts what captions alone tell: the words that go with each noun."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise, permutations

from predictor.midge.learning.parsing import Token
from predictor.midge.learning.phrases import Link, Phrase
from predictor.midge.statistics import EDGE, key
from predictor.midge.taxonomy import Taxonomy
from predictor.midge.words import AMOUNTS, NUMERAL, SETTING_PREPOSITIONS

Tables = defaultdict[str, defaultdict[str, Counter[str]]]


class Counts:
    """``tables[name][given][outcome]``, such as ``tables["adjectives"]["dog"]["black"]``."""

    def __init__(self, taxonomy: Taxonomy, participles: dict[str, str]) -> None:
        self.taxonomy = taxonomy
        self.participles = participles
        self.tables: Tables = defaultdict(lambda: defaultdict(Counter))
        self.nouns: Counter[str] = Counter()
        self.located: Counter[str] = Counter()  # how often each noun is where something is

    def add(self, table: str, given: str, outcome: str) -> None:
        self.tables[table][given][outcome] += 1

    def link_key(self, link: Link) -> str | None:
        """ "sitting|on", "riding|" or "|near"; None where the verb has no known participle."""
        verb = link.verb
        if verb is None:
            return key("", link.preposition)
        if verb.tag in ("VBN", "VBD"):
            return key(verb.text, link.preposition) if link.preposition else None
        stem, _, particle = verb.lemma.partition(" ")
        if stem == "have" or stem not in self.participles:
            return None
        return key(f"{self.participles[stem]} {particle}".strip(), link.preposition)

    def count(self, tokens: Sequence[Token], phrases: list[Phrase], links: list[Link]) -> None:
        for first, second in pairwise([EDGE, *(token.text for token in tokens), EDGE]):
            self.add("bigrams", first, second)
        things = [phrase for phrase in phrases if phrase.noun in self.taxonomy.senses]
        for phrase in things:
            self._count_phrase(phrase)
        leading = [phrase.noun for phrase in things[:3]]
        for place, noun in enumerate(leading if len(leading) > 1 else ()):
            self.add(f"positions of {len(leading)}", noun, str(place))
        for noun, other in permutations(
            {self.taxonomy.pooled(phrase.noun) for phrase in things}, 2
        ):
            self.add("companions", noun, other)
        for link in links:
            self._count_link(link, phrases)

    def _count_phrase(self, phrase: Phrase) -> None:
        noun, determiner = phrase.noun, phrase.determiner
        self.nouns[noun] += 1
        if phrase.plural:
            self.add("plurals", noun, phrase.written)
            if determiner in AMOUNTS or determiner in ("", NUMERAL):
                self.add("amounts", noun, determiner)
        elif determiner in ("", "a", "the") and not (phrase.compound or phrase.shares_determiner):
            self.add(
                "modified determiners" if phrase.adjectives else "determiners", noun, determiner
            )
        for adjective in phrase.adjectives:
            self.add("adjectives", noun, adjective)
        if len(phrase.adjectives) > 1:
            for first, second in pairwise([EDGE, *phrase.adjectives, EDGE]):
                self.add("modifiers", first, second)

    def _count_link(self, link: Link, phrases: list[Phrase]) -> None:
        name = self.link_key(link)
        first = self.taxonomy.pooled(phrases[link.first].noun)
        if name is None or first not in self.taxonomy.senses:
            return
        self.add("after", first, name)
        if (
            link.second is not None
            and (second := phrases[link.second]).noun in self.taxonomy.senses
        ):
            self.add("before", self.taxonomy.pooled(second.noun), key(first, name))
            self.located[second.noun] += (
                link.preposition in SETTING_PREPOSITIONS and not second.partial
            )
