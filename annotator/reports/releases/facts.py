"""The figures of a dataset card, counted from the very records that are released."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Q

from annotator.models import Pair, Study, Task
from annotator.reports.exports.records import Record, plain_pair
from annotator.reports.releases.splits import SPLITS
from predictor import prepositions, scene
from predictor.agreement.alpha import Alpha, alpha
from predictor.agreement.table import Row, build_table
from predictor.vocabulary import Vocabulary

BASELINES = ("commonest", "prior", "naive-bayes")

_ANSWER_FLAGS = ("control", "late", "simulated")


class Facts:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.splits = {split: Counter[str]() for split in SPLITS}
        self.totals = Counter[str]()
        self.ticks = Counter[str]()
        self.results = Counter[str]()
        self._annotators: set[str] = set()
        self._pairs: dict[str, list[scene.Pair]] = {"train": [], "test": []}
        self._image = ""

    def read(self, records: Iterator[Record]) -> None:
        """Takes records in export order, each with its ``split``."""
        self._table = build_table(self._rows(records), self.vocabulary)
        self.totals.update(sum(self.splits.values(), Counter[str]()))
        self.totals["annotators"] = len(self._annotators)

    def counts(self) -> dict[str, int]:
        return {name: self.totals[name] for name in ("images", "pairs", "answers", "annotators")}

    def agreement(self) -> dict[str, Alpha]:
        """Assisted answers stand apart: a shared suggestion makes people agree."""
        table = self._table
        groups = {
            "Unassisted": table.where(~table.assisted),
            "Assisted": table.where(table.assisted),
        }
        return {
            f"{name}, {wording}": alpha(answers)
            for name, group in groups.items()
            if len(group)
            for wording, answers in (("as ticked", group), ("synonyms merged", group.merged))
        }

    def baselines(self) -> dict[str, Any]:
        """Each model's Accuracy, trained on the train split and measured on the test split."""
        train, test = self._pairs["train"], self._pairs["test"]
        return {
            kind: prepositions.evaluate(train, kind, test=test, vocabulary=self.vocabulary)
            for kind in (BASELINES if train and test else ())
        }

    def _rows(self, records: Iterator[Record]) -> Iterator[Row]:
        for number, record in enumerate(records):
            self._count_pair(record)
            for answer in record["answers"]:
                ticked, assisted = answer["prepositions"], bool(answer["suggested"])
                self._count_answer(answer)
                yield Row(number, answer["annotator"], ticked, record["image"], assisted=assisted)

    def _count_pair(self, record: Record) -> None:
        split = self.splits[record["split"]]
        split["images"] += record["image"] != self._image
        split["pairs"] += 1
        split["answers"] += len(record["answers"])
        self._image = record["image"]
        self.results.update(record["prepositions"])
        self.totals["adjudicated"] += record["adjudication"] is not None
        self.totals["imported"] += not (record["answers"] or record["adjudication"])
        scores = record["subject"]["score"], record["object"]["score"]
        self.totals["model_labelled"] += scores != (None, None)
        if record["split"] in self._pairs:
            self._pairs[record["split"]].append(plain_pair(record))

    def _count_answer(self, answer: Record) -> None:
        self._annotators.add(answer["annotator"])
        self.ticks.update(answer["prepositions"])
        self.totals["assisted"] += bool(answer["suggested"])
        for flag in _ANSWER_FLAGS:
            self.totals[flag] += answer[flag]


def left_out(study: Study) -> dict[str, int]:
    """Counts only: a reason for an exclusion is free text, and may name someone."""
    stayed = Q(withdrawn_at=None)
    people = study.participants.aggregate(
        excluded_people=Count("pk", filter=stayed & Q(excluded=True)),
        withdrawn_people=Count("pk", filter=~stayed),
        screened_out=Count("pk", filter=Q(stage="screened_out")),
    )
    roles = study.pairs.exclude(role=Pair.Role.WORK).values_list("role").annotate(Count("pk"))
    checks = study.tasks.filter(kind=Task.Kind.GOLD, state=Task.State.ANSWERED)
    return {
        **people,
        **{f"{role}_pairs": count for role, count in roles},
        "excluded_answers": study.tasks.answers().filter(participant__excluded=True).count(),
        "gold_checks": checks.count(),
    }
