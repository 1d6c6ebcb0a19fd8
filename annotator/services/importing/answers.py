"""The answers and decisions that come with one of our exports."""

from collections import Counter
from dataclasses import dataclass, field

import orjson
from django.db.models import F
from django.utils import timezone

from annotator.models import Pair, Participant, Study, Task
from annotator.models.review import Decision
from annotator.models.words import join_words
from annotator.services.importing.people import pseudonyms, publishable
from annotator.services.importing.planning import Plan
from annotator.services.queue import places
from predictor.formats.dataset import Dataset
from predictor.formats.drafts import Record, skipping
from predictor.formats.report import Report
from predictor.scene import Answer
from predictor.vocabulary import Vocabulary

# Stated, since Django compiles an expression for every default that is left to the database.
_DEFAULTS = {
    "kind": Task.Kind.WORK,
    "turn": 0,
    "tries": 0,
    "problem": "",
    "note": "",
    "revision": 0,
}


@dataclass
class Batch:
    """Unsaved rows for some plans. ``save`` follows the saving of their pairs."""

    study: Study
    read: int = 0
    people: dict[str, Participant] = field(default_factory=dict)
    tasks: list[Task] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    taken: Counter[int] = field(default_factory=Counter)  # more places, on pairs already stored
    settled: list[Pair] = field(default_factory=list)  # likewise

    def save(self) -> None:
        if not (self.tasks or self.decisions or self.settled):
            return
        places.lock_ledger(self.study.pk)
        Participant.objects.bulk_create(person for person in self.people.values() if not person.pk)
        Task.objects.bulk_create(self.tasks)
        Decision.objects.bulk_create(self.decisions)
        answered = Counter(task.participant.pk for task in self.tasks)
        for more in set(answered.values()):
            people = Participant.objects.filter(pk__in=[p for p in answered if answered[p] == more])
            people.update(answered=F("answered") + more)
        for pair_id, more in self.taken.items():
            Pair.objects.filter(pk=pair_id).update(
                taken=F("taken") + more, changed_at=timezone.now()
            )
        for pair in self.settled:
            Pair.objects.filter(pk=pair.pk).update(final=pair.final, changed_at=timezone.now())
        places.note_edit(self.study.pk)


class Answers:
    def __init__(self, study: Study, vocabulary: Vocabulary, dataset: Dataset) -> None:
        self.study, self.vocabulary = study, vocabulary
        self.renamed = pseudonyms(study, dataset)
        records = (record for entry in dataset.entries for record in entry.draft.records)
        for name in sorted({one.annotator for record in records for one in record.pair.answers}):
            if (pseudonym := publishable(study, name)) != name:
                dataset.report.count("pseudonymised", pseudonym)
        for name, known in sorted(self.renamed.items()):
            dataset.report.count("renamed_annotators", f"{name} as {known}")

    def batch(self, plans: list[Plan], report: Report) -> Batch:
        batch = Batch(self.study)
        listed = [
            (plan.pairs[order], record, record.pair.answers)
            for plan in plans
            for order, record in plan.arrival.records.items()
        ]
        stored: dict[tuple[int, str], str] = {}
        if listed and self.study.pk:
            names = {self._name(answer) for *_, answers in listed for answer in answers}
            people = self.study.participants.filter(pseudonym__in=names)
            batch.people = {person.pseudonym: person for person in people}
            tasks = Task.objects.filter(pair__in=[pair.pk for pair, *_ in listed if pair.pk])
            rows = tasks.values_list("pair", "participant__pseudonym", "prepositions")
            stored = {(pair, name): words for pair, name, words in rows}
        for pair, record, answers in listed:
            image = record.pair.image
            for answer in answers:
                with skipping(report, image, f"an answer by {answer.annotator}"):
                    words = join_words(self.vocabulary.checked(answer.prepositions))
                    batch.read += 1
                    if (earlier := stored.get((pair.pk, self._name(answer)))) is None:
                        self._add(batch, pair, answer, words)
                    else:
                        report.count("kept_answers", image, earlier != words)
            with skipping(report, image, "a pair's final answer"):
                self._settle(batch, pair, record, report)
        return batch

    def _name(self, answer: Answer) -> str:
        return publishable(self.study, self.renamed.get(answer.annotator, answer.annotator))

    def _add(self, batch: Batch, pair: Pair, answer: Answer, words: str) -> None:
        name = self._name(answer)
        if name not in batch.people:
            batch.people[name] = Participant(
                study=self.study,
                pseudonym=name,
                stage=Participant.Stage.FINISHED,
                simulated=answer.simulated,
                excluded=answer.excluded,
                exclusion_reason="Excluded in the imported export" if answer.excluded else "",
            )
        person = batch.people[name]
        arm = Task.Arm.CONTROL if answer.control else Task.Arm.PLAIN
        shown = [[word, None] for word in answer.suggested]  # exports hold no probabilities
        now = timezone.now()
        batch.tasks.append(
            Task(
                study=self.study,
                participant=person,
                pair=pair,
                state=Task.State.ANSWERED,
                arm=Task.Arm.ASSISTED if shown else arm,
                suggestions=orjson.dumps(shown).decode() if shown else "",
                prepositions=words,
                best=answer.best or "",
                seconds=answer.seconds,
                late=answer.late,
                answered_at=now,
                changed_at=now,
                **_DEFAULTS,
            )
        )
        if not answer.late and not person.excluded:
            if pair.pk:
                batch.taken[pair.pk] += 1
            else:
                pair.taken += 1

    def _settle(self, batch: Batch, pair: Pair, record: Record, report: Report) -> None:
        """Keep a reviewer's answer, or the prepositions of a data set that names no annotators."""
        words = record.final or (() if record.pair.answers else record.pair.prepositions)
        if not words or pair.final or (pair.pk and pair.decisions.exists()):
            return  # this study's own reviewers have the last word
        self.vocabulary.checked(words)
        pair.final = join_words(words)
        report.count("unattributed", record.pair.image, not record.final)
        if record.final:
            final, reviewer = Decision.Action.FINAL, publishable(self.study, record.reviewer)
            batch.decisions.append(
                Decision(pair=pair, action=final, prepositions=pair.final, reviewer=reviewer)
            )
        if pair.pk:
            batch.settled.append(pair)
