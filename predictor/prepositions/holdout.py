"""Training and judging models while a study runs, on single answers rather than a consensus."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from predictor.prepositions.arrays import Floats, Integers, clustered_error
from predictor.prepositions.model import Model
from predictor.prepositions.table import Examples
from predictor.prepositions.training import ENOUGH_UNASSISTED, clearly_better, train_and_validate
from predictor.scene import Pair

HELD_OUT_SHARE = 0.2
# In standard errors. Stricter than the usual 1.64, because every retraining is another try.
_BEYOND_LUCK = 2.5


@lru_cache(maxsize=1024)
def lot(image: str, purpose: str) -> float:
    """A number from 0 to 1 that depends only on the image's name, so it never changes."""
    digest = hashlib.blake2b(f"{purpose}:{image}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


def is_held_out(image: str) -> bool:
    return lot(image, "held out") < HELD_OUT_SHARE


def single_answers(pairs: Iterable[Pair]) -> list[Pair]:
    """A pair for each answer, so that a model learns how often people tick each word."""
    singles = []
    for pair in pairs:
        shown = pair.image, pair.width, pair.height, pair.subject, pair.object
        singles += [Pair(*shown, a.prepositions, (a,)) for a in pair.answers if not a.excluded]
        if pair.prepositions and not pair.answers:
            singles.append(pair)
    return singles


def by_assistance(answers: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """Single answers given without suggestions, and those given with them."""
    parts: tuple[list[Pair], list[Pair]] = [], []
    for pair in answers:
        parts[any(answer.suggested for answer in pair.answers)].append(pair)
    return parts


@dataclass(frozen=True)
class Score:
    """Whether a model's first choice was ticked, answer by answer."""

    hits: Floats
    images: Integers

    @property
    def accuracy(self) -> float | None:
        return float(self.hits.mean()) if len(self.hits) else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, widened as far as one image's answers go together."""
        if not len(self.hits):
            return 0.0, 1.0
        share, error = float(self.hits.mean()), clustered_error(self.hits, self.images)
        size = float(len(np.unique(self.images)))
        if 1e-9 < error < float("inf"):
            size = min(share * (1 - share) / error**2, len(self.hits))
        pull = 1.96**2 / size
        reach = (pull * share * (1 - share) + pull**2 / 4) ** 0.5
        low, high = ((share + pull / 2 + sign * reach) / (1 + pull) for sign in (-1, 1))
        return max(low, 0.0), min(high, 1.0)

    def lead_over(self, other: "Score") -> Floats:
        """For each image, how many more of its answers this model got."""
        return np.bincount(self.images, self.hits - other.hits).astype(np.float64)


def score(model: Model, answers: Sequence[Pair]) -> Score:
    choices = model.rank(answers)[0][:, 0].tolist()
    return _score((model.prepositions[choice] for choice in choices), answers)


def score_of_word(word: str, answers: Sequence[Pair]) -> Score:
    return _score((word for _ in answers), answers)


def beyond_luck(*leads: Floats) -> bool:
    """Whether leads, one for each image, add up to more than random signs would give."""
    lead = np.concatenate(leads)
    return bool(lead.sum() > _BEYOND_LUCK * np.sqrt(lead @ lead))


@dataclass(frozen=True)
class Candidate:
    model: Model
    answers: Sequence[Pair]  # what it learned from
    assisted: int  # how many of those were given with suggestions in view
    commonest: str
    lead: Floats  # over the commonest word, for each training image while it was left out


def train_candidate(answers: Sequence[Pair], kind: str) -> Candidate:
    """Learn from assisted answers only if that clearly helps to predict unassisted ones.

    Otherwise people who copy the suggestions would teach the model its own mistakes.
    """
    unassisted, assisted = by_assistance(answers)
    used = unassisted if len(unassisted) >= ENOUGH_UNASSISTED else unassisted + assisted
    examples = Examples.of(used)
    best = train_and_validate(examples, kind)
    if len(used) < len(answers):
        # The unassisted answers come first in both, so their row numbers agree.
        everything = Examples.of(unassisted + assisted)
        rival = train_and_validate(everything, kind)
        if clearly_better(rival, best, everything.images):
            best, used, examples = rival, unassisted + assisted, everything
    commonest = int(examples.ticks[: len(unassisted) or None].sum(axis=0).argmax())
    gains = examples.ticks[best.rows, best.choices] * 1.0 - examples.ticks[best.rows, commonest]
    lead = np.bincount(examples.images[best.rows], gains).astype(np.float64)
    return Candidate(best.model, used, len(used) - len(unassisted), examples.words[commonest], lead)


def _score(choices: Iterable[str], answers: Sequence[Pair]) -> Score:
    hits = [word in pair.prepositions for word, pair in zip(choices, answers, strict=True)]
    places: dict[str, int] = {}
    images = [places.setdefault(pair.image, len(places)) for pair in answers]
    return Score(np.array(hits, np.float64), np.array(images, np.int64))
