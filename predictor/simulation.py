"""Simulated annotators, for the demo and for testing the statistics. Seeded and repeatable."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from predictor.scene import Answer, Box, Pair, Region
from predictor.simulated_sight import aptness
from predictor.vocabulary import NONE, Vocabulary, preset

Kind = Literal["careful", "random", "same"]
Sight = Callable[[Pair, Vocabulary], dict[str, float]]  # how well each synonym set fits, 0 to 1

_LABELS = ("person", "person", "dog", "cat", "horse", "bicycle", "sofa", "chair", "car", "bottle")


@dataclass(frozen=True)
class SimulatedAnnotator:
    """Careful people have habits and make slips; the other kinds never look at the pair."""

    name: str
    kind: Kind
    vocabulary: Vocabulary
    seed: int = 0
    sight: Sight = aptness

    def answer(self, pair: Pair) -> Answer:
        """The same annotator always gives the same pair the same answer."""
        key = (self.seed, self.name, pair.image, pair.subject.box, pair.object.box)
        chance = random.Random(repr(key))
        if self.kind == "careful":
            words = self._considered(pair, chance)
        elif self.kind == "random":
            words = self._random_words(chance)
        else:
            words = self._habits.stock_answer
        seconds = round(self._habits.pace * chance.lognormvariate(0, 0.35), 1)
        return Answer(self.name, self.vocabulary.checked(words), seconds=seconds, simulated=True)

    def _considered(self, pair: Pair, chance: random.Random) -> list[str]:
        habits = self._habits
        if chance.random() < habits.slips:
            if chance.random() < 0.5:
                return self._random_words(chance)
            pair = replace(pair, subject=pair.object, object=pair.subject)  # misread the order
        seen = {
            meaning: apt + habits.liking[meaning] + chance.gauss(0, habits.noise)
            for meaning, apt in self.sight(pair, self.vocabulary).items()
        }
        best = max(seen.values(), default=0)
        if best < 0.15:
            return [NONE]
        meanings = [meaning for meaning, apt in seen.items() if apt >= min(best, habits.threshold)]
        return [word for meaning in meanings for word in self._wordings(meaning, chance)]

    def _wordings(self, meaning: str, chance: random.Random) -> list[str]:
        words = self.vocabulary.synonyms_of(meaning)
        weights = [self._habits.wording[word] for word in words]
        return chance.choices(words, weights, k=2 if chance.random() < 0.3 else 1)

    def _random_words(self, chance: random.Random) -> list[str]:
        return chance.choices(self.vocabulary.prepositions, k=chance.choice((1, 1, 2, 3)))

    @cached_property
    def _habits(self) -> "_Habits":
        chance = random.Random(f"{self.seed} {self.name}")
        words = self.vocabulary.prepositions
        # Some careless people take their time, so speed alone must not be what finds them.
        hurried = self.kind != "careful" and chance.random() < 0.6
        safe_bets = [word for word in ("near", "next to", "on", "près de") if word in words]
        return _Habits(
            threshold=chance.uniform(0.42, 0.68),
            noise=chance.uniform(0.08, 0.2),
            slips=chance.uniform(0.01, 0.08),
            pace=chance.uniform(0.6, 1.4) if hurried else chance.uniform(3, 9),
            liking={word: chance.gauss(0, 0.06) for word in words},
            wording={
                word: chance.expovariate(1) / (1 + self.vocabulary.synonyms_of(word).index(word))
                for word in words
            },
            stock_answer=[chance.choice([*safe_bets, NONE, chance.choice(words)])],
        )


@dataclass(frozen=True)
class _Habits:
    threshold: float  # how apt a preposition must seem to be ticked
    noise: float
    slips: float
    pace: float
    liking: dict[str, float]
    wording: dict[str, float]
    stock_answer: list[str]


def crowd(
    size: int, *, careless_share: float = 0.0, seed: int = 0, vocabulary: Vocabulary | None = None
) -> list[SimulatedAnnotator]:
    """Annotators in random order. The careless are random clickers and always-the-same by turns."""
    careless = round(size * careless_share)
    kinds: list[Kind] = ["same" if n % 2 else "random" for n in range(careless)]
    kinds += ["careful"] * (size - careless)
    random.Random(seed).shuffle(kinds)
    return [
        SimulatedAnnotator(f"simulated-{number}", kind, vocabulary or preset(), seed)
        for number, kind in enumerate(kinds, 1)
    ]


def simulate(
    pairs: Iterable[Pair],
    annotators: Sequence[SimulatedAnnotator],
    *,
    answers_per_pair: int = 3,
    seed: int = 0,
) -> Iterator[Pair]:
    """The pairs with answers. Work is shared evenly; the same people get both orders of a pair."""
    chance = random.Random(seed)
    wanted = min(answers_per_pair, len(annotators))
    waiting: list[SimulatedAnnotator] = []
    panels: dict[tuple[str, frozenset[Region]], list[SimulatedAnnotator]] = {}
    for pair in pairs:
        key = pair.image, frozenset((pair.subject, pair.object))
        if (panel := panels.pop(key, None)) is None:
            if len(waiting) < wanted:
                busy = {annotator.name for annotator in waiting}
                shuffled = chance.sample(annotators, len(annotators))
                waiting += sorted(shuffled, key=lambda annotator: annotator.name in busy)
            panel, waiting = waiting[:wanted], waiting[wanted:]
            panels[key] = panel
        yield replace(pair, answers=tuple(annotator.answer(pair) for annotator in panel))


def random_pairs(images: int, *, seed: int = 0) -> Iterator[Pair]:
    """Made-up images of two objects, each in both orders."""
    chance = random.Random(seed)
    for number in range(images):
        first, second = (_random_region(chance) for _ in range(2))
        yield Pair(f"{number}.jpg", 500, 400, first, second)
        yield Pair(f"{number}.jpg", 500, 400, second, first)


def _random_region(chance: random.Random) -> Region:
    width, height = chance.randint(40, 320), chance.randint(40, 260)
    left, top = chance.randint(0, 500 - width), chance.randint(0, 400 - height)
    return Region(chance.choice(_LABELS), Box(left, top, left + width, top + height))
