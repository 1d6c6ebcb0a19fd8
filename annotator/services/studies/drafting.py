"""A study as it would be after some changes, checked but not saved."""

import copy
import difflib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import orjson

from annotator.models import Study
from annotator.services.studies import plain_text
from annotator.services.studies.platforms import follow_platform
from annotator.services.studies.values import FIELDS, SettingsError, clean_text, read_value
from predictor.errors import InputError
from predictor.sentences import Phrasing, preset_phrasing
from predictor.vocabulary import PRESETS, Vocabulary, preset

SETTINGS = (*FIELDS, "preset", "prepositions", "synonyms", "converses", "vocabulary_data")
MAX_GROUP_NAME_LENGTH = 60


def draft_of(study: Study, changes: Mapping[str, Any]) -> Study:
    """A changed copy of the study. SettingsError names every setting that is wrong."""
    faults = {name: _unknown(name) for name in changes if name not in SETTINGS}
    draft = copy.copy(study)
    if "preset" in changes:
        with _blaming("preset", faults):
            changes = {**_preset(changes["preset"]), **changes}
    for name in filter(changes.__contains__, FIELDS):
        with _blaming(name, faults):
            setattr(draft, name, read_value(name, changes[name]))

    draft.vocabulary = _vocabulary(study.vocabulary, changes, faults)
    draft.vocabulary_data = draft.vocabulary.to_dict()
    with _blaming("sentence", faults):
        Phrasing(draft.sentence)
        with _blaming("label_names", faults):
            draft.phrasing = Phrasing(draft.sentence, draft.language, draft.label_names)
    if faults:
        raise SettingsError(faults)
    follow_platform(draft, study)
    return draft


@contextmanager
def _blaming(name: str, faults: dict[str, str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        faults.setdefault(name, str(error))


def _unknown(name: str) -> str:
    if close := difflib.get_close_matches(name, SETTINGS, 1):
        return f"There is no such setting. Did you mean {close[0]}?"
    return f"There is no such setting. Choose from: {', '.join(SETTINGS)}."


def _preset(given: object) -> dict[str, Any]:
    name = clean_text(given).lower()
    if name not in PRESETS:
        raise InputError(f"Choose from: {', '.join(PRESETS)}.")
    phrasing = preset_phrasing(name)
    return {
        "vocabulary_data": preset(name).to_dict(),
        "language": phrasing.language,
        "sentence": phrasing.template,
        "label_names": phrasing.names,
    }


def _vocabulary(old: Vocabulary, changes: Mapping[str, Any], faults: dict[str, str]) -> Vocabulary:
    new = old
    if "vocabulary_data" in changes:
        with _blaming("vocabulary_data", faults):
            new = _whole(changes["vocabulary_data"])
    if "prepositions" in changes:
        with _blaming("prepositions", faults):
            new = _regrouped(new, plain_text.read_groups(clean_text(changes["prepositions"])))
        if "prepositions" in faults:
            return new  # the other two would only echo the fault
    if "synonyms" in changes:
        with _blaming("synonyms", faults):
            synonyms = plain_text.read_synonyms(clean_text(changes["synonyms"]))
            new = Vocabulary(new.groups, synonyms, new.converses)
    if "converses" in changes:
        with _blaming("converses", faults):
            converses = plain_text.read_converses(clean_text(changes["converses"]))
            new = Vocabulary(new.groups, new.synonyms, converses)
    return new


def _whole(given: Any) -> Vocabulary:
    try:
        data = orjson.loads(given) if isinstance(given, str) else given
        vocabulary = Vocabulary.from_dict(data)
    except (orjson.JSONDecodeError, AttributeError) as error:
        raise InputError("Give JSON, as `study --json` prints it.") from error
    clean_text("".join(name + "".join(words) for name, words in vocabulary.groups))
    return vocabulary


def _regrouped(old: Vocabulary, groups: plain_text.Groups) -> Vocabulary:
    """A preposition that is taken out leaves its synonym set and its converses too."""
    if any(len(name) > MAX_GROUP_NAME_LENGTH for name, _ in groups):
        raise InputError(f"A group's name has at most {MAX_GROUP_NAME_LENGTH} characters.")
    kept = set(Vocabulary(groups).prepositions)
    synonyms = (tuple(word for word in words if word in kept) for words in old.synonyms)
    return Vocabulary(
        groups,
        tuple(words for words in synonyms if len(words) > 1),
        tuple(pair for pair in old.converses if kept.issuperset(pair)),
    )
