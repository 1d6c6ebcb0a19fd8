"""How many simulated annotators are flagged after 30 answers, when a fifth are careless.

    python -m benchmarks.annotator_flags

Times and gold checks are withheld, so only the answers themselves can give anyone away.
"""

from collections import Counter

from predictor.agreement.flags import flags_for, typical_annotator
from predictor.agreement.quality import annotator_quality
from predictor.agreement.table import build_table
from predictor.formats.answer_table import pair_rows
from predictor.simulation import crowd, random_pairs, simulate

PEOPLE, ANSWERS, SEEDS = 50, 30, range(200, 240)


def measure(answers_per_pair: int, both_orders: bool) -> str:
    seen, flagged = Counter[str](), Counter[str]()
    for seed in SEEDS:
        annotators = crowd(PEOPLE, careless_share=0.2, seed=seed)
        pairs = random_pairs(PEOPLE * ANSWERS // 2 // answers_per_pair, seed=seed)
        rows = pair_rows(simulate(pairs, annotators, answers_per_pair=answers_per_pair, seed=seed))
        table = build_table(
            row._replace(seconds=None, couple=row.couple if both_orders else None) for row in rows
        )
        people = annotator_quality(table)
        typical = typical_annotator(people)
        suspects = {person.annotator for person in people if flags_for(person, typical)}
        seen.update(annotator.kind for annotator in annotators)
        flagged.update(annotator.kind for annotator in annotators if annotator.name in suspects)
    return ", ".join(f"{kind} {flagged[kind]} of {seen[kind]}" for kind in sorted(seen))


if __name__ == "__main__":
    for answers_per_pair, both_orders in ((3, True), (3, False), (2, True), (1, True)):
        orders = "with" if both_orders else "without"
        print(
            f"{answers_per_pair} a pair, {orders} orders: {measure(answers_per_pair, both_orders)}"
        )
