"""How often the model page reports an effect of suggestions, on simulated crowds.

python -m benchmarks.suggestion_effect [--runs N]

Every run has new scenes, new people and new arms: 300 images, 12 annotators, 3 answers a pair.
"""

import argparse
from statistics import fmean

from predictor.prepositions import train
from predictor.prepositions.effect import suggestion_effect
from predictor.prepositions.holdout import single_answers
from predictor.simulation import crowd, random_pairs, simulate
from tests.support.pairs import crowd_pairs, trials

COPIERS = {"simulated-2", "simulated-7"}
# The share of assisted answers in which each annotator just accepts the suggestions.
CROWDS = {
    "Nobody copies": lambda who: 0,
    "All copy 10% of the time": lambda who: 0.1,
    "All copy 30% of the time": lambda who: 0.3,
    "Two of twelve always copy": COPIERS.__contains__,
}


def row(name, effects):
    reported = [
        fmean(bool(getattr(effect, measure).direction) for effect in effects)
        for measure in ("overlap", "seconds", "agreement")
    ]
    copying = CROWDS[name]
    named = [[copying(person.annotator) > 0 for person in effect.followers] for effect in effects]
    rightly, wrongly = fmean(map(sum, named)), fmean(not all(people) for people in named)
    return [name, *(f"{share:.0%}" for share in reported), f"{rightly:.1f}", f"{wrongly:.0%}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    model = train(single_answers(crowd_pairs(100)))
    effects = {name: [] for name in CROWDS}
    for seed in range(1, parser.parse_args().runs + 1):
        pairs = list(simulate(random_pairs(300, seed=seed), crowd(12, seed=seed), seed=seed))
        suggestions = model.suggest(pairs)
        for name, copying in CROWDS.items():
            effects[name].append(suggestion_effect([*trials(pairs, suggestions, copying, seed)]))
    print("| Crowd | Overlap | Time | Agreement | Copiers named | Runs naming another |")
    print("|---|---|---|---|---|---|")
    for name, found in effects.items():
        print("|", " | ".join(row(name, found)), "|")


if __name__ == "__main__":
    main()
