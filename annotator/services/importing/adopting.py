"""A study that starts from an export takes on the design under which its answers were given."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from annotator.models import Study
from annotator.services.importing.outcome import Outcome
from predictor.errors import InputError
from predictor.formats.dataset import Dataset
from predictor.formats.drafts import Record
from predictor.formats.values import naming
from predictor.sentences import preset_phrasing
from predictor.vocabulary import NONE, PRESETS, Vocabulary, preset

ADOPTED = ("answers_per_pair", "consensus", "language", "sentence", "label_names", "ask_best")


def design_for(study: Study, dataset: Dataset, outcome: Outcome) -> dict[str, Any]:
    """Settings for ``change_study``. A study with images, or a setting already chosen, stays."""
    records = [record for entry in dataset.entries for record in entry.draft.records]
    if not records or (study.pk and study.images.exists()):
        return {}
    stated = next(filter(None, (entry.draft.study for entry in dataset.entries)), {})
    design = _vocabulary(study, stated, records, outcome)
    design |= {"consensus": records[0].rule} if records[0].rule in Study.Consensus else {}
    design |= {name: stated[name] for name in ADOPTED if stated.get(name) is not None}
    if stated.get("simulated") is True:
        study.simulated = True  # not a setting, but simulated answers must always say so
    untouched = Study()
    return {
        name: value
        for name, value in design.items()
        if getattr(study, name) == getattr(untouched, name) != value
    }


def _vocabulary(
    study: Study, stated: Mapping[str, Any], records: list[Record], outcome: Outcome
) -> dict[str, Any]:
    """The export's own; else the study's or a preset that has its words; else English and more."""
    if isinstance(stated.get("vocabulary"), dict):
        with naming("The vocabulary in the export"):
            vocabulary = Vocabulary.from_dict(stated["vocabulary"])
        return {"vocabulary_data": vocabulary.to_dict()}
    used = {word for record in records for word in _words(record)} - {NONE}
    if used <= set(study.vocabulary.prepositions) or study.vocabulary != preset():
        return {}
    name = max(PRESETS, key=lambda name: len(used & set(preset(name).prepositions)))
    vocabulary, phrasing = preset(name), preset_phrasing(name)
    if others := sorted(used - set(vocabulary.prepositions)):
        with suppress(InputError):  # too many: the answers that use them are reported as skipped
            groups = (*vocabulary.groups, ("Imported", tuple(others)))
            vocabulary = Vocabulary(groups, vocabulary.synonyms, vocabulary.converses)
            outcome.notes.append(f"Added to the vocabulary: {', '.join(others)}.")
    return {
        "vocabulary_data": vocabulary.to_dict(),
        "sentence": phrasing.template,
        "language": phrasing.language,
        "label_names": dict(phrasing.names),
    }


def _words(record: Record) -> set[str]:
    words = {*record.pair.prepositions, *record.final}
    for answer in record.pair.answers:
        words.update(answer.prepositions)
    return words
