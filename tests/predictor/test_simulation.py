from collections import Counter

import pytest

from predictor.scene import Box, Pair, Region
from predictor.simulation import crowd, random_pairs, simulate
from predictor.vocabulary import Vocabulary, preset

RIDER, HORSE = Region("person", Box(150, 40, 290, 200)), Region("horse", Box(50, 90, 470, 400))


def test_a_seed_repeats_and_another_differs():
    def run(seed):
        return list(simulate(random_pairs(10), crowd(5, careless_share=0.4, seed=seed), seed=seed))

    assert run(1) == run(1) != run(2)


def test_work_is_even_and_both_orders_go_to_the_same_people():
    pairs = list(simulate(random_pairs(70), crowd(7)))
    panels = [frozenset(answer.annotator for answer in pair.answers) for pair in pairs]
    assert panels[::2] == panels[1::2]
    assert set(map(len, panels)) == {3}
    assert set(Counter(name for panel in panels for name in panel).values()) == {60}
    assert all(answer.simulated for pair in pairs for answer in pair.answers)


@pytest.mark.parametrize(
    ("name", "on", "under"), [("english", "on", "under"), ("french", "sur", "sous")]
)
def test_careful_people_see_a_rider_on_a_horse(name, on, under):
    vocabulary = preset(name)
    for pair, meaning in (((RIDER, HORSE), on), ((HORSE, RIDER), under)):
        people = crowd(40, vocabulary=vocabulary)
        answers = [p.answer(Pair("a.jpg", 500, 400, *pair)).prepositions for p in people]
        assert sum(meaning in map(vocabulary.meaning, answer) for answer in answers) > 32
        assert len(set(answers)) > 2


def test_the_careless_share_and_an_unknown_language():
    people = crowd(20, careless_share=0.2, vocabulary=Vocabulary((("Alle", ("auf", "unter")),)))
    assert Counter(person.kind for person in people) == {"careful": 16, "random": 2, "same": 2}
    pairs = simulate(random_pairs(20), people)
    words = {word for pair in pairs for answer in pair.answers for word in answer.prepositions}
    assert words == {"auf", "unter", "NONE"}
