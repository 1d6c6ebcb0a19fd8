"""Answer tables for tests, and the statistics written the slow, obvious way to check them by."""

from collections import defaultdict
from itertools import permutations

from hypothesis import strategies as st

from predictor.agreement.table import Row, build_table

WORDS = ["on", "atop", "above", "under", "near", "beside", "by", "NONE"]


def table_of(*items, **fields):
    """Each item lists its answers, such as "on|near", by annotators a, b, c...; None is absent."""
    return build_table(
        Row(item, chr(ord("a") + person), tuple(answer.split("|")), **fields)
        for item, answers in enumerate(items)
        for person, answer in enumerate(answers)
        if answer
    )


def answer_sets(words=WORDS, largest=4):
    return st.lists(st.sampled_from(words), min_size=1, max_size=largest, unique=True).map(tuple)


def row_lists(answers=None):
    places = st.tuples(st.integers(0, 6), st.integers(0, 4))
    given = st.dictionaries(places, answer_sets() if answers is None else answers, max_size=30)
    return given.map(lambda found: [Row(*place, words) for place, words in found.items()])


def distance(name, first, second):
    first, second = set(first), set(second)
    jaccard = len(first & second) / len(first | second)
    scale = 1 if first == second else 2 / 3 if first < second or second < first else 1 / 3
    return 1 - {"masi": jaccard * scale, "jaccard": jaccard, "exact": first == second}[name]


def by_item(rows):
    items = defaultdict(list)
    for row in rows:
        items[row.item].append(row.labels)
    return items


def slow_alpha(rows, name):
    units = [answers for answers in by_item(rows).values() if len(answers) > 1]

    def apart(answers):
        return sum(distance(name, a, b) for a, b in permutations(answers, 2)) / (len(answers) - 1)

    expected = apart([answer for answers in units for answer in answers])
    return 1 - sum(map(apart, units)) / expected if expected else None
