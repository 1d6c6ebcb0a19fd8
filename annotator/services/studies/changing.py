"""Saving changed settings, and bringing the queue in line with them."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import F

from annotator.database import writing
from annotator.errors import Conflict
from annotator.models import Pair, Study
from annotator.models.studies import random_key
from annotator.services.queue import places, releasing
from annotator.services.studies.drafting import draft_of
from annotator.services.studies.meaning import check_meaning_kept, drop_unknown_gold_words
from annotator.services.studies.values import FIELDS, SettingsError

Tell = Callable[[str], object]

_STORED = (*FIELDS, "vocabulary_data", "simulated")
_PAIRING = {"objects_per_image", "max_pairs_per_image"}


def change_study(study: Study, changes: Mapping[str, Any], tell: Tell = lambda _: None) -> Study:
    """Validate and save settings, all or none; an unsaved study is created.

    Only what is named is written, so changes made elsewhere meanwhile stay. ``tell`` hears of
    consequences that the person may not expect.
    """
    if study.pk is None:
        study.pk = _insert(draft_of(study, changes))
        study._state.adding = False
    else:
        _update(study, changes, tell)
        _settle_places(study.pk, check_all="answers_per_pair" in changes)
    _reload(study)
    return study


def replace_join_key(study: Study) -> None:
    """The old link stops admitting anyone. Personal links and people at work are not affected."""
    study.join_key = random_key()
    with writing():
        study.save(update_fields=["join_key"])


def tick_step(study: Study, step: str) -> None:
    with writing():
        current = _locked(study.pk)
        study.steps_done = sorted({*current.steps_done, step})
        study.save(update_fields=["steps_done"])


def _insert(study: Study) -> int:
    try:
        Study._meta.get_field("slug").clean(study.slug, study)
    except ValidationError as error:
        fault = "Use 1 to 60 letters (a to z), digits, hyphens and underscores."
        raise SettingsError({"slug": fault}) from error
    try:
        with writing():
            study.save()
    except IntegrityError as error:
        raise Conflict(f"There is a study “{study.slug}” already.") from error
    return study.pk


def _update(study: Study, changes: Mapping[str, Any], tell: Tell) -> None:
    with writing():
        old = _locked(study.pk)
        new = draft_of(old, changes)
        new.simulated |= study.simulated  # an import may find simulated answers
        changed = {name for name in _STORED if getattr(new, name) != getattr(old, name)}
        if not changed:
            return
        check_meaning_kept(old, new)
        opens = old.state == Study.State.DRAFT and new.state == Study.State.OPEN
        if opens and not old.pairs.exists():
            raise SettingsError({"state": "Add photos first: there is nothing to annotate yet."})
        new.save(update_fields=changed)
        if changed & {"consensus", "answers_per_pair", "vocabulary_data"}:
            places.note_edit(study.pk)
        if set(old.vocabulary.prepositions) - set(new.vocabulary.prepositions):
            _follow_removed_words(new, tell)
    if changed & _PAIRING and old.images.exists():
        tell("The rule for pairing objects applies to later imports. The pairs you have stay.")
    if "consent" in changed and old.consent_texts.exists():
        tell("Newcomers agree to the new consent text. The earlier versions stay on record.")
    if "instructions" in changed and old.tasks.exists():
        tell("The answers you have were given under the earlier instructions.")


def _follow_removed_words(study: Study, tell: Tell) -> None:
    if count := drop_unknown_gold_words(study):
        tell(
            f"The removed prepositions left the keys of {count} gold or practice sentences. "
            "A pair with no right word left is ordinary work again."
        )


def _settle_places(study_id: int, *, check_all: bool) -> None:
    """Goes by the pairs and not by what changed, so saving again mends an interrupted run."""
    target = F("extra") + Study.objects.values_list("answers_per_pair", flat=True).get(pk=study_id)
    served = Pair.objects.filter(study_id=study_id, wanted__gt=0)
    if not check_all:  # a run that was cut short never reached the last pair
        served = Pair.objects.filter(pk__in=served.order_by("-couple").values("pk")[:1])
    if served.exclude(wanted=target).exists():
        places.apply_answers_per_pair(study_id)
    releasing.release_surplus(study_id)


def _locked(study_id: int) -> Study:
    places.lock_ledger(study_id)
    return Study.objects.get(pk=study_id)


def _reload(study: Study) -> None:
    study.refresh_from_db()
    for cached in ("vocabulary", "phrasing"):
        study.__dict__.pop(cached, None)
