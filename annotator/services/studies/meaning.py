"""Keeping the meaning of answers fixed: which parts of a design lock, and when."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.db.models import Exists, Max, OuterRef, Q

from annotator.database import writing
from annotator.errors import Conflict
from annotator.models import Ledger, Pair, Region, Study, Task
from annotator.models.words import join_words, split_words
from annotator.services.queue import places
from annotator.services.studies.values import SettingsError
from predictor.sentences import display_name
from predictor.vocabulary import NONE

WHOLLY_LOCKED = ("synonyms", "converses", "sentence", "language", "ask_best")


class DesignLocked(SettingsError, Conflict):
    """The change would alter what answers already given mean."""


def is_locked(study: Study) -> bool:
    """From the first sentence handed out: its answer is accepted however late it comes."""
    return study.tasks.exists() or study.pairs.exclude(final="").exists()


def labels_of(study: Study) -> list[str]:
    """Finding them reads every box, so each process remembers them until boxes are added."""
    pairs = Ledger.objects.values_list("pair_count", flat=True).get(pk=study.pk)
    last_box = Region.objects.aggregate(last=Max("pk"))["last"]
    return list(_labels(study.pk, (study.created_at, pairs, last_box)))


@lru_cache(maxsize=32)
def _labels(study_id: int, _version: object) -> list[str]:
    regions = Region.objects.filter(image__study=study_id)
    return sorted(regions.values_list("label", flat=True).distinct())


def check_meaning_kept(old: Study, new: Study) -> None:
    before, after = old.vocabulary, new.vocabulary
    differences = {
        "prepositions": set(before.prepositions) != set(after.prepositions),
        "synonyms": _unordered(before.synonyms) != _unordered(after.synonyms),
        "converses": _unordered(before.converses) != _unordered(after.converses),
        "sentence": old.sentence != new.sentence,
        "language": old.language != new.language,
        "ask_best": old.ask_best != new.ask_best,
    }
    faults = {
        name: "This is fixed, because annotators have started."
        for name, differs in differences.items()
        if differs
    }
    if "prepositions" in faults:
        faults["prepositions"] = "Annotators have started: regroup them, but add or remove none."
    if not (faults or old.label_names != new.label_names) or not is_locked(old):
        return
    if not faults and (label := _renamed_and_asked(old, new)):
        faults["label_names"] = f"Annotators have been asked about “{label}” by its present name."
    if faults:
        raise DesignLocked(faults)


def drop_unknown_gold_words(study: Study) -> int:
    """Fit the keys of gold and practice pairs to the vocabulary. Returns how many changed."""
    known = {*study.vocabulary.prepositions, NONE}
    changed = 0
    for pair in study.pairs.exclude(gold_right="", gold_wrong=""):
        right, wrong = (
            join_words(word for word in split_words(key) if word in known)
            for key in (pair.gold_right, pair.gold_wrong)
        )
        if (right, wrong) != (pair.gold_right, pair.gold_wrong):
            changed += 1
            is_void = bool(pair.gold_right) and not right
            with writing():
                itself = Pair.objects.filter(pk=pair.pk)
                itself.update(gold_right=right, gold_wrong="" if is_void else wrong)
                if (is_void or not (right or wrong)) and pair.role != Pair.Role.WITHDRAWN:
                    places.change_pair(pair, role=Pair.Role.WORK)
    return changed


def _unordered(sets: Iterable[Sequence[str]]) -> set[frozenset[str]]:
    return set(map(frozenset, sets))


def _renamed_and_asked(old: Study, new: Study) -> str | None:
    renamed = [
        name for name in labels_of(old) if old.phrasing.name(name) != new.phrasing.name(name)
    ]
    asked = old.pairs.filter(Exists(Task.objects.filter(pair=OuterRef("pk"))) | ~Q(final=""))
    for side in ("subject__label", "object__label"):
        for label in asked.filter(**{f"{side}__in": renamed}).values_list(side, flat=True)[:1]:
            return display_name(label)
    return None
