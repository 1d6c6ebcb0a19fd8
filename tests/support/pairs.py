"""Made-up pairs with simulated answers, for the predictor's tests."""

import random
from dataclasses import replace

from predictor.prepositions.effect import Trial
from predictor.scene import Box, Pair, Region
from predictor.simulation import crowd, random_pairs, simulate


def make_pair(subject=(0, 0, 10, 10), object=(0, 20, 10, 30), words=(), labels="ab", image="1"):
    first, second = Region(labels[0], Box(*subject)), Region(labels[1], Box(*object))
    return Pair(image, 100, 100, first, second, tuple(words))


def by_rule(pair):
    """The answer of someone who looks only at the boxes' centres."""
    (x, y), (other_x, other_y) = pair.subject.box.centre, pair.object.box.centre
    if abs(x - other_x) > abs(y - other_y):
        return ("next to", "beside")
    return ("above",) if y < other_y else ("under",)


def ruled_pairs(images, seed=0):
    return [
        replace(pair, image=f"{seed}-{pair.image}", prepositions=by_rule(pair))
        for pair in random_pairs(images, seed=seed)
    ]


def crowd_pairs(images, seed=0, answers_per_pair=3):
    pairs = random_pairs(images, seed=seed)
    return list(simulate(pairs, crowd(12), answers_per_pair=answers_per_pair, seed=seed))


def trials(pairs, suggestions, copying, seed, control_share=0.2):
    """Draw arms as the queue does. ``copying`` says how often each annotator just accepts."""
    chance, arms = random.Random(seed), {}
    for number, (pair, suggested) in enumerate(zip(pairs, suggestions, strict=True)):
        words = frozenset(word for word, _ in suggested)
        for answer in pair.answers if words else ():
            who = answer.annotator
            assisted = arms.setdefault((who, pair.image), chance.random() >= control_share)
            copies = assisted and chance.random() < copying(who)
            ticked = words if copies else frozenset(answer.prepositions)
            seconds = answer.seconds / 3 if copies else answer.seconds
            yield Trial(who, pair.image, number, assisted, ticked, words, seconds)
